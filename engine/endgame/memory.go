package endgame

import (
	"runtime"
	"runtime/metrics"

	"chesslab/engine/endgame/internal/plan"
)

// How the memory is shared out, in percent. The rest is the collector's slack.
const (
	tablesShare  = 20
	workingShare = 35
	plansShare   = 12 // between calls, and up to twice that during one
	scoutShare   = 5
	// Garbage is collected once the heap has this share, and has grown by the second since the last time.
	heapShare, garbageShare = 60, 10
)

func (s *Solver) share(percent int64) int64 { return int64(s.config.Memory) / 100 * percent }

// mostNodes is how many slices the remembered plans may have together.
func (s *Solver) mostNodes() int { return int(s.share(plansShare) / plan.NodeBytes) }

// roomFor is the most nodes that a bound's next plan may have, beside all others of the call.
func (q *inquiry) roomFor(b *bound) int {
	room := 2 * q.mostNodes()
	for _, p := range q.proofs {
		if p != b.proof {
			room -= len(p.Nodes)
		}
	}
	return max(min(room, q.mostNodes()/2), 0)
}

// collect frees old plans in time. Left to its own pace the collector lets the heap double,
// and a limit for the whole process is not a library's to set.
func (s *Solver) collect() {
	if heap, live := heapSize(); heap > s.share(heapShare) && heap-live > s.share(garbageShare) {
		runtime.GC()
	}
}

// makeRoom collects before a large slice. The one before may have been live at the last
// collection, and then the heap need not grow to be mostly garbage.
func (s *Solver) makeRoom(bytes int64) {
	if heap, _ := heapSize(); heap+bytes > s.share(heapShare) {
		runtime.GC()
	}
}

// heapSize is the bytes on the heap now, and those that the last collection left.
func heapSize() (heap, live int64) {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64()), int64(samples[1].Value.Uint64())
}
