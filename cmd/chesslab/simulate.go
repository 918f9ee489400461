package main

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"chesslab/engine/files"
	"chesslab/stats/crosstable"
	"chesslab/stats/elo"
	"chesslab/stats/simulate"
	"chesslab/tui"
	"chesslab/tui/report"
	"chesslab/tui/report/simulation"
)

// simulateCommand holds the flags of chesslab simulate.
type simulateCommand struct {
	*app
	plan             simulate.Plan
	reading          crosstable.Reading
	spreads          []float64
	at               float64
	opponents, score string
	players          []string
	given            func(flag string) bool
}

func newSimulateCommand(a *app) *cobra.Command {
	s := &simulateCommand{app: a, plan: simulate.Plan{Method: simulate.Exact}}
	cmd := &cobra.Command{
		Use:   "simulate [FILE|URL]",
		Short: "Find the ratings that could have produced a score",
		Long: `Finds the ratings that could have produced a score, for one player or a group.

FILE is a CSV or xlsx with one game a row (opponent_rating, result, and optionally
player), or with one entrant a row (entrant, opponent_ratings), a list of
ratings, or any tournament file with --player. With no input it uses 168 games
that computers played against people up to 2000.`,
		Example: `  chesslab simulate --format text
  chesslab simulate --at 2504 --method simulate --plot histogram.png
  chesslab simulate --opponents "+1850 =1920 -2010 +1780 =1995"
  chesslab simulate entrants.csv --score 108 --draws 60,50 --spread 0,200,400
  chesslab simulate event.trf --player "Ada Marsh" --player 12 --level 0.95`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return s.run(cmd.Context(), args) },
	}
	flags := cmd.Flags()
	s.given = flags.Changed
	flags.SortFlags = false
	flags.StringVar(&s.opponents, "opponents", "", "a `LIST` of ratings in place of a file, each with +, = or - for its result, or none")
	flags.StringArrayVar(&s.players, "player", nil, "take this player's games, by `NAME` or number; repeat it for a group")
	flags.StringVar(&s.score, "score", "", "the total `POINTS`, if the input has no results or to try another")
	flags.Float64SliceVar(&s.plan.Draws, "draws", nil, "a `LIST` of numbers of draws (default: those observed, and somewhat fewer)")
	flags.Float64SliceVar(&s.spreads, "spread", nil, "a `LIST` of widths of a group's range of ratings (default: 0,200,400)")
	flags.Float64SliceVar(&s.plan.Levels, "level", nil, "a `LIST` of two-sided confidence levels (default: 0.9,0.95)")
	for _, list := range []string{"draws", "spread", "level"} {
		flags.Lookup(list).DefValue = "" // or the help would add "(default [])"
	}
	flags.Float64Var(&s.at, "at", 0, "describe the score under this one `RATING`, in place of intervals")
	choiceFlag(cmd, &s.plan.Method, "method", "convolve the games, or play them at random", simulate.Exact, simulate.Simulate)
	flags.Int64Var(&s.plan.Trials, "trials", 0, "play `N` trials for each rating; implies --method simulate (default: a million)")
	flags.Uint64Var(&s.plan.Seed, "seed", 1, "draw the trials from seed `N`")
	readingFlags(cmd, &s.reading)
	a.outputFlags(cmd, "the tail curves, or with --at the histogram,")
	return cmd
}

func (s *simulateCommand) run(ctx context.Context, args []string) error {
	if err := s.checkFlags(args); err != nil {
		return err
	}
	record, file, err := s.read(ctx, args)
	if err != nil {
		return err
	}
	analysis, err := s.analyse(record)
	if err != nil && file != nil {
		return fmt.Errorf("%s: %w", files.DisplayName(args[0]), err)
	} else if err != nil {
		return err
	}
	if s.interactive() {
		options := tui.SimulationOptions{Analysis: analysis, File: file, Plan: s.plan}
		if s.given("at") {
			options.At = new(elo.Rating(s.at))
		}
		return s.openApp(ctx, tui.Options{Tab: tui.Simulation, Simulation: options})
	}
	if s.given("at") {
		return s.printVerdict(ctx, analysis)
	}
	return s.printIntervals(ctx, analysis)
}

func (s *simulateCommand) checkFlags(args []string) error {
	for _, spread := range s.spreads {
		s.plan.Spreads = append(s.plan.Spreads, elo.Rating(spread))
	}
	if s.given("trials") && !s.given("method") {
		s.plan.Method = simulate.Simulate
	}
	s.plan.Threads = s.threads
	switch {
	case s.given("opponents") && len(args) > 0:
		return usagef("give a file or --opponents, not both")
	case len(s.players) > 0 && len(args) == 0:
		return usagef("--player needs a file to find the player in")
	case s.given("at") && (len(s.spreads) > 1 || len(s.plan.Draws) > 1):
		return usagef("--at describes one hypothesis: give it one --spread and one --draws")
	case !(math.Abs(s.at) <= float64(simulate.MaxRating)):
		return usagef("--at must be from %g to %g", -simulate.MaxRating, simulate.MaxRating)
	case s.given("trials") && s.plan.Trials == 0:
		return usagef("--trials must be at least 1")
	}
	if err := s.plan.Validate(); err != nil {
		return usageError{err}
	}
	return nil
}

