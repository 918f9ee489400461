// Package null marks what does not apply, for JSON.
package null

// IfZero returns nil for the zero value, and otherwise a pointer to a copy.
func IfZero[T comparable](v T) *T {
	var zero T
	if v == zero {
		return nil
	}
	return &v
}
