package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chesslab/stats/crosstable"
	"chesslab/stats/report"
	"chesslab/tui"
)

// crosstableCommand holds the flags of "chesslab crosstable".
type crosstableCommand struct {
	*app
	options         crosstable.Options
	reading         crosstable.Reading
	tables          []crosstable.View
	date            string
	section, player string
	top             int
	joint, simulate bool
}

// publishedTop is how many leaders the published tables have.
const publishedTop = 6

func newCrosstableCommand(a *app) *cobra.Command {
	c := &crosstableCommand{app: a}
	cmd := &cobra.Command{
		Use:   "crosstable [FILE|URL]",
		Short: "Find who over-performed in a tournament",
		Long: `Reads a tournament and gives each player's expected score, performance with its
interval, projected rating and tie-breaks. With no file it uses a made-up sample.

The format is found from the content: US Chess crosstable (text or saved page),
rating report or standings JSON; FIDE TRF; PGN; WinTD; and a table with one
game or one player a row, as CSV, xlsx or a page from chess-results.com, Vega
or Papi.`,
		Example: `  chesslab crosstable event.trf
  chesslab crosstable event.txt --bonus 12 --format csv > players.csv
  chesslab crosstable games.pgn --table joint,luck --plot ratings.png
  chesslab crosstable event.trf --table tiebreaks --tiebreaks buchholz_cut1,wins
  chesslab crosstable --player "Nils Checkholm" --simulate --format text`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := c.checkFlags(cmd); err != nil {
				return usagef("%w", err)
			}
			return c.run(cmd.Context(), args)
		},
	}
	a.outputFlags(cmd, "the first table's chart")
	flags, o := cmd.Flags(), &c.options
	listFlag(cmd, &c.tables, "table", "tables to print, instead of opening the app", crosstable.Views()...)
	flags.IntVar(&c.top, "top", 0, "print only the first `N` rows of a text table (default: 6 leaders, and all of the rest)")
	flags.StringVar(&c.section, "section", "", "take only the section with this `NAME` or position")
	flags.StringVar(&c.player, "player", "", "show the card of the player with this `NAME`, number or ID")
	flags.Float64Var(&o.Level, "level", 0.95, "the two-sided `LEVEL` of every interval")
	choiceFlag(cmd, &o.System, "system", "project ratings by these rules (default: as the format suggests)", crosstable.FIDE, crosstable.USChess)
	flags.IntVar(&o.K, "k", 0, "FIDE's `K` factor; implies --system fide (default: by rating and age)")
	flags.Float64Var(&o.Bonus, "bonus", 0, "US Chess's bonus `THRESHOLD`; implies --system uschess (default: by the date)")
	flags.StringVar(&c.date, "date", "", "the event's date, as `YYYY-MM-DD`, where the file has none or a wrong one")
	flags.IntVar(&o.Rules, "rules", 0, "the `YEAR` of FIDE's tie-break rules: 2024 or 2026 (default: by the date)")
	listFlag(cmd, &o.TieBreaks, "tiebreaks", "tie-breaks to rank by, in order", crosstable.TieBreaks()...)
	flags.BoolVar(&c.joint, "joint", false, "add joint ratings for the whole field")
	flags.Float64Var((*float64)(&o.PriorSD), "prior-sd", 0, "how many `POINTS` a rating may be off in the joint fit (default: fitted)")
	flags.BoolVar(&o.IgnoreRatings, "ignore-ratings", false, "fit the joint ratings to the results alone")
	flags.BoolVar(&c.simulate, "simulate", false, "add a simulation of the event, and joint ratings")
	flags.IntVar(&o.Trials, "trials", 20_000, "simulate the event `N` times")
	flags.Uint64Var(&o.Seed, "seed", 1, "the simulation's `SEED`")
	readingFlags(cmd, &c.reading)
	return cmd
}

func (c *crosstableCommand) checkFlags(cmd *cobra.Command) error {
	// To the options, 0 means the default; on the command line it is a mistake.
	for _, name := range []string{"level", "k", "bonus", "rules", "prior-sd", "trials", "top"} {
		if flag := cmd.Flags().Lookup(name); flag.Changed && (flag.Value.String() == "0" || flag.Value.String()[0] == '-') {
			return fmt.Errorf("--%s must be more than 0", name)
		}
	}
	for _, table := range c.tables {
		if !slices.Contains(crosstable.Views(), table) {
			return fmt.Errorf("there is no table %q; they are %v", table, crosstable.Views())
		}
	}
	if c.format == formatCSV && len(c.tables) > 1 {
		return errors.New("a CSV file holds one table; give --table one name")
	}
	if c.date != "" {
		var err error
		if c.options.Date, err = time.Parse(time.DateOnly, c.date); err != nil {
			return fmt.Errorf("--date %q is not a date like 2025-07-31", c.date)
		}
	}
	changed := cmd.Flags().Changed
	c.joint = c.joint || changed("prior-sd") || c.options.IgnoreRatings || slices.Contains(c.tables, crosstable.JointView)
	c.simulate = c.simulate || changed("trials") || changed("seed") || slices.Contains(c.tables, crosstable.LuckView)
	switch k, bonus := changed("k"), changed("bonus"); {
	case k && !bonus:
		c.options.System = cmp.Or(c.options.System, crosstable.FIDE)
	case bonus && !k:
		c.options.System = cmp.Or(c.options.System, crosstable.USChess)
	}
	c.options.Threads = c.threads
	return c.options.Validate()
}