func (s *simulateCommand) read(ctx context.Context, args []string) (record simulate.Record, file *simulate.File, err error) {
	switch {
	case s.given("opponents"):
		if record, err = simulate.ParseOpponents(s.opponents); err != nil {
			err = fmt.Errorf("--opponents: %w", err)
		}
		record.Name = "Typed opponents"
	case len(args) == 0:
		record = simulate.Sample()
	default:
		if file, err = simulate.Open(ctx, s.opener(), args[0], simulation.Progress(s.progress(), "reading", "bytes")); err == nil {
			file, err = withReading(file, s.reading)
		}
		if err == nil {
			record, err = file.Record(s.players...)
		}
	}
	if errors.Is(err, simulate.ErrNoPlayer) {
		err = fmt.Errorf("%w with --player, by name or number", err)
	}
	return record, file, err
}

// analyse applies --score and --draws to the record, and completes the plan.
func (s *simulateCommand) analyse(record simulate.Record) (*simulate.Analysis, error) {
	if s.given("score") {
		score, err := simulate.ParseScore(s.score)
		if err != nil {
			return nil, usagef("--score: %w", err)
		}
		if score != record.Score {
			record = record.WithScore(score)
			if len(s.plan.Draws) > 0 {
				record.Draws = int(math.Round(s.plan.Draws[0]))
			} else {
				record.Notes = append(record.Notes, "With no --draws the fewest possible are assumed, which gives the widest intervals.")
			}
		}
	}
	analysis, err := simulate.New(record)
	if errors.Is(err, simulate.ErrNoScore) {
		return nil, fmt.Errorf("%w: add --score POINTS and --draws N", err)
	} else if err != nil {
		return nil, err
	}
	stated := s.plan.Draws
	if s.plan, err = analysis.Complete(s.plan); err != nil {
		return nil, err
	}
	for _, draws := range stated {
		h := s.hypothesis(analysis)
		h.Draws = draws
		if err := analysis.CheckDraws(h); err != nil {
			return nil, err
		}
	}
	return analysis, nil
}

// hypothesis is the plan's first row, at the rating given or else the likeliest.
func (s *simulateCommand) hypothesis(analysis *simulate.Analysis) simulate.Hypothesis {
	h := simulate.Hypothesis{Rating: analysis.BestGuess(), Spread: s.plan.Spreads[0], Draws: s.plan.Draws[0]}
	if s.given("at") {
		h.Rating = elo.Rating(s.at)
	}
	return h
}

func (s *simulateCommand) printVerdict(ctx context.Context, analysis *simulate.Analysis) error {
	model, err := analysis.Model(s.hypothesis(analysis))
	if err != nil {
		return err
	}
	s.plan.Progress = simulation.Progress(s.progress(), "simulating", "trials")
	distribution, err := model.Distribution(ctx, s.plan)
	if err != nil {
		return err
	}
	var chart report.Chart
	if s.plot != "" {
		run, err := analysis.Start(ctx, s.hypothesis(analysis), s.threads)
		if err != nil {
			return err
		}
		run.Tally = distribution
		chart = simulation.RunChart(analysis, run)
	}
	return s.printSummary(simulation.Summarise(analysis, s.plan, nil, new(model.Verdict(distribution))), chart)
}

func (s *simulateCommand) printIntervals(ctx context.Context, analysis *simulate.Analysis) error {
	s.plan.Progress = simulation.Progress(s.progress(), "finding intervals", "ends")
	intervals, err := analysis.Intervals(ctx, s.plan)
	if err != nil {
		return err
	}
	var chart report.Chart
	if s.plot != "" {
		curve, err := analysis.Curve(ctx, intervals[0], s.threads)
		if err != nil {
			return err
		}
		chart = simulation.TailsChart(analysis, curve)
	}
	return s.printSummary(simulation.Summarise(analysis, s.plan, intervals, nil), chart)
}

func (s *simulateCommand) printSummary(summary simulation.Summary, chart report.Chart) error {
	if s.format == formatJSON || s.format == formatCSV { // the text form ends with them
		for _, note := range summary.Notes {
			s.warnf("%s", note)
		}
	}
	return s.print(result{text: summary.Text(), json: summary, csv: summary.CSV(), chart: func() report.Chart { return chart }})
}
