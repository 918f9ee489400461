package control

import (
	"charm.land/bubbles/v2/viewport"

	"chesslab/tui/internal/action"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
)

// Pager scrolls text that is longer than its place. The zero Pager is ready to use.
type Pager struct{ viewport.Model }

// Keys returns the keys that scroll, which work while there is more than fits.
func (p *Pager) Keys() []action.Key {
	long := p.TotalLineCount() > p.Height()
	return []action.Key{
		action.Vertical("scroll", p.scroll).When(long),
		action.Pair("pgup", "pgdown", "page", func(step int) { p.scroll(step * p.Height()) }).When(long).Quietly(),
	}
}

func (p *Pager) scroll(rows int) { p.SetYOffset(p.YOffset() + rows) }

// View draws text, which is already wrapped, in exactly a size.
func (p *Pager) View(env *frame.Env, text string, width, height int) string {
	p.SetWidth(max(width, 1))
	p.SetHeight(max(height, 1))
	p.SetContent(text)
	return env.Region(look.Fit(p.Model.View(), width, height), frame.Mouse{Wheel: func(step int) { p.scroll(3 * step) }})
}
