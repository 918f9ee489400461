package simtab

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"chesslab/stats/match"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/look"
	"chesslab/tui/internal/plot"
	"chesslab/tui/report"
	matchreport "chesslab/tui/report/match"
)

// matchView says which engine is stronger, and where the test stands.
type matchView struct {
	*matchStudy
	chart, choices int // which chart shows, of how many, where not all have room
}

func (*matchView) Title() string { return "Match" }

func (v *matchView) Keys() []action.Key {
	next := action.Cycle("n", "N", "next chart", func(step int) { v.chart = cycled(v.chart, step, v.choices) })
	return slices.Concat(v.keys(v.wanted.Test != nil), v.resultKeys(v.analysis, nil),
		[]action.Key{next.When(v.choices > 1).Quietly().Doc("next or previous chart, where not all have room")})
}

func (v *matchView) View(width, height int) string {
	th, a := v.env.Theme, v.analysis
	if a == nil {
		return th.Placeholder(v.whyEmpty(), width, height)
	}
	headline, tone := matchreport.Headline(a)
	if at := strings.LastIndex(headline, ": "); at >= 0 && lipgloss.Width(headline) > width-2 { // keep the figure whole
		headline = headline[:at] + ":\n" + headline[at+2:]
	}
	head := lipgloss.NewStyle().Bold(true).Render(remark(th, headline, tone, width))
	if a.Verdict != nil {
		decision, tone := matchreport.Decision(a.Verdict)
		head = look.Stack(head, remark(th, decision, tone, width), " "+gauge(th, a.Verdict, tone, width-2))
	}
	head = look.Stack(head, settings(th, width, []string{v.name()}, v.testControls(v.wanted.Test)...))
	height -= look.Height(head)
	if width < 70 {
		return look.Stack(head, facts(th, matchreport.Figures(a)))
	}
	side := max(38, min(width/4, 50), lipgloss.Width(facts(th, matchreport.Figures(a)))+4)
	panels := matchreport.Panels(a)
	boxes, tookLast := v.side(panels, side, height)
	if tookLast {
		panels = panels[:len(panels)-1]
	}
	return look.Stack(head, beside(v.charts(panels, width-side, height), boxes))
}

// charts stacks as many panels as can have a fair height. The last place offers the rest in turn.
func (v *matchView) charts(panels []report.Panel, width, height int) string {
	th, places := v.env.Theme, min(max(height/12, 1), len(panels))
	if v.choices = len(panels) - places + 1; places > 1 || len(panels) == 1 {
		first, rest := panels[0], ""
		if places > 1 {
			rest = v.charts(panels[1:], width, height-height/places)
		}
		first.Title = ""
		return look.Stack(th.Box(panels[0].Title, plot.Panel(th, first, width-4, height/places-2).String(), width, height/places, false), rest)
	}
	names := make([]string, len(panels))
	for i := range panels {
		names[i], panels[i].Title = strings.ToLower(panels[i].Title), ""
	}
	v.chart = min(v.chart, len(panels)-1)
	return switched(v.env, names, &v.chart, width, height, func(width, height int) string {
		return plot.Panel(th, panels[v.chart], width, height).String()
	})
}

// side stacks the figures, the test and the notes, as far as they fit. The
// room left goes to the last of several panels, or else to the last box.
func (v *matchView) side(panels []report.Panel, width, height int) (boxes string, tookLast bool) {
	type box struct{ title, body string }
	th, figures := v.env.Theme, matchreport.Figures(v.analysis)
	list, foot := []box{{figures.Title, facts(th, figures)}}, ""
	free := height - len(figures.Rows) - 2
	add := func(title, body string) (fits bool) {
		if fits = look.Height(body)+2 <= free; fits {
			list, free = append(list, box{title, body}), free-look.Height(body)-2
		}
		return fits
	}
	if v.analysis.Verdict != nil {
		test := matchreport.Test(v.analysis.Verdict)
		add(test.Title, facts(th, test))
	}
	if notes := say(th, v.notes(), report.Muted, width-4); notes != "" && !add("Notes", notes) {
		foot = "Notes are in Breakdown"
	}
	if last := panels[len(panels)-1]; len(panels) > 1 && free >= 10 {
		title := last.Title
		last.Title = ""
		tookLast = add(title, look.Fit(plot.Panel(th, last, width-4, free-2).String(), width-4, free-2))
	}
	last := list[len(list)-1]
	for _, b := range list[:len(list)-1] {
		boxes = look.Stack(boxes, th.Box(b.title, b.body, width, look.Height(b.body)+2, false))
	}
	return look.Stack(boxes, th.BoxWithFoot(last.title, foot, last.body, width, height-look.Height(boxes), false)), tookLast
}

// gauge shows the LLR between its limits.
func gauge(th *look.Theme, v *match.Verdict, tone report.Tone, width int) string {
	fails, passes := fmt.Sprintf("fails %.2f ", v.Lower), fmt.Sprintf(" %.2f passes", v.Upper)
	label := fmt.Sprintf(" LLR %s ", report.Float(v.LLR, 2))
	length := width - len(fails) - len(passes)
	if length < 2*len(label)+4 {
		return label
	}
	column := func(llr float64) int {
		return int(math.Round(min(max((llr-v.Lower)/(v.Upper-v.Lower), 0), 1) * float64(length-1)))
	}
	zero, now, track := column(0), column(v.LLR), look.NewGrid(length, 1)
	for x := range length {
		if x >= min(zero, now) && x <= max(zero, now) {
			track.Text(x, 0, th.Glyph("━", "="), look.Pen{Fg: th.Ink(tone)})
		} else {
			track.Text(x, 0, "─", look.Pen{Fg: th.Ink(report.Muted)})
		}
	}
	track.Text(zero, 0, "┼", look.Pen{Fg: th.Ink(report.Muted)})
	// The label takes the idle side, or failing that what the bar leaves of the other.
	at := zero + 1
	if now >= zero && zero >= len(label) || length-at < len(label) {
		at = zero - len(label)
	}
	track.Text(at, 0, label, look.Pen{Bold: true})
	track.Text(now, 0, th.Glyph("●", "O"), look.Pen{Fg: th.Ink(tone), Bold: true})
	return th.Tone(report.Bad).Render(fails) + track.String() + th.Tone(report.Good).Render(passes)
}
