package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"chesslab/engine/answer"
	"chesslab/engine/chessfile"
	"chesslab/engine/drafts"
	"chesslab/engine/endgame"
	"chesslab/engine/files"
	"chesslab/engine/gallery"
	"chesslab/engine/review"
	"chesslab/engine/train"
	"chesslab/tui"
)

// endgameCommand holds the flags of chesslab endgame.
type endgameCommand struct {
	*app
	sources sourceFlags
	solver  solverFlags
	diagram diagramFlags

	metrics, strategy, question string
	freeze, confine             []string
	timeout, budget             time.Duration
	noMoves                     bool
	game                        int
	from, pgn, positions        string

	scan, check        bool
	player, lichessURL string
	mostGames          int
}

func newEndgameCommand(a *app) *cobra.Command {
	e := &endgameCommand{app: a, question: "both"}
	cmd := &cobra.Command{
		Use:   "endgame [FEN|FILE|FOLDER|lichess:user/NAME]",
		Short: "Analyse a position, review a game, or scan many for dropped points",
		Long: `Gives a position's result, every move's value and the best line. Results come
from your Syzygy files, or from the solver, which takes any pawns and up to four
other pieces. Where there is none, an engine gives an estimate, marked with ≈.

FILE holds one FEN or EPD a line, or PGN. A game is estimated throughout, and
solved from its last move back as far as --budget allows. Depths are in plies.
Running out of time or memory is no error: the answer is what is known by then.

--scan looks through the endings of a file, a folder or a Lichess user's games
for the moves that changed the result. Run again, it goes on where it stopped.
--check tests each game of a file as a study, for cooks, duals and wastes of time.`,
		Example: `  chesslab endgame "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1"
  chesslab endgame "8/8/1KP5/3r4/8/8/8/k7 w" --strategy MZ --format text
  chesslab endgame suite.epd --no-moves --timeout 60s --format json
  chesslab endgame games.pgn --game 3 --from 70 --pgn marked.pgn
  chesslab endgame games.pgn --scan --player "Rookwick, Ada" --pgn mistakes.pgn
  chesslab endgame lichess:user/NAME --scan
  chesslab endgame studies.pgn --check
  chesslab endgame "8/8/1KP5/3r4/8/8/8/k7 w" --diagram saavedra.svg --no-moves`,
		Args: cobra.MaximumNArgs(1),
		RunE: e.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&e.metrics, "metrics", "", "the depths to give: none, or a `LIST` of dtz, dtz50, dtc, dtm and dtf (default: dtz, and those that choose the best move)")
	completeList(cmd, "metrics", "none", "dtz", "dtz50", "dtc", "dtm", "dtf")
	flags.StringVar(&e.strategy, "strategy", "", "rank moves by these `METRICS` in order, of Z, Z50, C, M and F; FMZ/Z sets White's and Black's (default: as a player would, under the Laws)")
	choiceFlag(cmd, &e.question, "question", "ask only whether this side wins, which costs less", "both", "white", "black")
	flags.StringSliceVar(&e.freeze, "freeze", nil, "keep the men on these `SQUARES` from moving, as in a3,b4")
	flags.StringArrayVar(&e.confine, "confine", nil, "keep a king or piece to some squares: `MAN:SQUARES`, as in c4:a1-d4,e5; may be repeated")
	flags.DurationVar(&e.timeout, "timeout", 0, "give the solver up to this `TIME` for each position (default: under a minute to reach a verdict)")
	flags.BoolVar(&e.noMoves, "no-moves", false, "leave out the moves and the line, and the work that only they need")
	flags.IntVar(&e.game, "game", 0, "review game `N` of the file, from 1")
	flags.StringVar(&e.from, "from", "", "review from this `MOVE` on, as in 70 or 70b")
	flags.DurationVar(&e.budget, "budget", 5*time.Minute, "the `TIME` for a whole review or scan, or for each study")
	flags.BoolVar(&e.scan, "scan", false, "find the dropped points in the endings of all the games")
	flags.BoolVar(&e.check, "check", false, "test each game as a study, print and exit")
	flags.StringVar(&e.player, "player", "", "scan only the games of the player called `NAME`, and sum up for that player")
	flags.IntVar(&e.mostGames, "max-games", files.DefaultMostGames, "fetch a Lichess user's latest `N` games")
	flags.StringVar(&e.lichessURL, "lichess-url", "", "fetch a Lichess user's games from the server at `URL`")
	flags.StringVar(&e.pgn, "pgn", "", "save the marked games, or the best line, as `FILE`, print and exit")
	flags.StringVar(&e.positions, "positions", "", "keep the positions that you save in the app in `FILE`")
	e.diagram.register(cmd)
	e.sources.register(cmd, true)
	e.solver.register(cmd)
	a.outputFlags(cmd, "the chart of a review, or of a position's moves,")
	for _, mode := range []string{"scan", "check"} {
		own := map[string][]string{"scan": {"check", "game", "timeout"}, "check": {"pgn"}}[mode]
		for _, other := range append(own, "from", "plot", "diagram", "freeze", "confine", "no-moves", "metrics", "strategy", "question") {
			cmd.MarkFlagsMutuallyExclusive(mode, other)
		}
	}
	return cmd
}

