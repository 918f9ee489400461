package simtab

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"chesslab/engine/files"
	"chesslab/stats/crosstable"
	"chesslab/stats/simulate"
	"chesslab/tui/internal/frame"
	"chesslab/tui/report"
	"chesslab/tui/report/simulation"
)

// Opens implements [frame.Opener]. Pasted text is a list of opponents.
func (r *ratingStudy) Opens() frame.FilePrompt {
	return frame.FilePrompt{
		Title: "Open games", Hint: "A CSV or xlsx with the opponents' ratings, or any tournament file. A URL works too.", Read: r.showTyped,
		Open: func(name string) error {
			r.loading.Drop()
			r.loading = frame.Load(r.env, "reading", func(ctx context.Context, feed *frame.Feed) (*simulate.File, error) {
				return simulate.Open(ctx, files.Opener{}, name, simulation.Progress(feed.Progress, "reading", "bytes"))
			}, r.askRatings)
			return nil
		},
	}
}

// askRatings asks which column to take, where a file has several, and goes on to its players.
func (r *ratingStudy) askRatings(file *simulate.File) {
	columns := file.RatingChoices()
	if len(columns) < 2 {
		r.env.Fail(r.choose(file, nil))
		return
	}
	r.env.Choose("The opponents' ratings are under", 0, frame.Choices(columns, func(i int) {
		file, err := file.With(crosstable.Reading{Ratings: columns[i]})
		if err == nil {
			err = r.choose(file, nil)
		}
		r.env.Fail(err)
	})...)
}

// choose shows some players of a file, or asks for what is missing.
func (r *ratingStudy) choose(file *simulate.File, players []string) error {
	record, err := file.Record(players...)
	switch {
	case errors.Is(err, simulate.ErrNoPlayer):
		r.askPlayers(file)
		return nil
	case err != nil:
		return err
	}
	return r.complete(record, file)
}

// complete shows a record, once it has a score.
func (r *ratingStudy) complete(record simulate.Record, file *simulate.File) error {
	err := r.showRecord(record, file)
	if errors.Is(err, simulate.ErrNoScore) {
		r.askScore(record, file)
		return nil
	}
	return err
}

func (r *ratingStudy) askPlayers(file *simulate.File) {
	everyone := file.Players()
	r.env.Ask(frame.Prompt{
		Title: "Whose result?", Hint: "A name or number. Join several with + to rate them as a group.",
		Submit: func(text string) error {
			var players []string
			for player := range strings.SplitSeq(text, "+") {
				if player = strings.TrimSpace(player); player != "" {
					players = append(players, player)
				}
			}
			return r.choose(file, players)
		},
		Suggest: func(text string) (choices []frame.Choice) {
			const most = 200
			cut := strings.LastIndexByte(text, '+') + 1
			for _, player := range everyone {
				if len(choices) < most && frame.Matches(text[cut:], player.Query+" "+player.Name) {
					choices = append(choices, frame.Choice{Name: text[:cut] + player.Query, Detail: player.Name})
				}
			}
			return choices
		},
	})
}

func (r *ratingStudy) askOpponents() {
	r.env.Ask(frame.Prompt{
		Title: "Opponents", Hint: "One rating a game. Mark the results as in +1850 =1920 -2010, or give the score next.",
		Submit: r.showTyped,
	})
}

func (r *ratingStudy) showTyped(text string) error {
	record, err := simulate.ParseOpponents(text)
	if err != nil {
		return err
	}
	record.Name = "Typed opponents"
	return r.complete(record, nil)
}

func (r *ratingStudy) askScore(record simulate.Record, file *simulate.File) {
	text := ""
	if !math.IsNaN(record.Score) {
		text = fmt.Sprintf("%g %d", record.Score, record.Draws)
	}
	r.env.Ask(frame.Prompt{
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
			return r.showRecord(scored, file)
		},
	})
}
