package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/chessfile"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
	"chesslab/engine/review"
	"chesslab/tui"
	"chesslab/tui/report"
	endreport "chesslab/tui/report/endgame"
)

// An endgamePrinter answers what the command line names, and prints it.
type endgamePrinter struct {
	*endgameCommand
	tui.EndgameOptions
	answers *answer.Sources
}

// printInput chooses what to print by the flags, and by whether the input holds games, one position or a list.
func (p endgamePrinter) printInput(ctx context.Context) error {
	positions := p.Input.Positions
	hasGames, isArgument := len(positions) == 0, len(positions) == 1 && positions[0].Line == 0
	switch {
	case p.scan:
		return p.printScan(ctx)
	case p.check:
		return p.printChecks(ctx)
	case hasGames && p.diagram.file != "":
		return p.saveGameDiagram()
	case hasGames:
		return p.printReview(ctx)
	case isArgument || len(positions) == 1 && p.savesFiles():
		return p.printPosition(ctx, positions[0])
	}
	return p.printPositions(ctx)
}

func (p endgamePrinter) ask(ctx context.Context, record chessfile.Record) (answer.Answer, error) {
	if record.Err != nil {
		return answer.Answer{}, record.Err
	}
	show, request := p.progress(), p.Request
	request.Progress = func(a answer.Answer, progress endgame.Progress) {
		progress.Task = strings.TrimSuffix(a.Headline()+"; "+progress.Task, "; ")
		show(endreport.Progress(progress))
		p.warnOfSources()
	}
	a, err := p.answers.Ask(ctx, answer.Game{record.Position}, request)
	p.warnOfSources()
	p.clearProgress()
	return a, err
}

func (p endgamePrinter) warnOfSources() {
	for _, warning := range p.answers.Warnings() {
		p.warnf("%s", warning)
	}
}

// advice says how to get further than the solver did.
func advice(stop endgame.Stop) string {
	return map[endgame.Stop]string{
		endgame.StoppedByEffort: "For more, give it longer, as with --timeout 10m.",
		endgame.StoppedByTime:   "A longer --timeout goes further.",
		endgame.StoppedByMemory: "--memory allows more.",
		endgame.StoppedByDisk:   "--cache-limit or --cache-dir may give it room.",
	}[stop]
}

func (p endgamePrinter) printPosition(ctx context.Context, record chessfile.Record) error {
	if record.Warning != "" {
		p.warnf("%s", record.Warning)
	}
	a, err := p.ask(ctx, record)
	if err != nil {
		return err
	}
	if p.pgn != "" {
		game, err := review.BestLine(ctx, p.answers, a, p.Request)
		if err = errors.Join(err, game.Snapshot().Save(p.pgn, p.force)); err != nil {
			return err
		}
	}
	if p.diagram.file != "" {
		if err := p.diagram.save(p.app, endreport.WithAnswer(p.diagram.of(a.Position, record.ID), a)); err != nil {
			return err
		}
	}
	more := advice(a.Stopped)
	if solver, err := p.answers.Solver(); err == nil && a.Stopped == endgame.StoppedByEffort && !a.Result.Decided() && len(p.Request.Limits) == 0 {
		if cost, err := solver.Estimate(a.Position); err == nil && cost.Time > time.Minute {
			more += " A full solve would take " + endreport.Cost(cost) + "."
		}
	}
	err = p.print(result{
		json: endreport.NewPositionJSON(a, record.ID, !p.noMoves), csv: endreport.Records(a, record.ID),
		chart: func() report.Chart { return endreport.MovesChart(a) },
	})
	switch {
	case err != nil:
		return err
	case p.printsText():
		return p.printText(endreport.Text(a, p.Request.Limits, more))
	case a.Stopped == endgame.StoppedByEffort:
		p.warnf("%s %s", answer.StopNotice(a.Stopped), more)
	}
	return nil
}

// mostLineWarnings is how many of a list's faulty lines are named on standard error. The output has them all.
const mostLineWarnings = 100

