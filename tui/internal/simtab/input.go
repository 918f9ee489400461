package simtab

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"chesslab/engine/files"
	"chesslab/engine/plain"
	"chesslab/stats/crosstable"
	"chesslab/stats/elo"
	"chesslab/stats/report"
	"chesslab/stats/simulate"
	"chesslab/tui/internal/shell"
	"chesslab/tui/report/simulation"
)

func (t *Tab) askFile() {
	t.env.AskFile(shell.FilePrompt{
		Title: "Open games", Hint: "A CSV or xlsx with the opponents' ratings, or any tournament file. A URL works too.",
		Open: func(name string) error {
			t.loading.Drop()
			t.loading = shell.Load(t.env, "reading", func(ctx context.Context, feed *shell.Feed) (*simulate.File, error) {
				return simulate.Open(ctx, files.Opener{}, name, simulation.Progress(feed.Progress, "reading", "bytes"))
			}, t.askRatings)
			return nil
		},
	})
}

// askRatings asks which column to take, where a file has several, and goes on to its players.
func (t *Tab) askRatings(file *simulate.File) {
	columns := file.RatingChoices()
	if len(columns) < 2 {
		t.env.Fail(t.choose(file, nil))
		return
	}
	choices := make([]shell.Choice, len(columns))
	for i, column := range columns {
		choices[i].Name = plain.Line(column)
	}
	t.env.Choose("The opponents' ratings are under", choices, 0, func(i int) {
		file, err := file.With(crosstable.Reading{Ratings: columns[i]})
		if err == nil {
			err = t.choose(file, nil)
		}
		t.env.Fail(err)
	})
}

// choose shows some players of a file, or asks for what is missing.
func (t *Tab) choose(file *simulate.File, players []string) error {
	record, err := file.Record(players...)
	switch {
	case errors.Is(err, simulate.ErrNoPlayer):
		t.askPlayers(file)
		return nil
	case err != nil:
		return err
	}
	return t.complete(record, file)
}

// complete shows a record, once it has a score.
func (t *Tab) complete(record simulate.Record, file *simulate.File) error {
	err := t.showRecord(record, file)
	if errors.Is(err, simulate.ErrNoScore) {
		t.askScore(record, file)
		return nil
	}
	return err
}

func (t *Tab) askPlayers(file *simulate.File) {
	everyone := file.Players()
	t.env.Ask(shell.Prompt{
		Title: "Whose result?", Hint: "A name or number. Join several with + to rate them as a group.",
		Submit: func(text string) error {
			var players []string
			for player := range strings.SplitSeq(text, "+") {
				if player = strings.TrimSpace(player); player != "" {
					players = append(players, player)
				}
			}
			return t.choose(file, players)
		},
		Suggest: func(text string) (choices []shell.Choice) {
			const most = 200
			cut := strings.LastIndexByte(text, '+') + 1
			words := strings.Fields(strings.ToLower(text[cut:]))
			for _, player := range everyone {
				known := strings.ToLower(player.Query + " " + player.Name + " " + plain.ASCII(player.Name))
				if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(known, word) }) {
					continue
				}
				if choices = append(choices, shell.Choice{Name: text[:cut] + player.Query, Detail: player.Name}); len(choices) == most {
					break
				}
			}
			return choices
		},
	})
}

func (t *Tab) askOpponents() {
	t.env.Ask(shell.Prompt{
		Title: "Opponents", Hint: "One rating a game. Mark the results as in +1850 =1920 -2010, or give the score next.",
		Submit: t.showTyped,
	})
}

func (t *Tab) showTyped(text string) error {
	record, err := simulate.ParseOpponents(text)
	if err != nil {
		return err
	}
	record.Name = "Typed opponents"
	return t.complete(record, nil)
}

// Paste takes a list of opponents.
func (t *Tab) Paste(text string) { t.env.Fail(t.showTyped(text)) }

func (t *Tab) askScore(record simulate.Record, file *simulate.File) {
	text := ""
	if !math.IsNaN(record.Score) {
		text = fmt.Sprintf("%g %d", record.Score, record.Draws)
	}
	t.env.Ask(shell.Prompt{
		Title: "Score in " + report.Counted(len(record.Opponents()), "game"), Text: text,
		Hint: "The points, then the number of draws, as in 4.5 3. Without draws, the fewest possible are assumed.",
		Submit: func(text string) error {
			points, draws, _ := strings.Cut(text, " ")
			score, err := simulate.ParseScore(strings.TrimSuffix(points, ","))
			if err != nil {
				return err
			}
			scored := record.WithScore(score)
			if draws = strings.TrimSpace(draws); draws != "" {
				if scored.Draws, err = strconv.Atoi(draws); err != nil {
					return fmt.Errorf("%q is not a number of draws", draws)
				}
			}
			return t.showRecord(scored, file)
		},
	})
}

func (t *Tab) askRating() {
	t.env.Ask(shell.Prompt{Title: "Assume a rating", Hint: fmt.Sprintf("Now %g.", t.assumed.Rating), Submit: func(text string) error {
		rating, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return fmt.Errorf("%q is not a rating", text)
		}
		return t.assumeRating(elo.Rating(rating))
	}})
}
