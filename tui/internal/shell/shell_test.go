package shell_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/tuitest"
)

// probe is a tab that shows a text, and does what the test says on x.
type probe struct {
	*shell.Env
	text, unsaved string
	onX           func()
}

func (p *probe) Draw(c *canvas.Canvas, area canvas.Rect) { c.Text(area, p.text) }
func (p *probe) Keys() []keys.Key                        { return []keys.Key{keys.New("x", "explore", p.onX)} }
func (p *probe) Terms() []shell.Term {
	return []shell.Term{{Name: "Zugzwang", Meaning: "Any move loses."}}
}
func (p *probe) Unsaved() string   { return p.unsaved }
func (p *probe) Discard()          { p.unsaved = "" }
func (p *probe) Paste(text string) { p.text = "pasted " + text }

func start(t *testing.T) (*tuitest.App, *probe) {
	t.Helper()
	first := &probe{text: "first page"}
	return tuitest.Start(t, tuitest.Looks()[2], func(config shell.Config) *shell.Model {
		config.Pages = []shell.Page{
			{Title: "One", Open: func(env *shell.Env) shell.Tab {
				first.Env = env
				return first
			}},
			{Title: "Two", Open: func(*shell.Env) shell.Tab { return &probe{text: "second page"} }},
		}
		return shell.New(t.Context(), config)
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
		shell.Load(tab.Env, "counting", func(ctx context.Context, feed *shell.Feed) (string, error) {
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
		shell.Load(tab.Env, "old", func(context.Context, *shell.Feed) (int, error) { return 0, nil }, func(int) { t.Error("the job called back") }).Drop()
		tab.After(0, func() { t.Error("the timer called back") })()
		tab.After(50*time.Millisecond, func() { tab.text = "later" })
	}
	app.Press("x").WaitFor("later")
}

func TestErrorsAndPanicsLeaveTheViewStanding(t *testing.T) {
	app, tab := start(t)
	tab.onX = func() {
		shell.Load(tab.Env, "thinking", func(context.Context, *shell.Feed) (int, error) { panic("bad \x1b[2Jidea") }, func(int) {})
	}
	app.MayPanic = true
	app.Press("x").Settle().Shows("Error: internal error while thinking: bad idea", "first page").Press("esc").Lacks("Error")
}

func TestLettersAreTextInAPrompt(t *testing.T) {
	app, tab := start(t)
	tab.onX = func() {
		tab.Ask(shell.Prompt{Title: "Name", Submit: func(text string) error {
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
		tab.Choose("Files", []shell.Choice{{Name: "short", Detail: "1 B"}, {Name: strings.Repeat("王", 90), Detail: "2 B"}}, 0, nil)
	}
	first, _ := app.Press("x").Find("1 B")
	if second, _ := app.Find("2 B"); first != second {
		t.Errorf("the details are out of line:\n%s", app.Screen())
	}
}

func TestTheFilePromptCompletesAndDescends(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.Mkdir("my events", 0o700), os.WriteFile("my events/spring.trf", nil, 0o600), os.WriteFile("notes", nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	app, tab := start(t)
	tab.onX = func() {
		tab.AskFile(shell.FilePrompt{Folders: true, Open: func(name string) error {
			tab.text = "opened " + filepath.ToSlash(name) + "."
			return nil
		}})
	}
	app.Press("x").Shows("notes").Type("M").Lacks("notes").Press("tab", "tab", "enter").Shows("opened my events/spring.trf.")
	app.Press("x", "down", "enter").Shows("spring.trf  ").Press("enter").Shows("opened my events/.")
	app.Press("x").Paste(`'my events/spring.trf' `).Press("enter").Shows("opened my events/spring.trf.")
	app.Press("x").Paste(`'my events' `).Press("enter").Shows("spring.trf  ").Press("enter").Shows("opened my events/.")
	app.Press("x").Type(`"-"`).Press("enter").Shows("only on the command line").Press("esc")
	app.Press("x").Type(`""`).Press("enter").Shows("type a name")
}

func TestAnExportAsksBeforeOverwriting(t *testing.T) {
	t.Chdir(t.TempDir())
	app, tab := start(t)
	export := func(content string) *tuitest.App {
		tab.onX = func() {
			tab.Export(shell.Export{Name: "Notes", File: "notes.txt", Write: func(w io.Writer) error {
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
		tab.Export(shell.Export{File: "endless.txt", Write: func(w io.Writer) (err error) {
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
