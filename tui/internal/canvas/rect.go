package canvas

// Rect is a block of cells, counted from 0 at the window's top left. Its
// methods never return a negative size, so layouts need no checks of their own.
type Rect struct{ X, Y, W, H int }

// Empty reports whether r holds no cell.
func (r Rect) Empty() bool { return r.W <= 0 || r.H <= 0 }

// Contains reports whether the cell at x, y lies in r.
func (r Rect) Contains(x, y int) bool {
	return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H
}

// Top cuts off the first n rows.
func (r Rect) Top(n int) (top, rest Rect) {
	n = max(min(n, r.H), 0)
	return Rect{r.X, r.Y, r.W, n}, Rect{r.X, r.Y + n, r.W, r.H - n}
}

// Bottom cuts off the last n rows.
func (r Rect) Bottom(n int) (bottom, rest Rect) {
	rest, bottom = r.Top(r.H - n)
	return bottom, rest
}

// Left cuts off the first n columns.
func (r Rect) Left(n int) (left, rest Rect) {
	n = max(min(n, r.W), 0)
	return Rect{r.X, r.Y, n, r.H}, Rect{r.X + n, r.Y, r.W - n, r.H}
}

// Right cuts off the last n columns.
func (r Rect) Right(n int) (right, rest Rect) {
	rest, right = r.Left(r.W - n)
	return right, rest
}

// Row returns row i of r, which is empty if r has no such row.
func (r Rect) Row(i int) Rect {
	if i < 0 || i >= r.H {
		return Rect{X: r.X, Y: r.Y}
	}
	return Rect{r.X, r.Y + i, r.W, 1}
}

// Inset shrinks r by dx columns on each side and dy rows above and below.
func (r Rect) Inset(dx, dy int) Rect {
	return Rect{r.X + dx, r.Y + dy, max(r.W-2*dx, 0), max(r.H-2*dy, 0)}
}

// Center returns a block of at most w by h cells in the middle of r.
func (r Rect) Center(w, h int) Rect {
	w, h = max(min(w, r.W), 0), max(min(h, r.H), 0)
	return Rect{r.X + (r.W-w)/2, r.Y + (r.H-h)/2, w, h}
}

// Intersect returns the cells that r and other share.
func (r Rect) Intersect(other Rect) Rect {
	x, y := max(r.X, other.X), max(r.Y, other.Y)
	return Rect{x, y, max(min(r.X+r.W, other.X+other.W)-x, 0), max(min(r.Y+r.H, other.Y+other.H)-y, 0)}
}
