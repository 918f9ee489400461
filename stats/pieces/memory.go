package pieces

import (
	"cmp"
	"fmt"
	"runtime"

	"chesslab/stats/pieces/internal/spill"
)

// MinMemory is the least memory, in bytes, that a [Reader] can keep to.
const MinMemory = 64 << 20

// ErrDisk is wrapped by the error for games that fit neither in memory nor on disk.
var ErrDisk = spill.ErrDisk

// DefaultMemory is a quarter of the memory that the process can have, from 256 MiB to 4 GiB.
// More would gain little, since the system caches the temporary files in what is left.
func DefaultMemory() int64 { return min(max(machineMemory()/4, 256<<20), 4<<30) }

// CollectorLimit is what a program that is to keep to some memory should give [runtime/debug.SetMemoryLimit]:
// that less its own code, which the collector does not count, but never so little that it would run all the time.
func CollectorLimit(memory int64) int64 { return max(memory-programMemory, 44<<20) }

const programMemory = 32 << 20

// usualMachine is the memory of a machine that does not tell.
const usualMachine = 8 << 30

// A budget shares out the heap. A quarter holds rows, a quarter is for sorting and for sums by
// player, a quarter for the threads' buffers, and the rest for garbage.
type budget struct {
	space   *spill.Space
	scratch int64
	threads int
}

const (
	threadMemory = 6 << 20
	// minScratch is the least that a task which runs beside others is left with.
	minScratch = 16 << 20
)

func newBudget(options ReadOptions) (budget, error) {
	memory := cmp.Or(options.Memory, DefaultMemory())
	if memory < MinMemory {
		return budget{}, fmt.Errorf("the memory must be at least %d MiB", MinMemory>>20)
	}
	threads := cmp.Or(max(options.Threads, 0), runtime.GOMAXPROCS(0))
	share := (memory - programMemory) / 4
	return budget{spill.NewSpace(share, options.TempDir), share, int(min(int64(threads), share/threadMemory))}, nil
}

// forSimex returns the budget with as many threads as have room for SIMEX, in which every game has a row of its own.
func (b budget) forSimex() budget {
	b.threads = max(min(b.threads, int(b.scratch/(3*threadMemory))), 1)
	return b
}

// split returns how many of some tasks can run side by side, and the budget of each.
func (b budget) split(tasks int) (int, budget) {
	n := max(min(tasks, b.threads, int(b.scratch/minScratch)), 1)
	return n, budget{b.space, b.scratch / int64(n), b.threads / n}
}
