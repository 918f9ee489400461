package simtab

import (
	"math"
	"slices"
	"strings"

	"chesslab/engine/plain"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
)

// controls lays out fields with the name of what they apply to: the first of
// names that fits beside them, or else the first on a line of its own.
func controls(env *frame.Env, width int, names []string, fields ...control.Field) string {
	lines := strings.Split(control.Row(env, width, fields...), "\n")
	last := &lines[len(lines)-1]
	for _, name := range names {
		if name = plain.Line(name); *last != "" && look.Width(*last)+4+look.Width(name) <= width {
			*last = look.Spread(*last, env.Theme.Muted.Render(name), width-1)
			return look.Stack(lines...)
		}
	}
	return look.Stack(env.Theme.Remark(report.Muted, names[0], width), look.Stack(lines...))
}

// stepped returns the next multiple of size in the direction of step.
func stepped[N ~float64](value N, step int, size N) N {
	if step > 0 {
		return size * N(math.Floor(float64(value/size))+1)
	}
	return size * N(math.Ceil(float64(value/size))-1)
}

// A dashboard lays out charts and boxes of figures. Charts that lack room take turns under a switch.
type dashboard struct {
	hidden  []string // the names of those that took turns in the last frame
	current string
}

type chart struct {
	name, title string
	draw        func(width, height int) string
}

type box struct{ title, body string }

// factsBox boxes a table of labels and values.
func factsBox(th *look.Theme, table report.Table) box {
	facts := make([]report.Fact, len(table.Rows))
	for i, row := range table.Rows {
		facts[i] = report.Fact{Label: row[0].String(), Value: row[1]}
	}
	return box{table.Title, th.Facts(facts...)}
}

func (d *dashboard) turner() control.Field {
	return control.Named("Chart", d.hidden, d.current, func(name string) { d.current = name }).When(len(d.hidden) > 1).
		Stepped(action.Cycle, "n", "N", "next chart", "next or previous chart, where not all have room")
}

// pane gives a tall window's first chart its whole width, with the rest in a row under it.
// In a low window the boxes stand in a column beside the charts.
func (d *dashboard) pane(env *frame.Env, width int, charts []chart, boxes ...box) look.Pane {
	const leastBox, leastChart, leastHeight = 34, 40, 13
	th, widths, heights := env.Theme, make([]int, len(boxes)), make([]int, len(boxes))
	for i, b := range boxes {
		w, h := look.Size(b.body)
		widths[i], heights[i] = max(w+look.BoxWidth, leastBox), h+look.BoxHeight
	}
	side := slices.Max(widths)
	return look.Pane{Least: leastHeight, Most: look.Any, Draw: func(height int) string {
		lower := max(height*2/5, slices.Max(heights), leastHeight)
		if height-lower >= leastHeight && len(charts) > 1 && width >= side+leastChart {
			row, rest := "", width
			for i, b := range boxes {
				if rest-widths[i] >= leastChart {
					row, rest = look.Beside(row, width-rest, th.Box(b.title, b.body, widths[i], lower, false)), rest-widths[i]
				}
			}
			return look.Stack(th.Canvas(charts[0].title, width, charts[0].draw).Draw(height-lower), look.Beside(d.charts(env, charts[1:], rest, lower), rest, row))
		}
		if width < side+leastChart*3/4 {
			return th.Box(boxes[0].title, boxes[0].body, width, min(heights[0], height), false)
		}
		column, rest := "", height
		for i, b := range boxes {
			if i == len(boxes)-1 || rest-heights[i] < min(heights[i+1], leastHeight/2-1) {
				heights[i] = rest // the last that has room fills the column
			}
			column, rest = look.Stack(column, th.Box(b.title, b.body, side, min(heights[i], rest), false)), max(rest-heights[i], 0)
		}
		return look.Beside(d.charts(env, charts, width-side, height), width-side, column)
	}}
}

// charts sets charts side by side if each can have a good width, and otherwise one of them under the switch.
func (d *dashboard) charts(env *frame.Env, charts []chart, width, height int) (row string) {
	const goodWidth = 56
	if d.hidden = nil; len(charts) == 1 || width >= goodWidth*len(charts) {
		for i, c := range charts {
			left, right := i*width/len(charts), (i+1)*width/len(charts)
			row = look.Beside(row, left, env.Theme.Box(c.title, c.draw(right-left-look.BoxWidth, height-look.BoxHeight), right-left, height, false))
		}
		return row
	}
	for _, c := range charts {
		d.hidden = append(d.hidden, c.name)
	}
	shown := charts[max(slices.Index(d.hidden, d.current), 0)]
	body := look.Stack(control.Row(env, width-look.BoxWidth, d.turner()), shown.draw(width-look.BoxWidth, height-look.BoxHeight-1))
	return env.Theme.Box("", body, width, height, false)
}
