package control

import (
	"cmp"
	"strings"

	"chesslab/engine/plain"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
)

// Row sets fields side by side after a margin, on as many lines as they need.
// The gaps close up if that saves a line.
func Row(env *frame.Env, width int, fields ...Field) string {
	var controls []string
	for _, f := range fields {
		if !f.off {
			controls = append(controls, f.View(env))
		}
	}
	lines := look.Pack(controls, "   ", width-1)
	if closer := look.Pack(controls, "  ", width-1); len(closer) < len(lines) {
		lines = closer
	}
	return look.Beside("", 1, look.Stack(lines...))
}

// View draws the field's control, after its label.
func (f Field) View(env *frame.Env) string { return f.control(env, f.Label, func() {}) }

// control calls touched before any change by the mouse.
func (f Field) control(env *frame.Env, label string, touched func()) string {
	th, change, prefix := env.Theme, func() { touched(); f.change() }, ""
	if label != "" {
		prefix = th.Toned(report.Muted, label) + " "
	}
	switch {
	case f.button:
		return env.Click(th.PaintAccent("[ "+plain.Line(f.Value)+" ]"), change)
	case f.Edit != nil:
		return env.Click(prefix+plain.Line(f.Value)+th.PaintAccent(" ▾"), change)
	case f.tick && f.current == 1:
		return env.Click(th.PaintAccent("[x]")+" "+label, change)
	case f.tick:
		return env.Click(th.Toned(report.Muted, "[ ]")+" "+label, change)
	case f.options == nil:
		dial := th.PaintAccent("‹ ") + th.Title.Render(f.Value) + th.PaintAccent(" ›")
		return prefix + env.Region(dial, frame.Mouse{
			Click: func(x, _ int) { f.step(cmp.Or(cmp.Compare(x, look.Width(dial)/2), 1)) },
			Wheel: func(rows int) { f.step(-rows) },
		})
	}
	var options strings.Builder
	for i, option := range f.options {
		text := " " + plain.Line(option) + " "
		if i == f.current {
			text = th.Chosen(plain.Line(option), th.Selected)
		}
		options.WriteString(env.Click(text, func() { touched(); f.pick(i) }))
	}
	return prefix + options.String()
}
