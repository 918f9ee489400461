package crosstable

import "time"

// Stage is a kind of long work.
type Stage uint8

// The stages, with what each counts.
const (
	ReadingFile  Stage = iota // bytes
	ReadingFiles              // files
	Fitting                   // steps
	Simulating                // events
)

// Progress is how far a stage has come.
type Progress struct {
	Stage       Stage
	Done, Total int // Total is 0 when unknown
	Elapsed     time.Duration
}

// reporter adapts an optional progress function to counts of work done.
func reporter(progress func(Progress), stage Stage) func(done, total int) {
	start := time.Now()
	return func(done, total int) {
		if progress != nil {
			progress(Progress{stage, done, total, time.Since(start)})
		}
	}
}
