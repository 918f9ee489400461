package endgames

import (
	"slices"

	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/look"
)

// A modalView holds several views in one place, with a switch above the panel.
type modalView struct {
	*Tab
	name  string
	place int // among the tab's views
	mode  int
	modes []view
}

func (v *modalView) title() string      { return v.name }
func (v *modalView) show()              { v.modes[v.mode].show() }
func (v *modalView) keys() []action.Key { return v.modes[v.mode].keys() }

// in reports whether a mode is on show.
func (v *modalView) in(mode int) bool { return v.env.CurrentView() == v.place && v.mode == mode }

func (v *modalView) switchTo(mode int) {
	v.mode = mode
	v.env.SetView(v.place)
}

func (v *modalView) draw(width, height int) scene {
	modes := control.OneOf("", v.modes, v.modes[v.mode], view.title, func(mode view) { v.switchTo(slices.Index(v.modes, mode)) })
	s := v.modes[v.mode].draw(width, max(height-1, 1))
	s.panel = look.Stack(control.Row(v.env, width, modes), s.panel)
	return s
}
