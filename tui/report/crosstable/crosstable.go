// Package crosstable turns a tournament's figures into sentences, tables, charts, cards,
// documents and JSON, for the Crosstable tab and the command alike.
package crosstable

import (
	stats "chesslab/stats/crosstable"
	"chesslab/tui/report"
)

// Event presents the analysis of one section.
type Event struct{ *stats.Analysis }

// Season presents a season's totals.
type Season struct{ *stats.Season }

// Event returns one of the season's.
func (s Season) Event(i int) Event { return Event{s.Events[i]} }

// Summary returns the season with all its events.
func (s Season) Summary() Summary {
	summary := Summary{Tournament: s.Tournament, Season: &s}
	for i := range s.Events {
		summary.Events = append(summary.Events, s.Event(i))
	}
	return summary
}

func (s Season) row(seat stats.Seat) row { return s.Event(s.EventOf(seat)).row(seat.Player) }

// Progress puts the stages of the work into words for show.
func Progress(show func(report.Progress)) func(stats.Progress) {
	return func(p stats.Progress) {
		words := [...]struct{ label, unit string }{
			stats.ReadingFile: {"reading", "bytes"}, stats.ReadingFiles: {"reading", "files"},
			stats.Fitting: {"fitting ratings", "steps"}, stats.Simulating: {"simulating", "events"},
		}[p.Stage]
		show(report.Progress{Label: words.label, Unit: words.unit, Done: int64(p.Done), Total: int64(p.Total), Elapsed: p.Elapsed})
	}
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
