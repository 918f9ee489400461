package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
	"chesslab/engine/study"
	"chesslab/stats/endings"
	"chesslab/stats/report"
	"chesslab/tui"
)

// An endgamePrinter solves what the command line names, and prints it.
type endgamePrinter struct {
	*endgameCommand
	tui.EndgameOptions
	tables *endgame.Solver
}

// noticeableSolve is the estimate above which it is told before the solve starts.
const noticeableSolve = 10 * time.Second

func (p endgamePrinter) analyse(ctx context.Context, record study.Record) (endgame.Analysis, error) {
	if record.Err != nil {
		return endgame.Analysis{}, record.Err
	}
	position := record.Position
	if err := endgame.InScope(position); err != nil {
		return endgame.Analysis{}, err
	}
	if p.tables.Probe(position).Result == endgame.Unknown && position.Occupied().Count() > 4 && len(p.Request.Limits) == 0 {
		if estimate, err := p.tables.Estimate(position); err == nil && study.IsLong(position, estimate, noticeableSolve) {
			p.clearProgress()
			fmt.Fprintf(p.stderr, "%s: a full solve would take %s\n", position.EPD(), study.Cost(estimate))
		}
	}
	if p.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, p.Timeout)
		defer cancel()
	}
	show, request := p.progress(), p.Request
	if p.metrics == "" {
		request.Metrics = study.UsualMetrics(position)
	}
	request.Progress = func(progress endgame.Progress) {
		if result := progress.Analysis.Result; result != endgame.Unknown {
			progress.Task = study.Outcome(result) + "; " + progress.Task
		}
		show(endings.Progress(progress))
	}
	analysis, err := p.tables.Analyse(ctx, position, request)
	p.clearProgress()
	for _, warning := range analysis.Warnings {
		p.warnf("%s", warning)
	}
	return analysis, err
}

func (p endgamePrinter) printPosition(ctx context.Context, record study.Record) error {
	analysis, err := p.analyse(ctx, record)
	if err != nil {
		return err
	}
	if p.pgn != "" {
		game, err := study.BestLine(ctx, p.tables, analysis, p.Request)
		if err = errors.Join(err, p.savePGN(game)); err != nil {
			return err
		}
	}
	records := endings.NewRecords()
	records.Add(analysis, record.ID)
	return p.printWithText(endings.Text(analysis, p.Request.Limits), result{
		json: endings.NewPositionJSON(analysis, record.ID, p.Request.Moves), csv: records.Table,
		chart: func() report.Chart { return endings.MovesChart(analysis) },
	})
}

// printWithText is print for a result whose text is more than tables.
func (p endgamePrinter) printWithText(text string, r result) error {
	if err := p.print(r); err != nil || p.format == formatJSON || p.format == formatCSV {
		return err
	}
	return p.printText(text)
}

func (p endgamePrinter) savePGN(game *movetree.Game) error {
	return p.writeFile(p.pgn, func(w io.Writer) error {
		_, err := io.WriteString(w, game.PGN())
		return err
	})
}

// printPositions prints each line's result as it comes, but CSV at the end. It fails only if
// no line gave a result.
func (p endgamePrinter) printPositions(ctx context.Context) error {
	records, solved := endings.NewRecords(), false
	for _, record := range p.Input.Positions {
		if ctx.Err() != nil {
			break
		}
		analysis, failure := p.analyse(ctx, record)
		if solved = solved || failure == nil; failure != nil {
			p.warnf("%s: line %d: %v", p.Name, record.Line, failure)
		}
		if err := p.printRecord(record, analysis, failure, records); err != nil {
			return err
		}
	}
	if p.format == formatCSV {
		if err := records.WriteCSV(p.stdout); err != nil {
			return err
		}
	}
	if !solved {
		return fmt.Errorf("%s: no line holds a position that can be solved", p.Name)
	}
	return nil
}

func (p endgamePrinter) printRecord(record study.Record, analysis endgame.Analysis, failure error, records *endings.Records) error {
	heading := strings.TrimSpace(fmt.Sprintf("Line %d  %s", record.Line, record.ID)) + "\n"
	switch {
	case p.format == formatJSON && failure != nil:
		return report.WriteJSONLine(p.stdout, struct {
			FEN   string `json:"fen"`
			Error string `json:"error"`
		}{record.Text, failure.Error()})
	case p.format == formatJSON:
		return report.WriteJSONLine(p.stdout, endings.NewPositionJSON(analysis, record.ID, p.Request.Moves))
	case p.format == formatCSV && failure != nil:
		records.AddFailure(record.Text, record.ID, failure)
	case p.format == formatCSV:
		records.Add(analysis, record.ID)
	case failure != nil:
		return p.printText(fmt.Sprintf("%s%s\nNot solved: %v\n\n", heading, record.Text, failure))
	default:
		return p.printText(heading + endings.Text(analysis, p.Request.Limits) + "\n")
	}
	return nil
}

func (p endgamePrinter) printReview(ctx context.Context) error {
	games, number := p.Input.Games, max(p.Game, 1)
	if p.Game == 0 && len(games) > 1 {
		p.warnf("%s has %d games; this is the first, and --game picks another", p.Name, len(games))
	}
	game, err := games[number-1].Game()
	if err != nil {
		return fmt.Errorf("%s: game %d: %w", p.Name, number, err)
	}
	for _, warning := range game.Warnings {
		p.warnf("%s: %s", p.Name, warning)
	}
	nodes, err := study.Reviewable(game, p.From)
	if err != nil {
		return fmt.Errorf("%s: game %d: %w", p.Name, number, err)
	}
	show := p.progress()
	review, err := study.ReviewLine(ctx, p.tables, nodes, study.ReviewOptions{Budget: p.Budget, Timeout: p.Timeout, Request: p.Request,
		Progress: func(_ study.Review, at board.Position, progress endgame.Progress) {
			show(endings.ReviewProgress(at, progress))
		}})
	if err != nil {
		return err
	}
	if p.pgn != "" {
		review.Annotate()
		if err := p.savePGN(game); err != nil {
			return err
		}
	}
	table := endings.Plies(review)
	table.Title, table.Notes = game.Title(), append(endings.ReviewNotes(review), "Depths are in plies, and count the move itself.")
	return p.print(result{
		text: []report.Table{table}, json: endings.NewReviewJSON(review, game.Title()), csv: endings.ReviewRecords(review),
		chart: func() report.Chart { return endings.ReviewChart(review, game.Title(), p.Request.Strategy[board.White]) },
	})
}
