package endgames

import (
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/look"
)

// The explorer's modes, in their order on screen.
const (
	choosing = iota
	explaining
	limiting
	editing
)

// The exploreView works on the current position, in one of four modes.
type exploreView struct {
	*Tab
	mode   int
	why    *whyView
	editor *editorView
	modes  []view
}

func newExploreView(t *Tab) *exploreView {
	v := &exploreView{Tab: t, why: newWhyView(t), editor: &editorView{Tab: t}}
	v.modes = []view{choosing: newMovesView(t), explaining: v.why, limiting: newLimitsView(t), editing: v.editor}
	return v
}

func (v *exploreView) title() string      { return "Explore" }
func (v *exploreView) show()              { v.modes[v.mode].show() }
func (v *exploreView) keys() []action.Key { return v.modes[v.mode].keys() }

// in reports whether a mode is on show.
func (v *exploreView) in(mode int) bool { return v.env.CurrentView() == exploring && v.mode == mode }

func (v *exploreView) draw(width, height int) scene {
	titles := make([]string, len(v.modes))
	for i, mode := range v.modes {
		titles[i] = mode.title()
	}
	s := v.modes[v.mode].draw(width, max(height-1, 1))
	s.panel = look.Stack(control.Choice(v.env, "", titles, v.mode, v.switchMode), s.panel)
	return s
}
