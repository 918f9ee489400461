//go:build unix

package syzygy

import (
	"os"

	"golang.org/x/sys/unix"
)

func mapFile(f *os.File, size int) ([]byte, error) {
	return unix.Mmap(int(f.Fd()), 0, size, unix.PROT_READ, unix.MAP_SHARED)
}

// adviseRandom keeps the system from reading ahead of each probe.
func adviseRandom(data []byte) { _ = unix.Madvise(data, unix.MADV_RANDOM) }

func unmap(data []byte) { _ = unix.Munmap(data) }
