package piecestab

import (
	"errors"
	"fmt"
	"strings"

	"chesslab/stats/pieces"
	"chesslab/stats/pieces/figure"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/theme"
	"chesslab/tui/internal/widget"
)

// Draw implements [shell.Tab].
func (t *Tab) Draw(c *canvas.Canvas, area canvas.Rect) {
	strip, area := area.Top(1)
	area = t.drawSwitch(c, t.views.Draw(c, strip), area)
	s := &t.shown
	switch {
	case s.study == nil && t.data == nil && t.failure != nil:
		widget.Placeholder(c, c.Box(area, "No games", false), t.failure.Error()+"\n\nPress o to open other games.")
		return
	case s.study == nil:
		widget.Placeholder(c, c.Box(area, "", false), "Reading the games…")
		return
	}
	area = t.drawHeader(c, t.drawOpening(c, area))
	switch {
	case errors.Is(s.err, errNoNoise):
		widget.Placeholder(c, c.Box(area, "Rating noise", false), noiseAdvice)
	case s.err != nil:
		t.drawFailure(c, area)
	case s.kind == gamesPage:
		t.drawGames(c, area)
	default:
		t.drawFigure(c, area)
	}
}

const noiseAdvice = "A rating is only an estimate of strength, and its error shrinks every value a little. " +
	"The games cannot tell how large that error is.\n\nPress r to assume a size, such as 50, and see the values corrected for it."

// drawSwitch draws the view's pages, beside the views if they fit, and returns what is left of the area.
func (t *Tab) drawSwitch(c *canvas.Canvas, strip, area canvas.Rect) (rest canvas.Rect) {
	pages := &t.switches[t.views.Current]
	if len(pages.Names) < 2 {
		return area
	}
	if width := len(strings.Join(pages.Names, "  ")) + 2; strip.W > width+2 {
		strip, _ = strip.Right(width)
	} else {
		strip, area = area.Top(1)
	}
	pages.Draw(c, strip)
	return area
}

// drawOpening says whose games these are and what they show, and returns the rows under that.
func (t *Tab) drawOpening(c *canvas.Canvas, area canvas.Rect) (rest canvas.Rect) {
	if t.shown.err != nil {
		return area
	}
	text := t.shown.figure.Opening(t.shown.study)
	lines, rest := area.Top(min(len(canvas.Wrap(text, max(area.W-2, 1))), area.H/5))
	c.Paragraph(lines.Inset(1, 0), theme.Bold, text)
	return rest
}

// roomyHeight is the height from which the filter may have a header row to itself.
const roomyHeight = 30

// drawHeader says what the data is, how many games count and where the rest
// went, and returns the rows under it.
func (t *Tab) drawHeader(c *canvas.Canvas, area canvas.Rect) (rest canvas.Rect) {
	th, study := c.Theme, t.shown.study
	header, rest := area.Top(2)
	header = header.Inset(1, 0)
	counts := t.counts(th)
	right, left := header.Row(0).Right(canvas.Width(counts) + 2)
	c.TextRight(right, counts)
	c.Text(left, th.Title.Render(figure.VariantTitle(study))+th.Muted.Render(" · ")+t.shown.title)

	line := header.Row(1)
	c.OnClick(line, func(_, _ int) { t.chooseFilter() })
	if n := len(t.cautions()); n > 0 {
		warning := "  ! " + report.Counted(n, "warning") + ": see Games"
		right, line = line.Right(len(warning))
		c.TextRight(right, th.Tone(report.Warn).Render(warning))
		c.OnClick(right, func(_, _ int) {
			t.views.Current = len(views) - 1
			t.refresh()
		})
	}
	dropped, filter := droppedText(study), study.Filter.String()
	c.Text(line, th.Muted.Render(dropped))
	if len(dropped)+len(filter)+3 <= line.W {
		c.TextRight(line, th.Muted.Render(filter))
	} else if area.H >= roomyHeight {
		line, rest = rest.Top(1)
		c.Text(line.Inset(1, 0), th.Muted.Render("filter: "+filter))
	}
	return rest
}

func (t *Tab) counts(th *theme.Theme) string {
	study := t.shown.study
	counts := fmt.Sprintf("%s of %s games used", report.Count(study.GamesUsed), report.Count(study.GamesRead))
	switch {
	case t.incoming == t.data:
		counts += " so far"
	case t.data.stopped:
		counts += th.Tone(report.Warn).Render(" (stopped)")
	}
	if study.Filter.Quiet {
		counts += ", quiet only" // the one filter that drops no games
	}
	if !t.fitting.Running() && t.shown.key() != t.question().key() {
		counts = th.Tone(report.Warn).Render("not refitted: ") + counts
	}
	return counts
}

func droppedText(study *pieces.Study) string {
	if len(study.Skipped) == 0 {
		return "none dropped"
	}
	reasons := make([]string, len(study.Skipped))
	for i, skip := range study.Skipped {
		reasons[i] = report.Count(skip.Games) + " " + skip.Reason
	}
	return "dropped: " + strings.Join(reasons, ", ")
}

func capitalized(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

func (t *Tab) drawFailure(c *canvas.Canvas, area canvas.Rect) {
	study := t.shown.study
	text := capitalized(t.shown.err.Error()) + ".\n"
	if study.GamesUsed == 0 {
		text = "No game passes the filters.\n"
	}
	for _, skip := range study.Skipped {
		text += fmt.Sprintf("\n%s dropped: %s", report.Count(skip.Games), skip.Reason)
	}
	advice := "Press f to loosen the filters, or o to open other games."
	if t.shown.kind == comparePage {
		text, advice = capitalized(t.shown.err.Error())+".", "Press w to compare other games, or f to loosen the filters."
	}
	if t.incoming == t.data {
		advice = "More games are on their way. " + advice
	}
	widget.Placeholder(c, c.Box(area, "No fit", false), text+"\n\n"+advice)
}
