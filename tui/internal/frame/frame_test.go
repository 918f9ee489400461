package frame_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"charm.land/lipgloss/v2"

	"chesslab/tui/internal/action"
	"chesslab/tui/internal/apptest"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
)

// probe is a tab that shows a text, and does what the test says on x.
type probe struct {
	*frame.Env
	text, unsaved string
	onX           func()
	draw          func() string
}

func (p *probe) Views() []frame.View { return []frame.View{p} }
func (p *probe) Title() string       { return "Probe" }
func (p *probe) View(_, _ int) string {
	if p.draw != nil {
		return p.draw()
	}
	return p.text
}

func (p *probe) Keys() []action.Key { return []action.Key{action.New("x", "explore", p.onX)} }
func (p *probe) Terms() []frame.Term {
	return []frame.Term{{Name: "Zugzwang", Meaning: "Any move loses."}}
}
func (p *probe) Unsaved() string { return p.unsaved }
func (p *probe) Discard()        { p.unsaved = "" }
func (p *probe) Opens() frame.FilePrompt {
	return frame.FilePrompt{Open: func(string) error { return nil }, Read: func(text string) error {
		p.text = "pasted " + text
		return nil
	}}
}

func start(t *testing.T) (*apptest.App, *probe) {
	t.Helper()
	first := &probe{text: "first page"}
	return apptest.Start(t, apptest.Looks()[2], func(config frame.Config) *frame.Model {
		config.Pages = []frame.Page{
			{Title: "One", Open: func(env *frame.Env) frame.Tab {
				first.Env = env
				return first
			}},
			{Title: "Two", Open: func(*frame.Env) frame.Tab { return &probe{text: "second page"} }},
		}
		return frame.New(t.Context(), config)
	}), first
}

func TestTabsFooterAndHelp(t *testing.T) {
	app, _ := start(t)
	app.Shows("[1 One]", "first page", "x explore", "q quit").Press("2").Shows("[2 Two]", "second page").ClickOn("One").Shows("first page")
	app.ClickOn("? help").Shows("Help: One", "Any move loses.", "switch tab").Press("q").Lacks("Zugzwang")
	if app.Paste("q2").Shows("pasted q2"); app.Quit {
		t.Error("quit on closing the help, or on pasted text")
	}
}

func TestQuitAsksBeforeLosingWork(t *testing.T) {
	app, tab := start(t)
	tab.unsaved = "The study is not saved."
	app.Press("2", "q").Shows("The study is not saved.").ClickOn("n no").Lacks("Quit anyway?")
	app.Press("q", "y").WaitUntil("the app to quit", func() bool { return app.Quit })
}

func TestCtrlCAsksOnce(t *testing.T) {
	app, tab := start(t)
	tab.unsaved = "The study is not saved."
	app.Press("?", "ctrl+c").Shows("Quit anyway?").Press("ctrl+c").WaitUntil("the app to quit", func() bool { return app.Quit })
}

func TestAJobShowsProgressGoesOnOutOfViewAndCanBeCancelled(t *testing.T) {
	app, tab := start(t)
	finish := make(chan struct{})
	tab.onX = func() {
		frame.Load(tab.Env, "counting", func(ctx context.Context, feed *frame.Feed) (string, error) {
			feed.Progress(report.Progress{Done: 3, Total: 12, Unit: "sheep"})
			feed.Show(func() { tab.text = "halfway" })
			select {
			case <-finish:
				return "all counted", nil
			case <-ctx.Done():
				return "", ctx.Err()
			}
		}, func(text string) { tab.text = text })
	}
	app.Press("x").WaitFor("counting  3 / 12 sheep").WaitFor("halfway").Shows("s left", "esc cancel")
	app.Press("esc").Settle().Shows("Stopped counting", "halfway")
	app.Press("x", "2", "esc")
	close(finish)
	app.Settle().Shows("One ✓").Press("1").Shows("all counted").Lacks("✓")
}

