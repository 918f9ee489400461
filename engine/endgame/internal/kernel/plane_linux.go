package kernel

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// NewPlane returns an empty plane. It asks for huge pages under a large one,
// since without them a quarter of a solve goes on page faults.
func NewPlane(n int) Plane {
	plane := make(Plane, n)
	if size := uintptr(n) * unsafe.Sizeof(plane[0]); size >= 16<<10 {
		start := uintptr(unsafe.Pointer(&plane[0]))
		from, to := start&^(hugePage-1), (start+size+hugePage-1)&^(hugePage-1)
		_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, from, to-from, unix.MADV_HUGEPAGE) // only a hint
	}
	return plane
}
