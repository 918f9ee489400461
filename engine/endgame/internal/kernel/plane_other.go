//go:build !linux

package kernel

// NewPlane returns an empty plane.
func NewPlane(n int) Plane { return make(Plane, n) }
