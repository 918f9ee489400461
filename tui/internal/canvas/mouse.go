package canvas

import "slices"

// A region is an area and what a click or the wheel does there.
type region struct {
	area  Rect
	click func(x, y int)
	wheel func(rows int)
}

// OnClick says what a click in r does. The handler gets the cell counted from
// the top left of r. Where regions overlap, the last one drawn wins.
func (c *Canvas) OnClick(r Rect, handler func(x, y int)) {
	c.regions = append(c.regions, region{area: r, click: handler})
}

// OnWheel says what the wheel does over r. The handler gets 1 for down and -1 for up.
func (c *Canvas) OnWheel(r Rect, handler func(rows int)) {
	c.regions = append(c.regions, region{area: r, wheel: handler})
}

// DropMouse forgets the handlers so far, as a dialog does for what lies under it.
func (c *Canvas) DropMouse() { c.regions = nil }

// Click runs the handler for a click at x, y.
func (c *Canvas) Click(x, y int) {
	for _, r := range slices.Backward(c.regions) {
		if r.click != nil && r.area.Contains(x, y) {
			r.click(x-r.area.X, y-r.area.Y)
			return
		}
	}
}

// Wheel runs the handler for a turn of the wheel at x, y.
func (c *Canvas) Wheel(x, y, rows int) {
	for _, r := range slices.Backward(c.regions) {
		if r.wheel != nil && r.area.Contains(x, y) {
			r.wheel(rows)
			return
		}
	}
}