func (c *crosstableCommand) run(ctx context.Context, args []string) error {
	tournament, err := c.open(ctx, args)
	if err != nil {
		return err
	}
	if tournament, err = reread(tournament, c.reading); err != nil {
		return err
	}
	sections, player, err := c.choose(tournament)
	if err != nil {
		return err
	}
	if c.interactive() && len(c.tables) == 0 {
		options := tui.CrosstableOptions{Tournament: tournament, Section: sections[0], Analysis: c.options}
		if player >= 0 {
			options.Player = &player
		}
		return c.openApp(ctx, tui.Options{Tab: tui.Crosstable, Crosstable: options})
	}
	for _, problem := range tournament.Problems {
		c.warnf("%s: %s", tournament.Source, problem)
	}
	summary := crosstable.Summary{Tournament: tournament}
	for _, section := range sections {
		analysis, err := c.analyse(ctx, section)
		if err != nil {
			return err
		}
		summary.Analyses = append(summary.Analyses, analysis)
	}
	return c.printSummary(summary, player)
}

func (c *crosstableCommand) open(ctx context.Context, args []string) (*crosstable.Tournament, error) {
	if len(args) == 0 {
		return crosstable.Sample(), nil
	}
	return crosstable.Open(ctx, c.opener(), args[0], c.progress())
}

// choose applies --section and --player. The player is an index, or -1 if none was asked for.
func (c *crosstableCommand) choose(t *crosstable.Tournament) ([]*crosstable.Section, int, error) {
	within := *t
	if c.section != "" {
		section, err := t.FindSection(c.section)
		if err != nil {
			return nil, 0, err
		}
		within.Sections = []*crosstable.Section{section}
	}
	if c.player == "" {
		return within.Sections, -1, nil
	}
	seats, err := within.FindPlayer(c.player)
	if err != nil {
		return nil, 0, err
	}
	return []*crosstable.Section{seats[0].Section}, seats[0].Player, nil
}

func (c *crosstableCommand) analyse(ctx context.Context, section *crosstable.Section) (*crosstable.Analysis, error) {
	analysis, err := crosstable.Analyse(section, c.options)
	switch {
	case err != nil:
		return nil, err
	case c.simulate:
		return analysis.WithLuck(ctx, c.progress())
	case c.joint || !analysis.HasExpectations():
		return analysis.WithJoint(ctx, c.progress())
	}
	return analysis, nil
}

// views returns the tables to print as text.
func (c *crosstableCommand) views(a *crosstable.Analysis) []crosstable.View {
	if len(c.tables) > 0 {
		return c.tables
	}
	views := []crosstable.View{crosstable.StandingsView}
	if a.Section.RoundRobin {
		views = append(views, crosstable.MatrixView)
	}
	if a.HasExpectations() {
		views = append(views, leaderViews...)
	}
	if a.Joint != nil {
		views = append(views, crosstable.JointView)
	}
	if a.Luck != nil {
		views = append(views, crosstable.LuckView)
	}
	return views
}

var leaderViews = []crosstable.View{crosstable.OverExpectedView, crosstable.AllPointsView, crosstable.ImprovementView}

func (c *crosstableCommand) printSummary(summary crosstable.Summary, marked int) error {
	first := summary.Analyses[0]
	var out result
	if c.plot != "" {
		chart := first.Chart(c.views(first)[0])
		if len(chart.Panels) == 0 {
			chart = first.Chart(crosstable.JointView)
		}
		if len(chart.Panels) == 0 {
			return fmt.Errorf("%s has no games to plot", summary.Tournament.Source)
		}
		if len(summary.Analyses) > 1 {
			c.warnf("the chart is of the first section; --section picks another")
		}
		chart.Title = summary.Tournament.Title(first.Section) + ". " + chart.Title
		out.chart = func() report.Chart { return chart.Marked(marked) }
	}
	card := marked >= 0 && len(c.tables) == 0
	switch {
	case c.format == formatJSON:
		out.json = summary.JSON()
	case c.format == formatCSV && card:
		out.csv = first.Card(marked).Games.Table
	case c.format == formatCSV:
		view := append(c.tables, crosstable.PlayersView)[0]
		if out.csv = summary.Table(view); len(out.csv.Rows) == 0 {
			c.warnf("the table %s is empty. %s", view, strings.Join(first.Table(view).Notes, " "))
		}
	case card:
		out.text = append([]report.Table{heading(summary.Tournament, first)}, first.Card(marked).Tables()...)
	default:
		out.text = c.textTables(summary)
	}
	return c.print(out)
}

func heading(t *crosstable.Tournament, a *crosstable.Analysis) report.Table {
	return report.Table{Title: t.Title(a.Section), Notes: []string{t.Format + ": " + a.Describe()}}
}

func (c *crosstableCommand) textTables(summary crosstable.Summary) []report.Table {
	var tables []report.Table
	for _, a := range summary.Analyses {
		tables = append(tables, heading(summary.Tournament, a))
		for _, view := range c.views(a) {
			table := a.Table(view)
			if slices.Contains(leaderViews, view) {
				table = table.Top(cmp.Or(c.top, publishedTop))
			} else if c.top > 0 {
				table = table.Top(c.top)
			}
			tables = append(tables, table.Table)
		}
	}
	return tables
}