func TestADroppedJobOrStoppedTimerNeverCallsBack(t *testing.T) {
	app, tab := start(t)
	tab.onX = func() {
		frame.Load(tab.Env, "old", func(context.Context, *frame.Feed) (int, error) { return 0, nil }, func(int) { t.Error("the job called back") }).Drop()
		tab.After(0, func() { t.Error("the timer called back") })()
		tab.After(50*time.Millisecond, func() { tab.text = "later" })
	}
	app.Press("x").WaitFor("later")
}

func TestErrorsAndPanicsLeaveTheViewStanding(t *testing.T) {
	app, tab := start(t)
	tab.onX = func() {
		frame.Load(tab.Env, "thinking", func(context.Context, *frame.Feed) (int, error) { panic("bad \x1b[2Jidea") }, func(int) {})
	}
	app.MayPanic = true
	app.Press("x").Settle().Shows("Error: internal error while thinking: bad idea", "first page").Press("esc").Lacks("Error")
}

func TestLettersAreTextInAPrompt(t *testing.T) {
	app, tab := start(t)
	tab.onX = func() {
		tab.Ask(frame.Prompt{Title: "Name", Submit: func(text string) error {
			if len(text) < 4 {
				return errors.New("too short")
			}
			tab.text = "got " + text
			return nil
		}})
	}
	app.Type("xq2?").Press("enter").Shows("too short", "> q2?").Press("left").Paste("王\n").Press("enter").Shows("got q2王 ?")
}

func TestALongNameGivesWayToItsDetail(t *testing.T) {
	app, tab := start(t)
	tab.onX = func() {
		tab.Choose("Files", 0, []frame.Choice{{Name: "short", Detail: "1 B"}, {Name: strings.Repeat("王", 90), Detail: "2 B"}}...)
	}
	first, _ := app.Press("x").Find("1 B")
	if second, _ := app.Find("2 B"); first != second {
		t.Errorf("the details are out of line:\n%s", app.Screen())
	}
}

func TestALongMenuIsPagedByKeysAndMouse(t *testing.T) {
	app, tab := start(t)
	var names []string
	for i := range 100 {
		names = append(names, fmt.Sprintf("item %02d\x1b[2J", i))
	}
	tab.onX = func() {
		tab.Choose("Items", 50, frame.Choices(names, func(i int) { tab.text = fmt.Sprint("took ", i) })...)
	}
	app.Resize(80, 24).Press("x").Shows("▸ item 50", "more ↓").Press("k", "enter").Shows("took 49")
	app.Press("x", "end").Shows("▸ item 99").Lacks("more ↓").Press("g", "pgdown").Shows("▸ item 20").Wheel(40, 10, true).Shows("▸ item 21")
	app.ClickOn("item 25").Shows("took 25")
}