// options checks the flags, before any input is read.
func (e *endgameCommand) options() (o tui.EndgameOptions, err error) {
	o = tui.EndgameOptions{Game: e.game, Budget: e.budget, Positions: gallery.File(e.positions)}
	o.Player, o.Opener = e.player, e.opener()
	o.Opener.LichessURL, o.Opener.MostGames = e.lichessURL, e.mostGames
	o.Request = answer.Request{Detail: answer.WithTries, UsualDepths: e.metrics == "", Timeout: e.timeout}
	if e.noMoves {
		o.Request.Detail = answer.Verdict
	}
	o.Request.Question = map[string]endgame.Question{"both": endgame.BothSides, "white": endgame.WhiteOnly, "black": endgame.BlackOnly}[e.question]
	if o.Request.Metrics, err = endgame.ParseMetrics(cmp.Or(e.metrics, "none")); err != nil {
		return o, usagef("--metrics: %w", err)
	}
	if o.Request.Strategy, err = answer.ParseStrategies(e.strategy); err != nil {
		return o, usagef("--strategy: %w", err)
	}
	for _, text := range append(e.freeze, e.confine...) {
		limit, err := endgame.ParseLimit(text)
		if err != nil {
			return o, usagef("--freeze or --confine: %w", err)
		}
		o.Request.Limits = append(o.Request.Limits, limit)
	}
	if e.from != "" {
		if o.From, err = review.ParseFrom(e.from); err != nil {
			return o, usagef("--from: %w", err)
		}
	}
	switch {
	case e.timeout < 0 || e.budget <= 0:
		return o, usagef("--timeout and --budget must be above zero")
	case e.game < 0:
		return o, usagef("--game counts from 1")
	case e.player != "" && !e.scan:
		return o, usagef("--player goes with --scan")
	case e.mostGames < 1:
		return o, usagef("--max-games must be 1 or more")
	case e.lichessURL != "" && !files.IsURL(e.lichessURL):
		return o, usagef("--lichess-url must start with http:// or https://")
	case e.noMoves && (e.plot != "" || e.pgn != ""):
		return o, usagef("--plot and --pgn need the moves that --no-moves leaves out")
	}
	if err = e.diagram.check(e.app); err != nil {
		return o, err
	}
	if err = e.chooseSources(&o); err == nil && e.pgn != "" {
		err = e.checkFree(e.pgn)
	}
	return o, err
}

func (e *endgameCommand) chooseSources(o *tui.EndgameOptions) error {
	solver, err := e.solver.config(e.app)
	if err != nil {
		return err
	}
	choice, err := e.sources.choose()
	e.settings = choice.settings
	o.Sources, o.Request.Effort.Time = choice.config(solver), choice.engineTime
	return err
}

