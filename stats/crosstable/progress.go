package crosstable

import (
	"time"

	"chesslab/stats/report"
)

// reporter adapts an optional progress function to counts of work done.
func reporter(progress func(report.Progress), label, unit string) func(done, total int) {
	start := time.Now()
	return func(done, total int) {
		if progress != nil {
			progress(report.Progress{Label: label, Done: int64(done), Total: int64(total), Unit: unit, Elapsed: time.Since(start)})
		}
	}
}
