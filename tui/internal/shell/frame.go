package shell

import (
	"slices"
	"strconv"
	"strings"

	"chesslab/engine/plain"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/theme"
)

// View implements tea.Model.
func (m *Model) View() string {
	c := &m.canvas
	bar, rest := c.Reset(m.width, m.height).Top(1)
	footer, body := rest.Bottom(1)
	status, area := body.Bottom(1)

	m.drawTabBar(c, bar)
	m.drawTab(c, area)
	m.drawStatus(c, status.Inset(1, 0), body)
	if m.dialog != nil {
		c.DropMouse()
		m.dialog.draw(c, body)
	}
	m.drawFooter(c, footer.Inset(1, 0))
	return c.String()
}

// drawTab fades the tab under a dialog, but not under a prompt, whose answer may depend on it.
func (m *Model) drawTab(c *canvas.Canvas, area canvas.Rect) {
	tab := m.current().tab
	if _, prompting := m.dialog.(*promptDialog); m.dialog == nil || prompting {
		tab.Draw(c, area)
		return
	}
	c.Theme = c.Theme.Dimmed()
	tab.Draw(c, area)
	c.Dim(area)
	c.Theme = &m.config.Theme
}

func (m *Model) drawTabBar(c *canvas.Canvas, bar canvas.Rect) {
	th := c.Theme
	needed := 0
	for _, e := range m.envs {
		needed += len(e.page.Title) + len("[1 ]* ")
	}
	rest := bar
	for i, e := range m.envs {
		number, title := strconv.Itoa(i+1), " "+e.page.Title
		if needed > bar.W && i != m.shown {
			title = ""
		}
		label := " " + th.Accent.Render(number) + title + " "
		if i == m.shown && th.Color() {
			label = th.Active.Render(" " + number + title + " ")
		} else if i == m.shown {
			label = th.Active.Render("[" + number + title + "]")
		}
		label += m.workMark(e) + " "
		var place canvas.Rect
		place, rest = rest.Left(canvas.Width(label))
		c.Text(place, label)
		c.OnClick(place, func(_, _ int) { m.Show(i) })
	}
	if name := "chesslab "; rest.W >= len(name) {
		c.TextRight(rest, th.Muted.Render(name))
	}
}

// workMark is a spinner while a tab works, and then a mark until the result has been seen.
func (m *Model) workMark(e *Env) string {
	th := &m.config.Theme
	switch {
	case e.slowJob() != nil:
		return m.spinner()
	case e.news && e.notice.failed:
		return th.Tone(report.Bad).Render("!")
	case e.news:
		return th.Tone(report.Good).Render(th.Glyph("✓", "*"))
	}
	return " "
}

func (m *Model) spinner() string {
	th := &m.config.Theme
	frames := []rune(th.Glyph("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏", `||//--\\`))
	return th.Tone(report.Warn).Render(string(frames[m.ticks%len(frames)]))
}

// noticeRows is the most that a notice may cover.
const noticeRows = 6

func (m *Model) drawStatus(c *canvas.Canvas, line, body canvas.Rect) {
	e, th := m.current(), c.Theme
	if e.notice.text != "" {
		style, text := th.Tone(report.Good), e.notice.text
		if e.notice.failed {
			style, text = th.Tone(report.Bad)+theme.Bold, "Error: "+text
		}
		place, _ := body.Bottom(min(len(canvas.Wrap(text, line.W)), noticeRows))
		c.Fill(place, " ", "")
		c.Paragraph(place.Inset(1, 0), style, text)
		return
	}
	job := e.slowJob()
	if job == nil {
		return
	}
	progress := job.Progress()
	text := m.spinner() + " " + plain.Line(progress.String())
	if slices.ContainsFunc(keys.Reachable(m.keys()), func(k keys.Key) bool { return k.Help == "cancel" }) {
		var place canvas.Rect
		place, line = line.Right(len("  esc cancel"))
		c.TextRight(place, th.Accent.Render("esc")+th.Muted.Render(" cancel"))
		c.OnClick(place, func(_, _ int) { keys.Press(m.keys(), "esc") })
	}
	if fraction, known := progress.Fraction(); known && line.W-canvas.Width(text) >= 8 {
		var bar canvas.Rect
		bar, line = line.Right(min(line.W/4, line.W-canvas.Width(text)-2))
		c.Bar(bar, fraction)
	}
	c.Text(line, text)
}

// drawFooter lists as many keys as fit, and always help and quit.
func (m *Model) drawFooter(c *canvas.Canvas, line canvas.Rect) {
	list := slices.DeleteFunc(keys.Reachable(m.keys()), func(k keys.Key) bool { return k.Quiet })
	hint := func(k keys.Key) string {
		return c.Theme.Accent.Render(keyLabel(c.Theme, k)) + " " + c.Theme.Muted.Render(k.Help)
	}
	draw := func(place canvas.Rect, k keys.Key) {
		c.Text(place, hint(k))
		c.OnClick(place, func(_, _ int) { keys.Press([]keys.Key{k}, k.Names()[len(k.Names())-1]) })
	}
	var place canvas.Rect
	for len(list) > 0 && slices.Contains([]string{"?", "q"}, list[len(list)-1].Label) {
		last := list[len(list)-1]
		list = list[:len(list)-1]
		place, line = line.Right(canvas.Width(hint(last)))
		draw(place, last)
		_, line = line.Right(2)
	}
	for _, k := range list {
		width := canvas.Width(hint(k))
		if width > line.W {
			return
		}
		place, line = line.Left(width)
		draw(place, k)
		_, line = line.Left(2)
	}
}

var (
	arrowLetters = strings.NewReplacer("↑", "k", "↓", "j", "←", "h", "→", "l")
	arrowWords   = strings.NewReplacer("↑", "up", "↓", "down", "←", "left", "→", "right")
)

// keyLabel gives arrows under --ascii as their letters, where those work too.
func keyLabel(th *theme.Theme, k keys.Key) string {
	switch {
	case !th.ASCII:
		return k.Label
	case slices.Contains(k.Names(), "j") || slices.Contains(k.Names(), "l"):
		return arrowLetters.Replace(k.Label)
	}
	return arrowWords.Replace(k.Label)
}
