// Package crosstab is the Crosstable tab: a tournament's standings and the views
// that judge its results, around the card of one selected player.
package crosstab

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"chesslab/engine/files"
	"chesslab/stats/crosstable"
	"chesslab/stats/simulate"
	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/widget"
)

// Options says what the tab opens. The zero value opens the built-in sample.
type Options struct {
	Tournament *crosstable.Tournament
	Section    *crosstable.Section // one of the tournament's; nil for the first
	Player     *int                // an index into the section's players; nil for the leader
	Analysis   crosstable.Options
}

// Tab is the Crosstable tab.
type Tab struct {
	env     *shell.Env
	send    func(simulate.Record)
	options crosstable.Options

	tournament *crosstable.Tournament
	analysis   *crosstable.Analysis // nil until the first is ready
	views      []*view
	strip      widget.Views

	player   int   // on the card
	chosen   int   // the last one that the user went to; it carries over from view to view
	trail    []hop // the jumps that esc undoes
	card     card
	onCard   bool // the card's games have the focus
	hideCard bool
	zoomed   bool // a view's chart takes its table's place

	loading, fitting *shell.Job
}

// hop is where a jump to an opponent started.
type hop struct{ player, game int }

// New returns the tab. Send takes a player's record to the Simulation tab.
func New(env *shell.Env, options Options, send func(simulate.Record)) *Tab {
	t := &Tab{env: env, send: send, options: options.Analysis}
	t.options.Threads = env.Threads
	if options.Tournament == nil {
		t.options.Seed = cmp.Or(t.options.Seed, 1) // as the command does
	}
	t.strip.Changed = t.enterView
	t.card.games = widget.Table{Frozen: 3, Clicked: func() { t.onCard = true }, Opened: func(int) { t.jump() }}
	section := 0
	if options.Section != nil {
		section = slices.Index(options.Tournament.Sections, options.Section)
	}
	t.load(section, t.options, func(context.Context, *shell.Feed) (*crosstable.Tournament, error) {
		if options.Tournament == nil {
			return crosstable.Sample(), nil
		}
		return options.Tournament, nil
	}, func() {
		if options.Player != nil {
			t.goTo(*options.Player)
		}
	})
	return t
}

// loaded is a section that is ready to show.
type loaded struct {
	tournament *crosstable.Tournament
	analysis   *crosstable.Analysis
	contents
}

// load gets a tournament and analyses a section of it in the background. What is
// showing stays until that succeeds.
func (t *Tab) load(section int, options crosstable.Options,
	get func(context.Context, *shell.Feed) (*crosstable.Tournament, error), then func(),
) {
	t.loading.Drop()
	t.loading = shell.Load(t.env, "reading", func(ctx context.Context, feed *shell.Feed) (loaded, error) {
		tournament, err := get(ctx, feed)
		if err != nil {
			return loaded{}, err
		}
		analysis, err := crosstable.Analyse(tournament.Sections[min(section, len(tournament.Sections)-1)], options)
		if err != nil {
			return loaded{}, err
		}
		return loaded{tournament, analysis, build(tournament, analysis, layouts)}, nil
	}, func(result loaded) {
		t.options = options
		t.show(result)
		if then != nil {
			then()
		}
	})
}

// reanalyse shows another section of the same tournament, or the same under other options.
func (t *Tab) reanalyse(section *crosstable.Section, options crosstable.Options) {
	tournament := t.tournament
	t.load(slices.Index(tournament.Sections, section), options, func(context.Context, *shell.Feed) (*crosstable.Tournament, error) { return tournament, nil }, nil)
}

func (t *Tab) open(get func(context.Context, *shell.Feed) (*crosstable.Tournament, error)) {
	t.load(0, t.options, get, func() {
		t.env.Notify("Opened %s as %s", t.tournament.Source, t.tournament.Format)
	})
}

func (t *Tab) askFile() {
	t.env.AskFile(shell.FilePrompt{
		Title: "Open a tournament",
		Hint:  "A file or URL: US Chess, TRF, PGN, chess-results, WinTD, CSV or xlsx",
		Open: func(name string) error {
			t.openFile(name)
			return nil
		},
	})
}

func (t *Tab) openFile(name string) {
	t.open(func(ctx context.Context, feed *shell.Feed) (*crosstable.Tournament, error) {
		return crosstable.Open(ctx, files.Opener{}, name, feed.Progress)
	})
}

