// Package simulation turns a record's distributions and intervals into words,
// tables, charts and JSON, for the Simulation tab and for the command alike.
package simulation

import (
	"fmt"
	"math"

	"chesslab/engine/plain"
	"chesslab/stats/elo"
	"chesslab/stats/simulate"
	"chesslab/tui/report"
)

// scoreInWords sums a record up: "108 points in 168 games, 60 drawn".
func scoreInWords(r simulate.Record) string {
	return fmt.Sprintf("%s in %s, %d drawn", report.Counted(r.Score, "point"), report.Counted(len(r.Opponents()), "game"), r.Draws)
}

// Title is a record's name and score.
func Title(r simulate.Record) string {
	if r.Name == "" {
		return scoreInWords(r)
	}
	return plain.Line(r.Name) + ": " + scoreInWords(r)
}

// tailName names a tail, as in "108 or more".
func tailName(t simulate.Tail) string {
	if t.Upper {
		return fmt.Sprintf("%g or more", t.Score)
	}
	return fmt.Sprintf("%g or less", t.Score)
}

// starred gives an interval, as in "2503.6 to 2579.4" or "1710.2 or more", with a star if it has fewer draws.
func starred(i simulate.Interval) string {
	if i.FewerDraws {
		return ends(i) + " *"
	}
	return ends(i)
}

func ends(i simulate.Interval) string {
	switch {
	case math.IsInf(float64(i.High), 0):
		return fmt.Sprintf("%.1f or more", i.Low)
	case math.IsInf(float64(i.Low), 0):
		return fmt.Sprintf("%.1f or less", i.High)
	}
	return fmt.Sprintf("%.1f to %.1f", i.Low, i.High)
}

// chance writes a probability as a percentage, with the decimals that its size calls for.
func chance(p float64) string {
	switch {
	case p < 1e-6:
		return "<0.0001%"
	case p < 1e-3:
		return fmt.Sprintf("%.4f%%", 100*p)
	case p > 0.9999 && p < 1:
		return ">99.99%"
	}
	return fmt.Sprintf("%.2f%%", 100*p)
}

// Luck says how often the assumed rating gives a score as far out as the observed one.
func Luck(run simulate.Run) string {
	p, odds := run.Tail.Chance(run.Exact), ""
	if p >= 1e-6 && p < 0.25 {
		odds = " (1 in " + report.Count(int(math.Round(1/p))) + ")"
	}
	return fmt.Sprintf("At a rating of %g, the chance of scoring %s is %s%s.", run.Hypothesis.Rating, tailName(run.Tail), chance(p), odds)
}

// Fit says whether the score rejects a rating.
func Fit(rating elo.Rating, i simulate.Interval) (string, report.Tone) {
	verdict, place, tone := "fits the score", "inside", report.Good
	if !i.Holds(rating) {
		verdict, place, tone = "is too high", "outside", report.Bad
		if rating < i.Low {
			verdict = "is too low"
		}
	}
	return fmt.Sprintf("%g %s: it is %s the %s interval, %s.", rating, verdict, place, report.Level(i.Level), ends(i)), tone
}

// Fitting says which ratings the score does not reject.
func Fitting(i simulate.Interval) string {
	return fmt.Sprintf("The score fits a rating of %s, with %s confidence.", ends(i), report.Level(i.Level))
}

// Performance says what one rating the score is worth.
func Performance(a *simulate.Analysis) string {
	against := fmt.Sprintf("%g of %d against an average of %.0f", a.Record().Score, a.Games(), a.AverageOpponent())
	if rating, ok := a.Performance(); ok {
		return fmt.Sprintf("%s is a performance of %.0f.", against, rating)
	}
	return against + " is too one-sided to give a performance."
}

// Notes say where a record is from, or what was left out of it.
func Notes(r simulate.Record, sample bool) []string {
	if sample {
		return []string{"Real games, collected by Chris Carson and analysed by Walter Koroljow."}
	}
	return r.Notes
}

// FewerDraws warns that a run has fewer draws than were asked for, or is empty.
func FewerDraws(run simulate.Run) string {
	if run.Model.Draws() >= run.Hypothesis.Draws {
		return ""
	}
	return fmt.Sprintf("At %g the model allows only %.1f draws, so it uses that many.", run.Hypothesis.Rating, run.Model.Draws())
}

// Progress names some work and its unit, and passes its progress on to show.
func Progress(show func(report.Progress), label, unit string) simulate.Progress {
	return func(done, total int64) { show(report.Progress{Label: label, Done: done, Total: total, Unit: unit}) }
}
