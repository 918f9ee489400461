package simtab

import (
	"math"
	"os"
	"strings"

	"charm.land/lipgloss/v2"

	"chesslab/engine/plain"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
)

// beside sets blocks side by side.
func beside(blocks ...string) string { return lipgloss.JoinHorizontal(lipgloss.Top, blocks...) }

// say wraps a sentence in a tone.
func say(th *look.Theme, sentence string, tone report.Tone, width int) string {
	if sentence == "" {
		return ""
	}
	return th.Tone(tone).Render(look.Wrap(plain.Lines(sentence), width))
}

// remark is a sentence across a view, in line with the one that opens it.
func remark(th *look.Theme, sentence string, tone report.Tone, width int) string {
	if sentence == "" {
		return ""
	}
	return lipgloss.NewStyle().PaddingLeft(1).Render(say(th, sentence, tone, width-2))
}

// settings lays out controls with the name of what they apply to: the first of
// names that fits beside them, or else the first on a line of its own.
func settings(th *look.Theme, width int, names []string, controls ...string) string {
	lines := strings.Split(control.Row(width, controls...), "\n")
	last := &lines[len(lines)-1]
	for _, name := range names {
		if name = plain.Line(name); lipgloss.Width(*last)+4+lipgloss.Width(name) <= width {
			*last = look.Spread(*last, th.Muted.Render(name), width-1)
			return look.Stack(lines...)
		}
	}
	return look.Stack(remark(th, names[0], report.Muted, width), look.Stack(lines...))
}

// dial is a setting between two arrows, which a click or the wheel turns.
func dial(env *frame.Env, label, value string, step func(int)) string {
	th := env.Theme
	knob := th.Accent.Render("‹ ") + lipgloss.NewStyle().Bold(true).Render(value) + th.Accent.Render(" ›")
	return th.Muted.Render(label) + " " + env.Region(knob, frame.Mouse{
		Click: func(x, _ int) {
			if x < lipgloss.Width(knob)/2 {
				step(-1)
			} else {
				step(1)
			}
		},
		Wheel: func(rows int) { step(-rows) },
	})
}

// stepped returns the next multiple of size in the direction of step.
func stepped[N ~float64](value N, step int, size N) N {
	if step > 0 {
		return size * N(math.Floor(float64(value/size))+1)
	}
	return size * N(math.Ceil(float64(value/size))-1)
}

// cycled returns the place that is step away from i in a ring of n.
func cycled(i, step, n int) int { return (i + step + n) % n }

// facts lays out a table of labels and values.
func facts(th *look.Theme, table report.Table) string {
	list := make([]look.Fact, len(table.Rows))
	for i, row := range table.Rows {
		list[i] = look.Fact{Label: row[0].String(), Value: row[1].String()}
	}
	return th.Facts(list...)
}

// grid lays out a small table that takes no keys.
func grid(env *frame.Env, data report.Table) string {
	table := control.Table{NoCursor: true}
	table.Set(data)
	width, height := table.Size()
	return table.View(env, width, height, false)
}

// framed draws a chart in a box, unless it needs the box's rows.
func framed(th *look.Theme, title string, width, height int, draw func(width, height int) string) string {
	if height < 14 {
		return look.Fit(draw(width, height), width, height)
	}
	return th.Box(title, draw(width-4, height-2), width, height, false)
}

// switched boxes one of several charts, under the control that chooses it.
func switched(env *frame.Env, names []string, current *int, width, height int, draw func(width, height int) string) string {
	choice := control.Choice(env, "Chart", names, *current, func(i int) { *current = i })
	return env.Theme.Box("", look.Stack(choice, draw(width-4, height-3)), width, height, false)
}

// pastedFile returns the file that pasted text names, as it does when one is dropped on the terminal.
func pastedFile(text string) (path string, ok bool) {
	path = frame.ExpandPath(text)
	info, err := os.Stat(path)
	return path, err == nil && info.Mode().IsRegular()
}

func copyTables(env *frame.Env, what string, tables ...report.Table) {
	var text strings.Builder
	if err := report.WriteText(&text, tables...); err != nil {
		env.Fail(err)
		return
	}
	env.Copy(what, text.String())
}
