package report

import (
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// Progress is how far a piece of work has come.
type Progress struct {
	Label       string // such as "reading"
	Done, Total int64  // Total is 0 when unknown
	Unit        string // plural, such as "games"; "bytes" are shown as kB, MB and so on
	Elapsed     time.Duration
	Left        time.Duration // set only for work of uneven pace, whose rate would mislead
}

// Fraction returns the share done, and whether the total is known.
func (p Progress) Fraction() (float64, bool) {
	if p.Left > 0 {
		return p.Elapsed.Seconds() / (p.Elapsed + p.Left).Seconds(), true
	}
	if p.Total <= 0 {
		return 0, false
	}
	return min(max(float64(p.Done)/float64(p.Total), 0), 1), true
}

// String gives the count, the rate and the time left, as far as they are known.
func (p Progress) String() string {
	parts := []string{p.Label}
	switch {
	case p.Total > 0 && p.Unit == "bytes":
		parts = append(parts, p.amount(p.Done)+" / "+p.amount(p.Total))
	case p.Total > 0:
		parts = append(parts, Count(p.Done)+" / "+p.amount(p.Total))
	case p.Done > 0:
		parts = append(parts, p.amount(p.Done))
	}
	if p.Elapsed <= 0 {
		return strings.TrimSpace(strings.Join(parts, "  "))
	}
	rate := float64(p.Done) / p.Elapsed.Seconds()
	switch {
	case p.Left > 0:
	case rate > 0 && p.Unit == "bytes":
		parts = append(parts, p.amount(int64(rate))+"/s")
	case rate > 0:
		parts = append(parts, Compact(rate)+"/s")
	}
	switch {
	case p.Left > 0:
		parts = append(parts, roughly(p.Left.Seconds())+" left")
	case rate > 0 && p.Total >= p.Done:
		parts = append(parts, roughly(float64(p.Total-p.Done)/rate)+" left")
	default:
		parts = append(parts, roughly(p.Elapsed.Seconds())+" so far")
	}
	return strings.TrimSpace(strings.Join(parts, "  "))
}

func (p Progress) amount(n int64) string {
	if p.Unit == "bytes" {
		return humanize.Bytes(uint64(max(n, 0)))
	}
	return strings.TrimSpace(Count(n) + " " + p.Unit)
}

func roughly(seconds float64) string {
	switch {
	case seconds < 90:
		return fmt.Sprintf("%.0f s", max(seconds, 1))
	case seconds < 90*60:
		return fmt.Sprintf("%.0f min", seconds/60)
	default:
		return fmt.Sprintf("%.1f h", seconds/3600)
	}
}
