package frame

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"charm.land/bubbles/v2/spinner"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"chesslab/engine/plain"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
)

// View implements tea.Model.
func (m *Model) View() tea.View {
	view := tea.View{AltScreen: true}
	if m.config.Mouse {
		view.MouseMode = tea.MouseModeCellMotion
	}
	m.mouse.regions, m.mouse.spans, m.overflow = m.mouse.regions[:0], m.mouse.spans[:0], nil
	if m.width < 1 || m.height < 1 {
		return view
	}
	head := look.Stack(m.tabBar(), m.viewStrip())
	room := m.height - look.Height(head) - 2
	lines := strings.Split(head, "\n")
	if room > 0 {
		lines = append(lines, strings.Split(m.render(m.current().shown(), room, true), "\n")...)
	}
	// A long message covers the foot of the view, so that nothing jumps.
	keys := action.Reachable(m.keys())
	status := strings.Split(m.status(keys), "\n")
	lines = append(lines[:max(len(lines)+1-len(status), 1)], status...)
	lines = lines[:min(len(lines), m.height-1)]
	view.Content = m.mouse.scan(strings.Join(lines, "\n"), image.Point{})
	if len(m.dialogs) > 0 && len(lines) > 1 {
		view.Content = m.overlay(strings.Split(view.Content, "\n"))
		keys = action.Reachable(m.keys()) // a dialog knows only now whether it scrolls
	}
	view.Content = look.Stack(view.Content, m.mouse.scan(m.footer(keys), image.Pt(0, len(lines))))
	if m.theme.ASCII {
		view.Content = plain.ASCII(view.Content)
	}
	return view
}

// render clips a view or a dialog to its room, or has it fill that.
func (m *Model) render(content Dialog, room int, fill bool) string {
	block := content.View(m.width, room)
	width, height := look.Size(block)
	if width > m.width || height > room {
		m.overflow = fmt.Errorf("%T drew %dx%d in a space of %dx%d", content, width, height, m.width, room)
		block = look.Fit(block, min(width, m.width), min(height, room))
	}
	if fill {
		block += strings.Repeat("\n", max(room-height, 0))
	}
	return block
}

// Overflow reports a view or dialog of the last frame that had to be clipped.
func (m *Model) Overflow() error { return m.overflow }

// overlay lays the dialog over all but the tab bar. The tab fades, but not under
// a prompt, whose answer may depend on it. A click outside is taken as esc.
func (m *Model) overlay(lines []string) string {
	m.mouse.spans = append(m.mouse.spans[:0], span{
		place: image.Rect(0, 0, m.width, len(lines)),
		Mouse: Mouse{Click: func(_, _ int) { action.Press(m.keys(), "esc") }},
	})
	box := m.render(m.focus(), len(lines)-1, false)
	width, height := look.Size(box)
	at := image.Pt((m.width-width)/2, 1+(len(lines)-1-height)/2)
	if p, ok := m.focus().(*prompt); ok && !p.centred {
		at.Y = len(lines) - height
	} else if _, previews := m.focus().(Previewer); !previews {
		for i := 1; i < len(lines); i++ {
			lines[i] = m.theme.Faded(lines[i])
		}
	}
	box = look.Fit(box, width, height)
	if at.Y > 1 && at.Y+height < len(lines) { // a margin keeps its border apart from the tab's
		box, at.Y = look.Fit("\n"+box, width, height+2), at.Y-1
	}
	box = m.mouse.scan(m.current().Click(box, func() {}), at)
	for i, line := range strings.Split(box, "\n") {
		under := &lines[at.Y+i]
		left := look.Line(ansi.Truncate(*under, max(at.X-1, 0), ""), at.X)
		right := ansi.TruncateLeft(*under, at.X+width+1, "")
		*under = ansi.Truncate(left+ansi.ResetStyle+line+" "+right, m.width, "")
	}
	return strings.Join(lines, "\n")
}

func (m *Model) tabBar() string {
	th, needed := &m.theme, 0
	for _, e := range m.envs {
		needed += len(e.page.Title) + len("[1 ]*")
	}
	var bar, right string
	for i, e := range m.envs {
		number, title := strconv.Itoa(i+1), " "+e.page.Title
		if needed > m.width && i != m.shown {
			title = ""
		}
		label := " " + th.PaintAccent(number) + title + " "
		if i == m.shown {
			label = th.Chosen(number+title, th.Active)
		}
		bar += e.Click(label, func() { m.Show(i) }) + m.workMark(e)
	}
	for _, k := range []action.Key{m.openKey(), m.settingsKey()} {
		if k.Enabled() {
			right += " " + m.hint(k) + " "
		}
	}
	if look.Width(bar+right) > m.width {
		right = ""
	}
	return look.Line(bar, m.width-look.Width(right)) + right
}