// endgameDefaults gives the Endgames tab its usual sources and folders, whichever command opens
// the app. Where the system has no folders, nothing is kept.
func (a *app) endgameDefaults(o *tui.EndgameOptions) {
	if o.Sources.Use == 0 { // the command has no flags for them
		o.Problem = (&endgameCommand{app: a, solver: defaultSolverFlags}).chooseSources(o)
		o.Request.UsualDepths = true
	}
	// On screen an estimate deepens while it is read.
	o.Deepening = 5 * time.Second
	o.Drafts, _ = drafts.DefaultDir()
	if file, err := train.DefaultFile(); err == nil {
		o.Progress = cmp.Or(o.Progress, file)
	}
	if file, err := gallery.DefaultFile(); err == nil {
		o.Positions = cmp.Or(o.Positions, file)
	}
}

func (e *endgameCommand) savesFiles() bool {
	return e.plot != "" || e.pgn != "" || e.diagram.file != ""
}

// checkInput refuses the flags that do not fit what was read.
func (e *endgameCommand) checkInput(o tui.EndgameOptions) error {
	games, positions := len(o.Input.Games), o.Input.Positions
	switch {
	case games == 0 && (e.game > 0 || e.from != ""):
		return usagef("--game and --from are for PGN files")
	case games == 0 && e.check:
		return usagef("--check needs a PGN file, with each study's solution as its moves")
	case games > 0 && e.diagram.file != "" && (e.plot != "" || e.pgn != ""):
		return usagef("--diagram of a game makes no review, which --plot and --pgn need")
	case e.game > games:
		return fmt.Errorf("%s: there is no game %d; the last is game %d", o.Name, e.game, games)
	case len(positions) != 1 && len(o.Request.Limits) > 0:
		return usagef("--freeze and --confine are for a single position")
	case len(positions) > 1 && e.savesFiles():
		return usagef("--plot, --pgn and --diagram are for a single position or a game")
	case len(positions) == 1 && positions[0].Err == nil:
		return endgame.CheckLimits(positions[0].Position, o.Request.Limits)
	}
	return nil
}

// readInput puts into o what the argument names. With none, the command prints the first built-in position.
func (e *endgameCommand) readInput(ctx context.Context, o *tui.EndgameOptions, args []string, interactive bool) (err error) {
	switch {
	case e.scan && (len(args) == 0 || chessfile.IsFEN(args[0])):
		return usagef("--scan needs a PGN file, a folder or lichess:user/NAME")
	case e.scan:
		o.Name, o.Scan = files.DisplayName(args[0]), args[0]
		// The app may scan again, and standard input can be read only once.
		if interactive && args[0] == files.Stdin {
			o.Input, err = chessfile.Load(ctx, o.Opener, args[0])
		}
	case len(args) > 0:
		read := chessfile.Stream
		if interactive {
			read = chessfile.Load
		}
		o.Name = files.DisplayName(args[0])
		o.Input, err = read(ctx, o.Opener, args[0])
	case !interactive:
		sample := gallery.Builtin()[0]
		o.Input.Positions = []chessfile.Record{{ID: sample.Name, Position: sample.Position}}
	}
	return err
}

func (e *endgameCommand) run(cmd *cobra.Command, args []string) (err error) {
	ctx := cmd.Context()
	o, err := e.options()
	if err != nil {
		return err
	}
	interactive := e.interactive() && !e.savesFiles() && !e.check
	if err := e.readInput(ctx, &o, args, interactive); err != nil {
		return err
	}
	defer o.Input.Close()
	if err := e.checkInput(o); err != nil {
		return err
	}
	if interactive {
		return e.openApp(ctx, tui.Options{Tab: tui.Endgames, Endgames: o})
	}
	p := endgamePrinter{e, o, answer.Open(o.Sources)}
	defer func() { err = errors.Join(err, p.answers.Close()) }()
	return p.printInput(ctx)
}
