// Package crosstab is the Crosstable tab: a tournament's standings and the views
// that judge its results, around the card of one selected player.
package crosstab

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"chesslab/stats/crosstable"
	"chesslab/stats/simulate"
	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/widget"
)

// Options says what the tab opens. The zero value opens the built-in sample.
type Options struct {
	Tournament  *crosstable.Tournament
	Section     *crosstable.Section // one of the tournament's; nil for the first
	Player      *int                // an index into the section's players; nil for the leader
	WholeSeason bool                // start on the season's own views, if the tournament is one
	Analysis    crosstable.Options
}

// Tab is the Crosstable tab.
type Tab struct {
	env     *shell.Env
	send    func(simulate.Record)
	options crosstable.Options

	tournament *crosstable.Tournament
	analysis   *crosstable.Analysis // nil until the first is ready
	season     *seasonPane          // nil unless the tournament is a season
	inSeason   bool                 // its views are showing, and not an event's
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
	first := request{options: t.options, inSeason: options.WholeSeason}
	if options.Section != nil {
		first.section = slices.Index(options.Tournament.Sections, options.Section)
	}
	first.get = func(context.Context, *shell.Feed) (*crosstable.Tournament, error) {
		if options.Tournament == nil {
			return crosstable.Sample(), nil
		}
		return options.Tournament, nil
	}
	first.then = func() {
		if options.Player != nil {
			t.goTo(*options.Player)
			if t.inSeason {
				t.season.follow(t.tournament.MemberAt(t.seat()))
			}
		}
	}
	t.load(first)
	return t
}

func (t *Tab) seat() crosstable.Seat {
	return crosstable.Seat{Section: t.analysis.Section, Player: t.chosen}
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
	t.sendSeats(t.card.Title, t.analysis.Standings[t.player].Games, crosstable.Seat{Section: t.analysis.Section, Player: t.player})
}

func (t *Tab) sendSeats(name string, games int, seats ...crosstable.Seat) {
	if games == 0 {
		t.env.Fail(errors.New(name + " played no game, so there is nothing to simulate"))
		return
	}
	t.send(simulate.FromPlayers(seats))
}