// workMark is a spinner while a tab works, and then a mark until the result has been seen.
func (m *Model) workMark(e *Env) string {
	switch th := &m.theme; {
	case e.slowJob() != nil:
		return m.spinner()
	case e.news && e.notice.failed:
		return th.Tone(report.Bad).Render("!")
	case e.news:
		return th.Tone(report.Good).Render(th.Glyph("✓", "*"))
	}
	return " "
}

// spinner takes its frame from the jobs' clock, and so needs no timer of its own.
func (m *Model) spinner() string {
	frames := spinner.MiniDot.Frames
	if m.theme.ASCII {
		frames = spinner.Line.Frames
	}
	return m.theme.Tone(report.Warn).Render(frames[m.ticks%len(frames)])
}

// viewStrip names the tab's views. Where it is too long, it starts late enough to show the current one.
func (m *Model) viewStrip() string {
	e, th := m.current(), &m.theme
	views := e.tab.Views()
	captioner, captioned := e.tab.(Captioner)
	if len(views) < 2 && !captioned {
		return ""
	}
	strip := " " + th.PaintAccent("v")
	for i, view := range views {
		label := th.Toned(report.Muted, " "+view.Title()+" ")
		if i == e.CurrentView() {
			if label = th.Chosen(view.Title(), th.Selected); look.Width(strip+label) >= m.width {
				strip = th.Muted.Render("…")
			}
		}
		if i == 0 {
			strip += " "
		}
		strip += e.Click(label, func() { e.SetView(i) })
	}
	if len(views) < 2 {
		strip = ""
	}
	if room := m.width - look.Width(strip) - 3; captioned && room >= 8 {
		return look.Spread(strip, th.Muted.Render(ansi.Truncate(plain.Line(captioner.Caption()), room, "…")+" "), m.width)
	}
	return look.Line(strip, m.width)
}

// noticeRows is the most that a notice may cover.
const noticeRows = 6

func (m *Model) status(keys []action.Key) string {
	e, th := m.current(), &m.theme
	if e.notice.text != "" {
		text := th.Remark(report.Good, e.notice.text, m.width)
		if e.notice.failed {
			text = look.Beside("", 1, th.Problem(e.notice.text, m.width-2))
		}
		return look.Fit(text, m.width, min(look.Height(text), noticeRows))
	}
	job := e.slowJob()
	if job == nil {
		return ""
	}
	progress := job.Progress()
	text, right := " "+m.spinner()+" "+plain.Line(progress.String()), ""
	if at := slices.IndexFunc(keys, func(k action.Key) bool { return k.Help().Desc == "cancel" }); at >= 0 {
		right = "  " + m.hint(keys[at]) + " "
	}
	if fraction, known := progress.Fraction(); known {
		if room := m.width - look.Width(text+right) - 2; room >= 6 {
			right = th.Bar(fraction, min(room, m.width/4)) + right
		}
	}
	return look.Spread(text, right, m.width)
}

// footer lists as many keys as fit, and always the palette, help and quit.
func (m *Model) footer(keys []action.Key) string {
	var left, right string
	keys = slices.DeleteFunc(keys, func(k action.Key) bool { return k.Quiet })
	for len(keys) > 0 && len(m.dialogs) == 0 && slices.Contains([]string{paletteHelp, "help", "quit"}, keys[len(keys)-1].Help().Desc) {
		keys, right = keys[:len(keys)-1], " "+m.hint(keys[len(keys)-1])+" "+right
	}
	room := m.width - look.Width(right)
	for _, k := range keys {
		hint := " " + m.hint(k) + " "
		if room -= look.Width(hint); room < 0 {
			break
		}
		left += hint
	}
	return look.Line(left+strings.Repeat(" ", max(m.width-look.Width(left+right), 0))+right, m.width)
}

// hint shows a key, which a click presses.
func (m *Model) hint(k action.Key) string {
	label, name := m.keyLabel(k), k.Keys()[len(k.Keys())-1]
	if ways := k.Ways(); len(ways) > 0 {
		name = ways[len(ways)-1]
	}
	return m.current().Click(m.theme.PaintAccent(label)+" "+m.theme.Toned(report.Muted, k.Help().Desc), func() { k.Do(name) })
}

var (
	arrowLetters = strings.NewReplacer("↑", "k", "↓", "j", "←", "h", "→", "l")
	arrowWords   = strings.NewReplacer("↑", "up", "↓", "down", "←", "left", "→", "right")
)

// keyLabel gives arrows under --ascii as their letters, where those work too.
func (m *Model) keyLabel(k action.Key) string {
	switch label := k.Help().Key; {
	case !m.theme.ASCII:
		return label
	case slices.Contains(k.Keys(), "j") || slices.Contains(k.Keys(), "l"):
		return arrowLetters.Replace(label)
	default:
		return arrowWords.Replace(label)
	}
}
