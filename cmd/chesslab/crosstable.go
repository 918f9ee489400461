package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"chesslab/engine/plain"
	"chesslab/stats/crosstable"
	"chesslab/tui"
	eventreport "chesslab/tui/report/crosstable"
)

// crosstableCommand holds the flags of "chesslab crosstable".
type crosstableCommand struct {
	*app
	options               crosstable.Options
	reading               crosstable.Reading
	tables                []eventreport.View
	date                  string
	section, player       string
	output, report, title string
	top                   int
	joint, simulate       bool
}

var allViews = slices.Concat(eventreport.Views(), eventreport.SeasonViews())

func newCrosstableCommand(a *app) *cobra.Command {
	c := &crosstableCommand{app: a}
	cmd := &cobra.Command{
		Use:   "crosstable [FILE|FOLDER|URL]...",
		Short: "Find who over-performed in a tournament",
		Long: `Reads a tournament and gives the standings, and each player's expected score,
performance with its interval, projected rating and tie-breaks. Several files, or
a folder, make a season. With no file it uses a made-up sample.

The format is found from the content: US Chess crosstable (text or saved page),
rating report or standings JSON; FIDE TRF; PGN; WinTD; and a table with one
game or one player a row, as CSV, xlsx or a page from chess-results.com, Vega
or Papi.`,
		Example: `  chesslab crosstable event.trf
  chesslab crosstable event.txt --bonus 12 --format csv > players.csv
  chesslab crosstable games.pgn --table joint,luck --plot ratings.png
  chesslab crosstable event.trf --table tiebreaks --tiebreaks buchholz_cut1,wins
  chesslab crosstable event.trf --class U1800 --report u1800.html
  chesslab crosstable season/ --format xlsx --output season.xlsx
  chesslab crosstable --player "Nils Checkholm" --simulate --format text`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := c.checkFlags(cmd); err != nil {
				return usagef("%w", err)
			}
			if err := c.checkOutputs(); err != nil {
				return err
			}
			return c.run(cmd.Context(), args)
		},
	}
	c.addOutputFlags(cmd)
	flags, o := cmd.Flags(), &c.options
	listFlag(cmd, &c.tables, "table", "tables to print, instead of opening the app", allViews...)
	flags.IntVar(&c.top, "top", 0, "print only the first `N` rows of a text table (default: 6 leaders, and all of the rest)")
	flags.StringVar(&c.section, "section", "", "take only the section with this `NAME` or position")
	flags.StringVar(&c.player, "player", "", "show the card of the player with this `NAME`, number or ID")
	flags.Func("class", "take only the players in this `CLASS`; may be repeated:\n"+crosstable.ClassForms, func(text string) error {
		o.Classes = append(o.Classes, crosstable.Class(text))
		return nil
	})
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
		if !slices.Contains(allViews, table) {
			return fmt.Errorf("there is no table %q; they are %v", table, allViews)
		}
	}
	if err := c.inferFormat(); err != nil {
		return err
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
	c.joint = c.joint || changed("prior-sd") || c.options.IgnoreRatings || slices.Contains(c.tables, eventreport.JointView)
	c.simulate = c.simulate || changed("trials") || changed("seed") || slices.Contains(c.tables, eventreport.LuckView)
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
	tournament.Name = cmp.Or(plain.Line(c.title), tournament.Name)
	sections, seats, err := c.choose(tournament)
	if err != nil {
		return err
	}
	wholeSeason := tournament.Season && len(sections) == len(tournament.Sections) && c.section == ""
	if c.interactive() && len(c.tables) == 0 && c.output == "" && c.report == "" {
		options := tui.CrosstableOptions{Tournament: tournament, Files: args, Analysis: c.options}
		if len(seats) > 0 {
			options.Section, options.Player = seats[0].Section, &seats[0].Player
		} else if !wholeSeason {
			options.Section = sections[0]
		}
		options.WholeSeason = wholeSeason
		return c.openApp(ctx, tui.Options{Tab: tui.Crosstable, Crosstable: options})
	}
	for _, problem := range tournament.Problems {
		if tournament.Files() == 1 {
			problem.File = tournament.Source
		}
		c.warnf("%s", problem)
	}
	summary, err := c.summarise(ctx, tournament, sections, wholeSeason)
	if err != nil {
		return err
	}
	return c.publish(summary, seats)
}

func (c *crosstableCommand) open(ctx context.Context, args []string) (*crosstable.Tournament, error) {
	if len(args) == 0 {
		return withReading(crosstable.Sample(), c.reading)
	}
	tournament, err := crosstable.OpenAll(ctx, c.opener(), args, eventreport.Progress(c.progress()))
	if err != nil {
		return nil, err
	}
	return withReading(tournament, c.reading)
}

// choose applies --section and --player. The seats are where that player is in each event, and none without --player.
func (c *crosstableCommand) choose(t *crosstable.Tournament) ([]*crosstable.Section, []crosstable.Seat, error) {
	within := *t
	if c.section != "" {
		section, err := t.FindSection(c.section)
		if err != nil {
			return nil, nil, err
		}
		within.Sections = []*crosstable.Section{section}
	}
	if c.player == "" {
		return within.Sections, nil, nil
	}
	seats, err := within.FindPlayer(c.player)
	if err != nil {
		return nil, nil, err
	}
	if t.Season && len(seats) == len(t.Members[t.MemberAt(seats[0])].Seats) {
		return within.Sections, seats, nil
	}
	return []*crosstable.Section{seats[0].Section}, seats, nil
}

// summarise analyses the sections. It fits joint ratings unasked where a single file has no ratings to expect a score from.
func (c *crosstableCommand) summarise(ctx context.Context, t *crosstable.Tournament, sections []*crosstable.Section, wholeSeason bool) (eventreport.Summary, error) {
	summary := eventreport.Summary{Tournament: t}
	var err error
	if wholeSeason {
		summary.Season = new(eventreport.Season)
		if summary.Season.Season, err = crosstable.AnalyseSeason(t, c.options); err != nil {
			return summary, err
		}
	} else if slices.ContainsFunc(c.tables, isSeasonView) {
		return summary, usagef("the tables %v are for a whole season: give several files or a folder, and no --section", eventreport.SeasonViews())
	}
	inClass := 0
	for i, section := range sections {
		var a *crosstable.Analysis
		if wholeSeason {
			a = summary.Season.Events[i]
		} else if a, err = crosstable.Analyse(section, c.options); err != nil {
			return summary, err
		}
		switch inClass += a.InClass; {
		case c.simulate:
			a, err = a.WithLuck(ctx, eventreport.Progress(c.progress()))
		case c.joint || !a.HasExpectations() && (!wholeSeason || t.Files() == 1):
			a, err = a.WithJoint(ctx, eventreport.Progress(c.progress()))
		}
		if err != nil {
			return summary, err
		}
		summary.Events = append(summary.Events, eventreport.Event{Analysis: a})
	}
	if inClass == 0 {
		return summary, fmt.Errorf("%s shows no player in the class %s; --table classes lists those that it has", t.Source, c.options.ClassName())
	}
	return summary, nil
}

func isSeasonView(view eventreport.View) bool {
	return slices.Contains(eventreport.SeasonViews(), view)
}
