package valuetab

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"chesslab/engine/plain"
	"chesslab/stats/pieces"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
	piecereport "chesslab/tui/report/pieces"
)

// A view is some related pages, with a switch between them.
type view struct {
	tab     *Tab
	name    string
	pages   []page
	current int

	// layout is the one asked for, and drawn the one that the last frame came to.
	layout, drawn layout
	roomForBoth   bool
}

// Title implements [frame.View].
func (v *view) Title() string { return v.name }

// Show starts the fits that the view needs.
func (v *view) Show() { v.tab.refresh() }

func (v *view) turnTo(page int) { set(v.tab, &v.current, page) }

const noiseAdvice = "A rating is only an estimate of strength, and its error shrinks every value a little. " +
	"The games cannot tell how large that error is.\n\nPress r to assume a size, such as 50, and see the values corrected for it."

// View implements [frame.View]. Until the view's own fits are done, it has the last answer of any view.
func (v *view) View(width, height int) string {
	t, th, s := v.tab, v.tab.env.Theme, &v.tab.shown
	switch {
	case t.data == nil && t.failure != nil:
		return message(th, "No games", t.failure.Error()+"\n\nPress o to open other games.", width, height)
	case s.study == nil && t.data != nil && !t.fitting.Running():
		return message(th, "No fit", "Nothing has been fitted yet.\n\nPress v for another view, or o to open other games.", width, height)
	case s.study == nil:
		return message(th, "", "Reading the games…", width, height)
	}
	head, foot := look.Stack(th.Lead(s.figure.Headline(s.study), width), v.controls(width)), t.tally(width, height)
	rest := max(height-look.Height(head)-look.Height(foot), 0)
	var body string
	switch {
	case errors.Is(s.err, errNoNoise):
		body = message(th, "Rating noise", noiseAdvice, width, rest)
	case s.err != nil:
		body = message(th, "No fit", t.whyNoFit(), width, rest)
	case s.kind == gamesPage:
		body = t.games(width, rest)
	default:
		body = v.figure(width, rest)
	}
	return look.Stack(head, look.Fit(body, width, rest), foot)
}

func message(th *look.Theme, title, text string, width, height int) string {
	return th.Box(title, th.Placeholder(plain.Lines(text), max(width-boxWidth, 0), max(height-boxHeight, 0)), width, height, false)
}

func capitalized(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

func (t *Tab) whyNoFit() string {
	study, text := t.shown.study, capitalized(t.shown.err.Error())+".\n"
	advice := "Press w to compare other games, or f to loosen the filters."
	if t.shown.kind != comparePage {
		advice = "Press f to loosen the filters, or o to open other games."
		if study.GamesUsed == 0 {
			text = "No game passes the filters.\n"
		}
		for _, skip := range study.Skipped {
			text += fmt.Sprintf("\n%s dropped: %s", report.Count(skip.Games), skip.Reason)
		}
	}
	if t.incoming == t.data {
		advice = "More games are on their way. " + advice
	}
	return strings.TrimSpace(text) + "\n\n" + advice
}

// roomyHeight is the height from which the filter may have a line to itself.
const roomyHeight = 28

// tally says how many games count, where the rest went and, if there is room, what the filter is.
func (t *Tab) tally(width, height int) string {
	th, study := t.env.Theme, t.shown.study
	name := piecereport.VariantTitle(study)
	if t.shown.kind == comparePage {
		name = "First study, " + name
	}
	text := fmt.Sprintf("%s: %s of %s games used", name, report.Count(study.GamesUsed), report.Count(study.GamesRead))
	switch {
	case t.incoming == t.data:
		text += " so far"
	case t.data.stopped:
		text += th.Toned(report.Warn, " (stopped)")
	}
	if study.Filter.Quiet {
		text += ", quiet only" // the one filter that drops no games
	}
	if !t.fitting.Running() && t.shown.key() != t.question().key() {
		text = th.Toned(report.Warn, "not refitted: ") + text
	}
	text = " " + text + th.Muted.Render(" · "+dropped(study))
	var right, below string
	filter := th.Muted.Render(" Filter: " + study.Filter.String() + " ")
	if n := len(t.warnings()); n > 0 {
		right = t.env.Click(th.Toned(report.Warn, "! "+report.Counted(n, "warning")+": see Games "), func() { t.env.SetView(gamesPlace) })
	}
	if look.Width(text+filter+right)+2 <= width {
		right = filter + right
	} else if height >= roomyHeight {
		below = look.Line(filter, width)
	}
	return t.env.Click(look.Stack(look.Spread(text, right, width), below), t.chooseFilter)
}

func dropped(study *pieces.Study) string {
	if len(study.Skipped) == 0 {
		return "none dropped"
	}
	reasons := make([]string, len(study.Skipped))
	for i, skip := range study.Skipped {
		reasons[i] = report.Count(skip.Games) + " " + skip.Reason
	}
	return "dropped: " + strings.Join(reasons, ", ")
}

// warnings lists those of the reading, and the bad games.
func (t *Tab) warnings() []string {
	if t.shown.study == nil {
		return nil
	}
	lines := slices.Clone(t.shown.study.Warnings)
	for _, problem := range t.shown.study.Problems {
		lines = append(lines, problem.String())
	}
	return lines
}

// games draws the counts, and under them what went wrong.
func (t *Tab) games(width, height int) string {
	const leastWarnings = boxHeight + 3
	th, warnings, counts := t.env.Theme, t.warnings(), t.sheet(width)
	if len(warnings) == 0 {
		counts.notes += "\nEvery game was read without trouble."
		return counts.box(min(counts.height(), height))
	}
	top := min(counts.height(), max(height-leastWarnings, 0))
	text := th.Tone(report.Warn).Render(look.Wrap(plain.Lines(strings.Join(warnings, "\n")), width-boxWidth))
	rest := min(height-top, look.Height(text)+boxHeight)
	list, foot := t.cautions.View(t.env, text, width-boxWidth, rest-boxHeight), ""
	if !t.cautions.AtBottom() {
		foot = th.Accent.Render("more ↓")
	}
	return look.Stack(counts.box(top), th.BoxWithFoot("Warnings, and the first bad games", foot, list, width, rest, false))
}
