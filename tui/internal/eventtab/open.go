package eventtab

import (
	"context"
	"slices"
	"strings"

	"chesslab/engine/files"
	"chesslab/stats/crosstable"
	"chesslab/tui/internal/frame"
	"chesslab/tui/report"
	eventreport "chesslab/tui/report/crosstable"
)

// open starts to read another tournament. Its errors come later, from the job.
func (t *Tab) open(get tournamentLoader) error {
	r := request{get: get, options: t.options, inSeason: true, then: func() {
		t.showView(nil)
		t.env.Notify("%s", eventreport.ReadAs(t.tournament))
	}}
	r.options.Classes = nil
	t.load(r)
	return nil
}

func opening(name string) tournamentLoader {
	return func(ctx context.Context, feed *frame.Feed) (*crosstable.Tournament, error) {
		return crosstable.OpenAll(ctx, files.Opener{}, []string{name}, eventreport.Progress(feed.Progress))
	}
}

// Opens implements [frame.Opener]. Pasted text is a crosstable.
func (t *Tab) Opens() frame.FilePrompt {
	return frame.FilePrompt{
		Title: "Open a tournament", Folders: true, Hint: "US Chess, TRF, PGN, chess-results, WinTD, CSV or xlsx; a folder is a season",
		Open: func(name string) error { return t.open(opening(name)) },
		Read: func(text string) error {
			return t.open(func(context.Context, *frame.Feed) (*crosstable.Tournament, error) {
				return crosstable.Read(strings.NewReader(text), "the pasted text")
			})
		},
	}
}

// askEvent makes a season of what is open and another file.
func (t *Tab) askEvent() {
	tournament := t.tournament
	t.env.AskFile(frame.FilePrompt{
		Title: "Add to the season", Folders: true, Hint: "A file or a folder, to count with " + tournament.Source,
		Open: func(name string) error {
			return t.open(func(ctx context.Context, feed *frame.Feed) (*crosstable.Tournament, error) {
				other, err := opening(name)(ctx, feed)
				if err != nil {
					return nil, err
				}
				return crosstable.Join(tournament, other)
			})
		},
	})
}

func (t *Tab) chooseSection() {
	tournament, title := t.tournament, "Section"
	var choices []frame.Choice
	offer := func(name string, players int, show func()) {
		choices = append(choices, frame.Choice{Name: name, Detail: report.Counted(players, "player"), Do: func() {
			if t.tournament == tournament { // or another file has finished loading under the menu
				show()
			}
		}})
	}
	for i, s := range tournament.Sections {
		offer(tournament.SectionName(s), len(s.Players), func() { t.showEvent(i, nil) })
	}
	if t.season != nil {
		title = "Event"
		offer("The whole season", len(tournament.Members), t.showSeason)
	}
	t.env.Choose(title, slices.Index(tournament.Sections, t.event.Section), choices...)
}
