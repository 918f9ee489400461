// Package report turns results into tables and charts, and writes them as
// aligned text, CSV, JSON, PNG and SVG.
//
// A [Table] or [Chart] is a plain value. The terminal app draws the same value
// that this package prints, so a screen and its export cannot disagree.
package report
