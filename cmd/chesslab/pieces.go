package main

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"chesslab/assets"
	"chesslab/engine/board"
	"chesslab/engine/files"
	"chesslab/stats/pieces"
	"chesslab/stats/pieces/figure"
	"chesslab/stats/report"
	"chesslab/tui"
)

func newPiecesCommand(a *app) *cobra.Command {
	p := &piecesCommand{app: a}
	cmd := &cobra.Command{
		Use:   "pieces [FILE|FOLDER|URL|lichess:VARIANT/MONTH ...]",
		Short: "Estimate what the pieces are worth from game results",
		Long: `Replays games of standard or Atomic chess, takes snapshots of each, and
regresses the results on material, passed pawns and ratings. It reads PGN, plain
or packed with zstd, bzip2 or gzip, and its own feature files. With no input it
uses built-in Atomic games that were played by small engines.

By default it fits every model, with the filters of the published study.`,
		Example: `  chesslab pieces
  chesslab pieces lichess:atomic/2021-01..2021-04 --plot-dir study
  chesslab pieces games.pgn.zst --min-elo 0 --min-games 0 --snapshot end-8 --format json
  chesslab pieces games/ --model spline-ply --pawns --plot curves.svg
  chesslab pieces games.pgn --export-features features.csv`,
		RunE: func(cmd *cobra.Command, inputs []string) error { return p.run(cmd.Context(), inputs) },
	}
	p.addFlags(cmd)
	return cmd
}

// piecesCommand holds the flags of `chesslab pieces`.
type piecesCommand struct {
	*app
	plan       pieces.Plan
	style      figure.Style
	seed       uint64
	draws      string
	variant    string
	quick      bool
	lichessURL string
	features   string
	plotDir    string
	plotFormat report.ImageFormat
}

func (p *piecesCommand) addFlags(cmd *cobra.Command) {
	flags, filter, published := cmd.Flags(), &p.plan.Filter, pieces.PublishedFilter()
	flags.SortFlags = false
	listFlag(cmd, &p.plan.Models, "model", "models to fit (default all)", pieces.Models()...)
	listFlag(cmd, &p.plan.Snapshots, "snapshot", "positions to take from each game (default the first four)",
		append(pieces.PublishedSnapshots(), "end-N")...)
	flags.BoolVar(&p.quick, "quick", false, "leave out the fits by minimum rating and the held-out tests")

	flags.IntVar(&filter.MinElo, "min-elo", published.MinElo, "least `RATING` of both players")
	flags.IntVar(&filter.MinGames, "min-games", published.MinGames, "both players have `N` earlier games in the data")
	flags.IntVar(&filter.MinPlies, "min-plies", published.MinPlies, "games have `N` plies or more")
	p.draws = "half"
	choiceFlag(cmd, &p.draws, "draws", "count a draw as half a win, or drop it", "half", "drop")
	flags.BoolVar(&filter.Quiet, "quiet-only", false, "use only snapshots with no capture on the next two plies")
	listFlag(cmd, &filter.Speeds, "time-control", "time controls to use (default all)", pieces.Speeds()...)
	listFlag(cmd, &filter.Terminations, "termination", "endings to use (default the first two)", pieces.Terminations()...)
	choiceFlag(cmd, &p.variant, "variant", "games to use (default the commoner)", board.Atomic.String(), board.Standard.String())
	flags.Uint64Var(&p.seed, "seed", 1, "`N` picks the random snapshots and samples")
	flags.StringVar(&p.lichessURL, "lichess-url", "", "fetch lichess: names from the mirror at `URL`")

	flags.BoolVar(&p.style.Pawns, "pawns", false, "show values in pawns rather than Elo")
	flags.BoolVar(&p.style.Published, "published", false, "show the published figures beside Atomic ones")
	p.outputFlags(cmd, "the first model's chart")
	flags.StringVar(&p.plotDir, "plot-dir", "", "save every chart, in Elo and in pawns, in `FOLDER`, print and exit")
	p.plotFormat = report.PNG
	choiceFlag(cmd, &p.plotFormat, "plot-format", "format for --plot-dir", report.PNG, report.SVG)
	flags.StringVar(&p.features, "export-features", "", "save every game's snapshots as `FILE`.csv, print and exit")
}

// checkFlags completes the plan, and refuses what would otherwise fail only after the reading.
func (p *piecesCommand) checkFlags() error {
	for i, text := range p.plan.Snapshots {
		var err error
		if p.plan.Snapshots[i], err = pieces.ParseSnapshot(string(text)); err != nil {
			return usageError{err}
		}
	}
	p.plan.Filter.DropDraws = p.draws == "drop"
	p.plan.ByRating, p.plan.HeldOut = !p.quick, !p.quick
	if err := p.plan.Validate(); err != nil {
		return usageError{err}
	}
	if p.lichessURL != "" && !files.IsURL(p.lichessURL) {
		return usagef("--lichess-url must start with http:// or https://")
	}
	if p.features != "" {
		if err := p.checkFree(p.features); err != nil {
			return err
		}
	}
	return p.checkPlotDir()
}

// checkPlotDir refuses a folder that has charts from an earlier run.
func (p *piecesCommand) checkPlotDir() error {
	if p.plotDir == "" {
		return nil
	}
	files, err := os.ReadDir(p.plotDir)
	if os.IsNotExist(err) {
		return nil
	}
	for _, file := range files {
		if filepath.Ext(file.Name()) == "."+string(p.plotFormat) && figure.IsName(file.Name()) {
			err = cmp.Or(err, p.checkFree(filepath.Join(p.plotDir, file.Name())))
		}
	}
	return err
}

func (p *piecesCommand) run(ctx context.Context, inputs []string) error {
	if err := p.checkFlags(); err != nil {
		return err
	}
	options := pieces.ReadOptions{Seed: p.seed, Snapshots: p.plan.Snapshots, Opener: p.opener(), Threads: p.threads}
	options.Opener.LichessURL = p.lichessURL
	reader, err := pieces.NewReader(options)
	if err != nil {
		return usageError{err}
	}
	var variant *board.Variant
	for _, v := range []board.Variant{board.Standard, board.Atomic} {
		if v.String() == p.variant {
			variant = &v
		}
	}
	if p.interactive() && p.features == "" && p.plotDir == "" {
		return p.openApp(ctx, tui.Options{Tab: tui.PieceValues, Pieces: tui.PiecesOptions{
			Inputs: inputs, Read: &options, Plan: &p.plan, Style: p.style, Variant: variant,
		}})
	}

	title, err := p.read(ctx, reader, inputs)
	if err != nil {
		return err
	}
	games := reader.Games(*cmp.Or(variant, new(reader.Commonest())))
	if err := p.saveFeatures(ctx, games); err != nil {
		return err
	}
	p.plan.Progress = p.progress()
	study, err := games.Analyse(ctx, p.plan)
	if err != nil {
		return err
	}
	return p.report(ctx, study, title)
}

// read reads the inputs, or the sample if there are none, and says what they were.
func (p *piecesCommand) read(ctx context.Context, reader *pieces.Reader, inputs []string) (title string, err error) {
	if len(inputs) == 0 {
		return assets.AtomicGamesName, reader.ReadBytes(ctx, assets.AtomicGamesName, assets.AtomicGames())
	}
	done := make(chan error)
	go func() { done <- reader.Read(ctx, inputs...) }()
	for show, tick := p.progress(), time.Tick(100*time.Millisecond); ; {
		select {
		case err := <-done:
			return figure.InputsTitle(inputs), err
		case <-tick:
			show(reader.Progress())
		}
	}
}
