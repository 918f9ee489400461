package crosstab

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"chesslab/engine/files"
	"chesslab/stats/crosstable"
	"chesslab/tui/internal/shell"
)

type getter func(context.Context, *shell.Feed) (*crosstable.Tournament, error)

// request is what to show next.
type request struct {
	get      getter
	section  int
	options  crosstable.Options
	inSeason bool               // the season's views, if it is one
	season   *crosstable.Season // if it is at hand already
	then     func()
}

// loaded is a section that is ready to show.
type loaded struct {
	tournament *crosstable.Tournament
	season     *crosstable.Season
	analysis   *crosstable.Analysis
	contents
}

// again returns the request for what is showing, to be changed.
func (t *Tab) again() request {
	tournament := t.tournament
	return request{
		get:     func(context.Context, *shell.Feed) (*crosstable.Tournament, error) { return tournament, nil },
		section: slices.Index(tournament.Sections, t.analysis.Section), options: t.options, inSeason: t.inSeason,
	}
}

// load gets a tournament and analyses it in the background. What is showing stays until that succeeds.
func (t *Tab) load(r request) {
	t.loading.Drop()
	t.loading = shell.Load(t.env, "reading", r.work, func(result loaded) {
		t.options = r.options
		t.showSeason(result)
		t.inSeason = r.inSeason && t.season != nil
		t.show(result)
		if r.then != nil {
			r.then()
		}
	})
}

func (r request) work(ctx context.Context, feed *shell.Feed) (result loaded, err error) {
	if result.tournament, err = r.get(ctx, feed); err != nil {
		return result, err
	}
	if result.season = r.season; result.season == nil && result.tournament.Season {
		if result.season, err = crosstable.AnalyseSeason(result.tournament, r.options); err != nil {
			return result, err
		}
	}
	sections := result.tournament.Sections
	if at := min(r.section, len(sections)-1); result.season != nil {
		result.analysis = result.season.Events[at]
	} else if result.analysis, err = crosstable.Analyse(sections[at], r.options); err != nil {
		return result, err
	}
	result.contents = build(result.tournament, result.analysis, layouts)
	return result, nil
}

// showEvent shows another section of the same tournament.
func (t *Tab) showEvent(section int, then func()) {
	r := t.again()
	if r.section, r.inSeason, r.then = section, false, then; t.season != nil {
		r.season = t.season.Season
	}
	t.load(r)
}

func (t *Tab) open(get getter) {
	r := request{get: get, options: t.options, inSeason: true, then: func() {
		t.env.Notify("Opened %s as %s", t.tournament.Source, t.tournament.Format)
	}}
	r.options.Classes = nil
	t.load(r)
}

func opening(name string) getter {
	return func(ctx context.Context, feed *shell.Feed) (*crosstable.Tournament, error) {
		return crosstable.OpenAll(ctx, files.Opener{}, []string{name}, feed.Progress)
	}
}

func (t *Tab) askFile() {
	t.env.AskFile(shell.FilePrompt{
		Title: "Open a tournament", Folders: true,
		Hint: "US Chess, TRF, PGN, chess-results, WinTD, CSV or xlsx; a folder is a season",
		Open: func(name string) error {
			t.open(opening(name))
			return nil
		},
	})
}

// askEvent makes a season of what is open and another file.
func (t *Tab) askEvent() {
	tournament := t.tournament
	t.env.AskFile(shell.FilePrompt{
		Title: "Add to the season", Folders: true, Hint: fmt.Sprintf("A file or a folder, to count with %s", tournament.Source),
		Open: func(name string) error {
			t.open(func(ctx context.Context, feed *shell.Feed) (*crosstable.Tournament, error) {
				other, err := opening(name)(ctx, feed)
				if err != nil {
					return nil, err
				}
				return crosstable.Join(tournament, other)
			})
			return nil
		},
	})
}

// Paste opens a pasted crosstable, or the file that was dropped on the window.
func (t *Tab) Paste(text string) {
	if line := strings.TrimSpace(text); line == "" || line == files.Stdin {
		return
	} else if !strings.ContainsAny(line, "\r\n") {
		t.open(opening(shell.ExpandPath(line)))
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
		t.trail, t.onCard, t.player = nil, false, -1
	}
	if standings := result.tables[crosstable.StandingsView].Players; !sameSection || !slices.Contains(standings, t.chosen) {
		t.chosen = append(slices.Clip(standings), 0)[0] // a class may be empty
	}
	t.fill(result.contents)
	t.fit()
}

// fit adds the joint ratings and the simulation, each as soon as it is ready.
func (t *Tab) fit() {
	t.fitting.Drop()
	tournament, analysis := t.tournament, t.analysis
	stage := func(a *crosstable.Analysis) loaded {
		return loaded{tournament: tournament, analysis: a, contents: build(tournament, a, fittedLayouts())}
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
