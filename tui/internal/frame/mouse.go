package frame

import (
	"image"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"chesslab/tui/internal/look"
)

// Mouse says what the mouse does in a region. Places count from its top left.
// Of the regions under the pointer, the innermost that has a handler gets the event.
type Mouse struct {
	Click func(x, y int)
	// Drag and Drop follow a click until the button is let go, also outside the region.
	Drag, Drop func(x, y int)
	Wheel      func(step int) // -1 is up
}

// Region marks a block of text for the mouse, until the next frame. The marks
// have no width, and stay with the text however Lip Gloss lays it out.
func (e *Env) Region(text string, handlers Mouse) string {
	if text == "" {
		return ""
	}
	m := &e.model.mouse
	id := markStart + strconv.Itoa(len(m.regions))
	m.regions = append(m.regions, handlers)
	lines := strings.Split(text, "\n")
	for row, line := range lines {
		lines[row] = id + ";" + strconv.Itoa(row) + markEnd + line + id + markEnd
	}
	return strings.Join(lines, "\n")
}

// Click marks text as something to click.
func (e *Env) Click(text string, do func()) string {
	return e.Region(text, Mouse{Click: func(_, _ int) { do() }})
}

// A mark is a control sequence that no terminal gets to see. With a region and
// a row it opens a span, and with only the region it closes it.
const markStart, markEnd = "\x1b[=", "z"

// A span is where one row of a region ended up.
type span struct {
	Mouse
	region int
	place  image.Rectangle
	origin image.Point
}

// mouse holds the regions of the last frame.
type mouse struct {
	regions []Mouse
	spans   []span // the outer before the inner
	held    span
}

// scan takes the marks out of a block that will be shown at a place, and notes their spans.
func (m *mouse) scan(block string, at image.Point) string {
	var out strings.Builder
	out.Grow(len(block))
	for line := range strings.Lines(block) {
		x, first := at.X, len(m.spans)
		for {
			text, rest, found := strings.Cut(line, markStart)
			if out.WriteString(text); !found {
				break
			}
			x += look.Width(text)
			var mark string
			mark, line, _ = strings.Cut(rest, markEnd)
			m.note(mark, image.Pt(x, at.Y), first)
		}
		at.Y++
	}
	return out.String()
}

// note opens a span, or closes one from first on. A span that was wrapped ends with its line.
func (m *mouse) note(mark string, at image.Point, first int) {
	id, rowText, opens := strings.Cut(mark, ";")
	region, err := strconv.Atoi(id)
	if err != nil || region >= len(m.regions) {
		return
	}
	if opens {
		row, _ := strconv.Atoi(rowText)
		m.spans = append(m.spans, span{m.regions[region], region, image.Rect(at.X, at.Y, 1<<16, at.Y+1), image.Pt(at.X, at.Y-row)})
		return
	}
	for i := len(m.spans) - 1; i >= first; i-- {
		if m.spans[i].region == region {
			m.spans[i].place.Max.X = at.X
			return
		}
	}
}

func (m *mouse) handle(msg tea.MouseMsg) {
	at, button := image.Pt(msg.Mouse().X, msg.Mouse().Y), msg.Mouse().Button
	tell := func(handler func(x, y int)) {
		if handler != nil {
			handler(at.X-m.held.origin.X, at.Y-m.held.origin.Y)
		}
	}
	switch msg.(type) {
	case tea.MouseClickMsg:
		if m.held = (span{}); button == tea.MouseLeft {
			m.held = m.under(at, func(s span) bool { return s.Click != nil || s.Drag != nil || s.Drop != nil })
			tell(m.held.Click)
		}
	case tea.MouseMotionMsg:
		tell(m.held.Drag)
	case tea.MouseReleaseMsg:
		tell(m.held.Drop)
		m.held = span{}
	case tea.MouseWheelMsg:
		step := map[tea.MouseButton]int{tea.MouseWheelUp: -1, tea.MouseWheelDown: 1}[button]
		if s := m.under(at, func(s span) bool { return s.Wheel != nil }); s.Wheel != nil && step != 0 {
			s.Wheel(step)
		}
	}
}

func (m *mouse) under(at image.Point, suits func(span) bool) span {
	for _, s := range slices.Backward(m.spans) {
		if at.In(s.place) && suits(s) {
			return s
		}
	}
	return span{}
}