func TestTheFilePromptCompletesAndDescends(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.Mkdir("my events", 0o700), os.WriteFile("my events/spring.trf", nil, 0o600), os.WriteFile("notes", nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	app, tab := start(t)
	tab.onX = func() {
		tab.AskFile(frame.FilePrompt{Folders: true, Open: func(name string) error {
			tab.text = "opened " + filepath.ToSlash(name) + "."
			return nil
		}})
	}
	app.Press("x").Shows("notes").Type("M").Lacks("notes").Press("tab", "tab", "enter").Shows("opened my events/spring.trf.")
	app.Press("x").Shows("my events/spring.trf  recent").Press("down", "down", "enter").Shows("spring.trf  ").Press("enter").Shows("opened my events/.")
	app.Press("x").Paste(`'my events/spring.trf' `).Press("enter").Shows("opened my events/spring.trf.")
	app.Press("x").Paste(`'my events' `).Press("enter").Shows("spring.trf  ").Press("enter").Shows("opened my events/.")
	app.Press("x").Type("NO").Press("enter").Shows("opened notes.")
	app.Press("x").Type("my").Press("enter").Shows("> my events/").Type("s").Press("enter").Shows("opened my events/spring.trf.")
	app.Press("x").Type(`"-"`).Press("enter").Shows("only on the command line").Press("esc")
	app.Press("x").Type(`""`).Press("enter").Shows("type a name")
}

func TestAnExportAsksBeforeOverwriting(t *testing.T) {
	t.Chdir(t.TempDir())
	app, tab := start(t)
	export := func(content string) *apptest.App {
		tab.onX = func() {
			tab.Export(frame.Export{Name: "Notes", File: "notes.txt", Write: func(w io.Writer) error {
				_, err := io.WriteString(w, content)
				return err
			}})
		}
		return app.Press("x")
	}
	holds := func(want string) {
		t.Helper()
		if got, err := os.ReadFile("notes.txt"); string(got) != want {
			t.Errorf("the file holds %q, %v; want %q", got, err, want)
		}
	}
	export("first").Press("enter").WaitFor("Saved notes.txt")
	export("second").Press("enter").Shows("Overwrite it?").Press("enter", "n").Settle()
	holds("first")
	export("third").Press("ctrl+u").Type("notes").Press("enter", "y").Settle()
	holds("third")
	export("").Press("home").Type("nowhere/").Press("enter").Shows("there is no folder nowhere")
}

func TestACancelledExportLeavesNoFile(t *testing.T) {
	t.Chdir(t.TempDir())
	app, tab := start(t)
	tab.onX = func() {
		tab.Export(frame.Export{File: "endless.txt", Write: func(w io.Writer) (err error) {
			for ; err == nil; time.Sleep(time.Millisecond) {
				_, err = io.WriteString(w, "more")
			}
			return err
		}})
	}
	app.Press("x", "enter").WaitFor("B/s").Press("esc").Settle().Shows("Stopped saving")
	if entries, err := os.ReadDir("."); err != nil || len(entries) > 0 {
		t.Errorf("left %v, %v", entries, err)
	}
}

func TestRegionsFollowTheirTextThroughLayout(t *testing.T) {
	app, tab := start(t)
	var events []string
	log := func(what string) func(x, y int) {
		return func(x, y int) { events = append(events, fmt.Sprint(what, " ", x, y)) }
	}
	tab.draw = func() string {
		inner := tab.Region("inner", frame.Mouse{Click: log("inner")})
		outer := tab.Region("outer top\n王 "+inner+" is cut here", frame.Mouse{
			Click: log("click"), Drag: log("drag"), Drop: log("drop"), Wheel: func(step int) { log("wheel")(0, step) },
		})
		outer = lipgloss.NewStyle().Padding(1, 2).Border(lipgloss.NormalBorder()).Underline(true).Render(look.Fit(outer, 12, 2))
		return lipgloss.JoinHorizontal(lipgloss.Center, "left ", outer, " right")
	}
	x, y := app.Resize(80, 24).Find("inner")
	app.Click(x+1, y).Wheel(x, y, true).Drag(x-1, y, x+30, y+5).ClickOn("left").ClickOn("right").Click(x+9, y)
	if want := []string{"inner 1 0", "wheel 0 1", "click 2 1", "drag 33 6", "drop 33 6"}; !slices.Equal(events, want) {
		t.Errorf("got %q, want %q:\n%s", events, want, app.Screen())
	}
}

func TestThePaletteFindsAnActionByName(t *testing.T) {
	app, tab := start(t)
	tab.onX = func() { tab.text = "explored" }
	app.Press(":").Shows("Find an action", "tab: Two").Type("PLOR").Lacks("tab: Two").Press("enter").Shows("explored").Lacks("Find an")
	app.Press("ctrl+p").Type("nothing like it").Press("enter").Shows("Find an action").Press("ctrl+u").ClickOn("tab: Two").Shows("second page")
	app.Press(":").Click(0, 0).Lacks("Find an action").Shows("second page")
}
