package figure

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"chesslab/engine/files"
	"chesslab/engine/plain"
	"chesslab/stats/pieces"
	"chesslab/stats/report"
)

// InputsTitle names in a few words what was read.
func InputsTitle(names []string) string {
	if len(names) == 0 {
		return ""
	}
	title := plain.Line(files.DisplayName(names[0]))
	if len(names) > 1 {
		title += fmt.Sprintf(" and %d more", len(names)-1)
	}
	return title
}

// Games accounts for every game that was read. The title says what they are.
func Games(s *pieces.Study, title string) report.Table {
	t := report.Table{Title: title, Columns: columns("Games", "Count", "Share", "Flag")}
	row := func(name string, games int, flag string) {
		t.Rows = append(t.Rows, []report.Cell{
			report.Text(name), count(games), report.Percent(float64(games)/float64(s.GamesRead), 1), report.Text(flag),
		})
	}
	row("read", s.GamesRead, "")
	row("used", s.GamesUsed, "")
	for _, skip := range s.Skipped {
		row(skip.Reason, skip.Games, skip.Flag)
	}
	t.Notes = []string{
		fmt.Sprintf("Variant: %s, with %s plies replayed. Seed: %d.", s.Variant, report.Count(s.PliesRead), s.Seed),
		fmt.Sprintf("Filter: %s.", s.Filter),
	}
	if len(s.Variants) > 1 || len(s.Variants) == 1 && s.Variants[s.Variant] == 0 {
		var counts []string
		for _, variant := range slices.Sorted(maps.Keys(s.Variants)) {
			counts = append(counts, report.Count(s.Variants[variant])+" "+variant)
		}
		t.Notes = append(t.Notes, "Variants read, and never pooled: "+strings.Join(counts, ", ")+".")
	}
	return t
}

// Estimates lists every estimate of the study, one a row, for CSV. Its column
// "kind" is "fit", "by_rating" or "curve"; only a curve has "at".
func Estimates(s *pieces.Study) report.Table {
	t := report.Table{Columns: columns("variant", "kind", "model", "snapshot", "min_elo", "n", "term", "at",
		"estimate", "std_error", "z", "p", "pawns", "pawns_std_error", "held_out_log_loss")}
	exact := func(v float64) report.Cell { return report.Float(v, 4) }
	add := func(kind string, fit *pieces.Fit, term string, at report.Cell, value pieces.Value, z, p report.Cell, pawns *pieces.Value) {
		var inPawns, pawnsError, loss report.Cell
		if pawns != nil {
			inPawns, pawnsError = exact(pawns.Estimate), exact(pawns.StdError)
		}
		if fit.HeldOut != nil {
			loss = exact(fit.HeldOut.LogLoss)
		}
		t.Rows = append(t.Rows, []report.Cell{
			report.Text(s.Variant), report.Text(kind), report.Text(string(fit.Model)), report.Text(string(fit.Snapshot)),
			report.Int(fit.MinElo), report.Int(fit.N), report.Text(term), at,
			exact(value.Estimate), exact(value.StdError), z, p, inPawns, pawnsError, loss,
		})
	}
	addTerms := func(kind string, fits []pieces.Fit) {
		for _, fit := range fits {
			for _, term := range fit.Terms {
				add(kind, &fit, term.Name, report.Cell{}, term.Value, exact(term.Z), exact(term.P), term.Pawns)
			}
		}
	}
	addTerms("fit", s.Fits)
	addTerms("by_rating", s.ByRating)
	for _, fit := range s.Fits {
		for _, curve := range fit.Curves {
			for _, point := range curve.Points {
				add("curve", &fit, curve.Piece, exact(point.At), point.Value, report.Cell{}, report.Cell{}, point.Pawns)
			}
		}
	}
	return t
}
