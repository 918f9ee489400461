package study

import (
	"context"
	"fmt"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
)

// IsLong reports whether solving p may take longer than limit. An estimate that was cut short
// is far too low from ten men on, where each free pawn multiplies the work.
func IsLong(p board.Position, e endgame.Estimate, limit time.Duration) bool {
	return e.Time > limit || e.Guessed && p.Occupied().Count() >= 10
}

// Cost puts an estimate into words, such as "about 20 s and 1.5 GiB".
func Cost(e endgame.Estimate) string {
	switch {
	case e.Guessed:
		return fmt.Sprintf("%s and %v, at a rough guess", RoughTime(e.Time), e.Space)
	case e.Time < time.Second:
		return "under a second"
	}
	return fmt.Sprintf("about %s and %v", RoughTime(e.Time), e.Space)
}

// RoughTime rounds a duration to one unit, such as "3 min".
func RoughTime(d time.Duration) string {
	switch {
	case d < 90*time.Second:
		return fmt.Sprintf("%.0f s", max(d.Seconds(), 1))
	case d < 90*time.Minute:
		return fmt.Sprintf("%.0f min", d.Minutes())
	case d < 48*time.Hour:
		return fmt.Sprintf("%.0f h", d.Hours())
	}
	return fmt.Sprintf("%.0f days", d.Hours()/24)
}

// within is a context that ends after a time but shows no deadline, so that the solver
// gives up by itself on a step that is too large.
func within(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	timer := time.AfterFunc(limit, cancel)
	return ctx, func() {
		timer.Stop()
		cancel()
	}
}