// printPositions prints each line's answer as it comes. It fails only if no line gave one.
func (p endgamePrinter) printPositions(ctx context.Context) error {
	answered, first, warnings := false, true, 0
	for record, err := range p.Input.All() {
		if err != nil || ctx.Err() != nil {
			return err
		}
		a, failure := p.ask(ctx, record)
		if answered = answered || failure == nil; failure != nil {
			record.Warning = failure.Error()
		}
		if record.Warning != "" {
			if warnings++; warnings <= mostLineWarnings {
				p.warnf("%s: line %d: %s", p.Name, record.Line, record.Warning)
			}
		}
		if err := p.printRecord(record, a, failure, first); err != nil {
			return err
		}
		first = false
	}
	if warnings > mostLineWarnings {
		p.warnf("%s: %d more lines have faults", p.Name, warnings-mostLineWarnings)
	}
	if !answered {
		return fmt.Errorf("%s: no line holds a legal position", p.Name)
	}
	return nil
}

func (p endgamePrinter) printRecord(record chessfile.Record, a answer.Answer, failure error, first bool) error {
	heading := strings.TrimSpace(fmt.Sprintf("Line %d  %s", record.Line, record.ID)) + "\n"
	switch {
	case p.format == formatJSON && failure != nil:
		return report.WriteJSONLine(p.stdout, struct {
			FEN   string `json:"fen"`
			Error string `json:"error"`
		}{record.Text, failure.Error()})
	case p.format == formatJSON:
		return report.WriteJSONLine(p.stdout, endreport.NewPositionJSON(a, record.ID, !p.noMoves))
	case p.format == formatCSV && failure != nil:
		return p.printRows(endreport.FailureRecord(record.Text, record.ID, failure), first)
	case p.format == formatCSV:
		return p.printRows(endreport.Records(a, record.ID), first)
	case failure != nil:
		return p.printText(fmt.Sprintf("%s%s\nNot solved: %v\n\n", heading, record.Text, failure))
	}
	return p.printText(heading + endreport.Text(a, p.Request.Limits, advice(a.Stopped)) + "\n")
}

// replay reads a game, and warns of what is left out.
func (p endgamePrinter) replay(entry movetree.Entry) (*movetree.Game, error) {
	game, err := entry.Game()
	if err != nil {
		return nil, err
	}
	for _, warning := range game.Warnings {
		p.warnf("%s: %s", p.Name, warning)
	}
	return game, nil
}

// chosenGame reads the game that --game names, or else the first. Where names it in an error.
func (p endgamePrinter) chosenGame() (_ *movetree.Game, where func(error) error, _ error) {
	games, number := p.Input.Games, max(p.Game, 1)
	if p.Game == 0 && len(games) > 1 {
		p.warnf("%s has %d games; this is the first, --game picks another, and --scan takes all", p.Name, len(games))
	}
	where = func(err error) error { return fmt.Errorf("%s: game %d: %w", p.Name, number, err) }
	game, err := p.replay(games[number-1])
	if err != nil {
		return nil, nil, where(err)
	}
	return game, where, nil
}

func (p endgamePrinter) printReview(ctx context.Context) error {
	game, where, err := p.chosenGame()
	if err != nil {
		return err
	}
	nodes, err := review.Nodes(game, p.From)
	if err != nil {
		return where(err)
	}
	show := p.progress()
	r, err := review.Run(ctx, p.answers, nodes, review.Options{Budget: p.Budget, Request: p.Request,
		Progress: func(_ review.Review, at board.Position, progress endgame.Progress) {
			show(endreport.ReviewProgress(at, progress))
			p.warnOfSources()
		}})
	if p.warnOfSources(); err != nil {
		return err
	}
	if p.pgn != "" {
		r.Annotate()
		if err := game.Snapshot().Save(p.pgn, p.force); err != nil {
			return err
		}
	}
	table := endreport.Plies(r)
	table.Title, table.Notes = game.Title(), append(endreport.ReviewNotes(r), "Depths are in plies, and count the move itself. ≈ marks an engine's opinion.")
	return p.print(result{
		text: []report.Table{table}, json: endreport.NewReviewJSON(r, game.Title()), csv: endreport.ReviewRecords(r),
		chart: func() report.Chart { return endreport.ReviewChart(r, game.Title(), p.Request.Strategy[board.White]) },
	})
}