// Paste opens a pasted crosstable, or the file that was dropped on the window.
func (t *Tab) Paste(text string) {
	if line := strings.TrimSpace(text); line == "" || line == files.Stdin {
		return
	} else if !strings.ContainsAny(line, "\r\n") {
		t.openFile(shell.ExpandPath(line))
		return
	}
	t.open(func(context.Context, *shell.Feed) (*crosstable.Tournament, error) {
		return crosstable.Read(strings.NewReader(text), "the pasted text")
	})
}

func (t *Tab) show(result loaded) {
	sameSection := t.analysis != nil && t.analysis.Section == result.analysis.Section
	sameFile := t.tournament == result.tournament
	t.tournament, t.analysis = result.tournament, result.analysis
	if !sameSection {
		current := ""
		if sameFile {
			current = t.view().name
		}
		t.makeViews()
		t.strip.Current = max(0, slices.Index(t.strip.Names, current))
		t.chosen, t.trail, t.onCard = result.tables[crosstable.StandingsView].Players[0], nil, false
		t.player = -1
	}
	t.fill(result.contents)
	t.fit()
}

// fit adds the joint ratings and the simulation, each as soon as it is ready.
func (t *Tab) fit() {
	t.fitting.Drop()
	tournament, analysis := t.tournament, t.analysis
	stage := func(a *crosstable.Analysis) loaded {
		return loaded{tournament, a, build(tournament, a, fittedLayouts())}
	}
	use := func(result loaded) {
		t.analysis = result.analysis
		t.fill(result.contents)
	}
	t.fitting = shell.Load(t.env, "fitting ratings", func(ctx context.Context, feed *shell.Feed) (loaded, error) {
		fitted, err := analysis.WithJoint(ctx, feed.Progress)
		if err != nil {
			return loaded{}, err
		}
		first := stage(fitted)
		feed.Show(func() { use(first) })
		if fitted, err = fitted.WithLuck(ctx, feed.Progress); err != nil {
			return loaded{}, err
		}
		return stage(fitted), nil
	}, use)
}

// selectPlayer puts a player on the card and marks them in the chart.
func (t *Tab) selectPlayer(player int) {
	other := player != t.player
	t.player = player
	t.card.set(t.analysis.Card(player))
	if other {
		t.card.games.Reset()
	}
	t.view().marked = t.view().chart.Marked(player)
}

// goTo selects a player by the user's choice, and moves the cursor to them.
func (t *Tab) goTo(player int) {
	t.chosen = player
	t.selectPlayer(player)
	t.view().list().follow(player)
}

func (t *Tab) enterView() {
	v := t.view()
	v.refresh()
	if !v.ranking {
		v.list().follow(t.chosen)
	}
	t.focusList(v.focus)
}

// showCursor selects the player under the cursor, without forgetting the user's choice.
func (t *Tab) showCursor() {
	player, ok := t.view().list().player()
	if !ok {
		player = t.chosen
	}
	t.selectPlayer(player)
}

// jump goes to the opponent of the game under the card's cursor.
func (t *Tab) jump() {
	game, ok := t.card.games.Selected()
	if !ok || t.card.Games.Players[game] == crosstable.NoOpponent {
		return
	}
	from, round := t.player, t.analysis.Section.Players[t.player].Games[game].Round
	t.trail = append(t.trail, hop{from, game})
	t.goTo(t.card.Games.Players[game])
	t.card.games.Select(max(0, slices.IndexFunc(t.analysis.Section.Players[t.player].Games, func(g crosstable.Game) bool {
		return g.Opponent == from && g.Round == round
	})))
}

func (t *Tab) back() {
	if len(t.trail) == 0 {
		t.focusList(t.view().focus)
		return
	}
	last := t.trail[len(t.trail)-1]
	t.trail = t.trail[:len(t.trail)-1]
	t.goTo(last.player)
	t.card.games.Select(last.game)
}

func (t *Tab) sendToSimulation() {
	if t.analysis.Standings[t.player].Games == 0 {
		t.env.Fail(errors.New(t.card.Title + " played no game, so there is nothing to simulate"))
		return
	}
	t.send(simulate.FromPlayers([]crosstable.Seat{{Section: t.analysis.Section, Player: t.player}}))
}
