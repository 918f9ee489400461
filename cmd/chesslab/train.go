package main

import (
	"cmp"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"chesslab/engine/chessfile"
	"chesslab/engine/files"
	"chesslab/engine/train"
	"chesslab/tui"
	"chesslab/tui/report"
	endreport "chesslab/tui/report/endgame"
)

func newTrainCommand(a *app) *cobra.Command {
	e, progress := &endgameCommand{app: a}, ""
	cmd := &cobra.Command{
		Use:   "train [FILE]",
		Short: "Drill endings: a course, your own mistakes, or a coach's positions",
		Long: `Opens the Endgames tab's drills. You get a position to win or hold, and a move
that changes the result is stopped and refuted. Failed drills come back when due.

FILE holds a coach's positions: FEN or EPD lines, or PGN games with a FEN tag.
With --format the command prints your progress by theme.`,
		Example: `  chesslab train
  chesslab train homework.pgn --progress pupil.json
  chesslab train --format json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			o := tui.EndgameOptions{Train: true, Progress: train.File(progress)}
			if o.Request.UsualDepths = true; len(args) > 0 {
				o.Name = files.DisplayName(args[0])
				if o.Input, err = chessfile.Load(cmd.Context(), a.opener(), args[0]); err != nil {
					return err
				}
			}
			if !a.interactive() {
				return a.printTraining(o)
			}
			if err := e.chooseSources(&o); err != nil {
				return err
			}
			return a.openApp(cmd.Context(), tui.Options{Tab: tui.Endgames, Endgames: o})
		},
	}
	cmd.Flags().StringVar(&progress, "progress", "", "keep your progress in `FILE` (default: in your configuration folder)")
	e.sources.register(cmd, true)
	e.solver.register(cmd)
	choiceFlag(cmd, &a.format, "format", "print the progress in this form", formatText, formatJSON, formatCSV)
	return cmd
}

func (a *app) printTraining(o tui.EndgameOptions) error {
	usual, err := train.DefaultFile()
	if err != nil && o.Progress == "" {
		return err
	}
	progress, err := cmp.Or(o.Progress, usual).Read()
	if err != nil {
		return err
	}
	drills, leftOut := train.FromFile(o.Input, filepath.Base(o.Name))
	if len(leftOut) > 0 {
		problem := endreport.LeftOut(o.Name, leftOut)
		if len(drills) == 0 {
			return problem
		}
		a.warnf("%v", problem)
	}
	today := train.DayOf(time.Now())
	themes := progress.Themes(today, drills...)
	table := endreport.Themes(themes, today, true)
	table.Title = endreport.TrainingSentence(&progress, today)
	return a.print(result{text: []report.Table{table}, json: endreport.NewTrainingJSON(themes, len(progress.Due(today))), csv: endreport.ThemeRecords(themes)})
}
