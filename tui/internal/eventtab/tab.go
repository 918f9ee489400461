// Package eventtab is the Crosstable tab: the standings of an event or a season, and
// the views that judge its results, around the card of one selected player.
package eventtab

import (
	"cmp"
	"context"
	"slices"

	"chesslab/stats/crosstable"
	"chesslab/stats/simulate"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/frame"
	eventreport "chesslab/tui/report/crosstable"
)

// Options says what the tab opens. The zero value opens the built-in sample.
type Options struct {
	Tournament  *crosstable.Tournament
	Files       []string            // that it was read from, for the list of recent ones
	Section     *crosstable.Section // one of the tournament's; nil for the first
	Player      *int                // an index into the section's players; nil for the leader
	WholeSeason bool                // start on the season's own views, if the tournament is one
	Analysis    crosstable.Options
	Names       string // the file that keeps which names are one person, or "" to keep none
}

// Tab is the Crosstable tab.
type Tab struct {
	env     *frame.Env
	send    func(simulate.Record)
	options crosstable.Options
	names   string

	tournament *crosstable.Tournament // nil until the first is ready
	event      eventreport.Event
	season     *eventreport.Season // nil unless the tournament is one

	players, members *field // of the event, and of the season
	field            *field // the one of them that is showing
	problems         *listing

	hideCard bool
	zoomed   bool // a chart takes its table's place

	loading, fitting *frame.Job
}

// New returns the tab. Send takes a player's record to the Simulation tab.
func New(env *frame.Env, options Options, send func(simulate.Record)) *Tab {
	t := &Tab{env: env, send: send, options: options.Analysis, names: options.Names}
	t.options.Threads = env.Threads
	if options.Tournament == nil {
		t.options.Seed = cmp.Or(t.options.Seed, 1) // as the command does
	}
	t.players, t.members, t.problems = t.eventField(), t.seasonField(), t.problemsListing()
	t.field = t.players
	for _, name := range options.Files {
		env.Remember(name)
	}

	first := request{options: t.options, inSeason: options.WholeSeason}
	if options.Section != nil {
		first.section = slices.Index(options.Tournament.Sections, options.Section)
	}
	first.get = func(context.Context, *frame.Feed) (*crosstable.Tournament, error) {
		if options.Tournament == nil {
			return crosstable.Sample(), nil
		}
		return options.Tournament, nil
	}
	first.then = func() {
		switch {
		case options.Player == nil:
		case t.inSeason():
			t.goTo(t.tournament.MemberAt(crosstable.Seat{Section: t.event.Section, Player: *options.Player}))
		default:
			t.goTo(*options.Player)
		}
	}
	t.load(first)
	return t
}

func (t *Tab) inSeason() bool { return t.field == t.members }

// Views implements [frame.Tab].
func (t *Tab) Views() []frame.View {
	if t.tournament == nil {
		return []frame.View{waiting{t}}
	}
	var views []frame.View
	for _, l := range append(slices.Clip(t.field.listings), t.problems) {
		if len(l.offered()) > 0 {
			views = append(views, l)
		}
	}
	return views
}

func (t *Tab) view() frame.View { return t.Views()[t.env.CurrentView()] }

// showView brings up a view, or the first if that one is no longer there.
func (t *Tab) showView(view frame.View) { t.env.SetView(max(0, slices.Index(t.Views(), view))) }

// Caption names what is open.
func (t *Tab) Caption() string {
	if t.tournament == nil {
		return ""
	}
	return t.summary().Name()
}

func (t *Tab) summary() eventreport.Summary {
	if t.inSeason() {
		return t.season.Summary()
	}
	return eventreport.Summary{Tournament: t.tournament, Events: []eventreport.Event{t.event}}
}

// Keys implements [frame.Tab].
func (t *Tab) Keys() []action.Key {
	if t.tournament == nil {
		return nil
	}
	who := action.New("m", "who is who", t.chooseDoubt).Doc("settle names that may be one person")
	if len(t.tournament.Choices.Doubts) == 0 {
		who = who.Quietly()
	}
	section := "section"
	if t.season != nil {
		section = "event"
	}
	return []action.Key{
		who,
		action.New("n", section, t.chooseSection).When(len(t.tournament.Sections) > 1).Doc("choose a section, or an event of a season"),
		action.New("C", "class", t.chooseClass).Doc("show one class of players"),
		action.Export(t.export).Doc("export the table, the chart, every figure or a report"),
		action.New(",", "options", t.openOptions).Doc("options of the analysis, and other ways to read the file"),
		action.New("t", "tie-break order", t.askTieBreaks).Doc("choose the tie-break order"),
		action.New("+", "add an event", t.askEvent).Doc("add a file or a folder, to make a season"),
		action.New("r", "resume", t.fit).When(!t.inSeason() && t.event.Luck == nil && !t.fitting.Running()).Doc("resume a fit or simulation that was cancelled"),
	}
}

// waiting is the only view until a tournament has been read.
type waiting struct{ tab *Tab }

func (waiting) Title() string { return "Standings" }

func (waiting) Keys() []action.Key { return nil }

func (w waiting) View(width, height int) string {
	if w.tab.loading.Running() {
		return w.tab.env.Theme.Placeholder("Reading the tournament…", width, height)
	}
	return w.tab.env.Theme.Placeholder("Press o to open a tournament.", width, height)
}
