package pieces

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"chesslab/stats/report"
)

// featureVersion is the value of a feature file's version column.
const featureVersion = 1

// gameColumns describe a game, and snapshotColumns each of its snapshots. The
// last column of all is historyColumn.
var (
	gameColumns = []string{
		"version", "seed", "game", "variant", "start", "time_control", "termination",
		"white_elo", "black_elo", "earlier_games", "plies", "result", "used",
	}
	snapshotColumns = slices.Concat(countNames[:], []string{"ply", "material", "quiet"})
)

const historyColumn = "history"

// columnPrefix returns the start of a snapshot's column names, in a form that R leaves alone.
func (s Snapshot) columnPrefix() string { return strings.ReplaceAll(string(s), "-", "") + "_" }

// WriteFeatures writes a CSV file with a row for every replayed game, in time
// order, and columns for every snapshot. The column "used" marks the games that
// pass the filter. A [Reader] can read the file in place of the games.
// Progress may be nil.
func (g *Games) WriteFeatures(ctx context.Context, w io.Writer, filter Filter, progress func(report.Progress)) error {
	if err := filter.Validate(); err != nil {
		return err
	}
	g.prepare()
	header := slices.Clone(gameColumns)
	for _, snapshot := range g.snapshots {
		for _, column := range snapshotColumns {
			header = append(header, snapshot.columnPrefix()+column)
		}
	}
	out := bufio.NewWriterSize(w, 1<<16)
	fmt.Fprintln(out, strings.Join(append(header, historyColumn), ","))

	histories := make(map[uint32]history, len(g.sample))
	for _, one := range g.sample {
		histories[one.game] = one.history
	}
	sieve := g.sieve(filter)
	var row csvRow
	for n, i := range g.order {
		if n%pageSize == 0 {
			if err := ctx.Err(); err != nil {
				return err
			}
			if progress != nil {
				progress(report.Progress{Label: "writing", Done: int64(n), Total: int64(g.count), Unit: "games"})
			}
		}
		row = row[:0]
		g.describe(&row, i)
		row.flag(sieve.verdict(i) == used)
		for kind := range g.snapshots {
			row.features(g.features(i, kind))
		}
		row.history(histories[i])
		if _, err := out.Write(append(row, '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}

// describe writes the game's own columns, up to the result.
func (g *Games) describe(row *csvRow, i uint32) {
	game := g.game(i)
	row.number(featureVersion)
	*row = append(strconv.AppendUint(*row, g.seed, 10), ",g"...) // the letter keeps spreadsheets from seeing a number
	*row = append(strconv.AppendUint(*row, uint64(game.id), 16), ',')
	row.text(g.variant.String())
	if game.start != 0 {
		*row = game.start.time().AppendFormat(*row, time.RFC3339)
	}
	row.text("")
	row.text(string(speeds[game.speed]))
	row.text(string(terminations[game.termination]))
	for _, rating := range game.ratings {
		if rating == 0 {
			row.text("")
		} else {
			row.number(int(rating))
		}
	}
	row.number(int(g.earlier[i]))
	row.number(int(game.plies))
	row.text([...]string{blackWon: "0", drawn: "0.5", whiteWon: "1", undecided: ""}[game.result])
}

// A csvRow is a line in the making. No field needs quotes, since none holds users' text.
type csvRow []byte

func (r *csvRow) text(s string) { *r = append(append(*r, s...), ',') }

func (r *csvRow) number(n int) { *r = append(strconv.AppendInt(*r, int64(n), 10), ',') }

func (r *csvRow) flag(set bool) {
	if set {
		r.number(1)
	} else {
		r.number(0)
	}
}

func (r *csvRow) features(f features) {
	if f == absent {
		*r = append(*r, strings.Repeat(",", len(snapshotColumns))...)
		return
	}
	for count := range allCounts {
		r.number(f.difference(count))
	}
	r.number(f.ply())
	r.number(f.left())
	r.flag(f.quiet())
}

// history writes words such as "p12/1/0/-1/0/0": a ply, and the five differences from then on.
func (r *csvRow) history(changes history) {
	for i, f := range changes {
		if i > 0 {
			*r = append(*r, ' ')
		}
		*r = strconv.AppendInt(append(*r, 'p'), int64(f.ply()), 10)
		for piece := range materialCounts {
			*r = strconv.AppendInt(append(*r, '/'), int64(f.difference(piece)), 10)
		}
	}
}
