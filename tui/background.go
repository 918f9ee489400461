package tui

import (
	"bytes"
	"os"
	"runtime"
	"strconv"
	"strings"
)

// The app asks the terminal for its background colour but does not wait, for
// some terminals never answer. It starts on a guess, and changes if it was wrong.

func canAskBackground() bool {
	// These consoles print the question, or deliver the answer as key presses.
	return runtime.GOOS != "windows" && os.Getenv("TERM") != "linux"
}

// backgroundReader takes the answer out of the terminal's input, where Bubble Tea would read it as keys.
type backgroundReader struct {
	*os.File
	report func(dark bool)
	answer []byte // not nil while an answer is arriving
}

const (
	answerStart   = "\x1b]11;"
	longestAnswer = 64
)

func (r *backgroundReader) Read(p []byte) (int, error) {
	n, err := r.File.Read(p)
	return len(r.strip(p[:n])), err
}

// strip removes answers from input, in place.
func (r *backgroundReader) strip(input []byte) []byte {
	kept := input[:0]
	for i := 0; i < len(input); i++ {
		switch b := input[i]; {
		case r.answer == nil && bytes.HasPrefix(input[i:], []byte(answerStart)):
			r.answer = []byte{}
			i += len(answerStart) - 1
		case r.answer == nil:
			kept = append(kept, b)
		case b == '\a' || b == '\\' || len(r.answer) == longestAnswer:
			if dark, ok := isDark(strings.TrimSuffix(string(r.answer), "\x1b")); ok {
				r.report(dark)
			}
			r.answer = nil
		default:
			r.answer = append(r.answer, b)
		}
	}
	return kept
}

// isDark reads a colour such as "rgb:ffff/ffff/dddd".
func isDark(colour string) (dark, ok bool) {
	_, channels, _ := strings.Cut(colour, ":")
	parts := strings.Split(channels, "/")
	if len(parts) < 3 {
		return false, false
	}
	luma := 0.0
	for i, weight := range []float64{0.299, 0.587, 0.114} {
		value, err := strconv.ParseUint(parts[i], 16, 16)
		if err != nil || len(parts[i]) > 4 {
			return false, false
		}
		luma += weight * float64(value) / float64(int(1)<<(4*len(parts[i]))-1)
	}
	return luma < 0.5, true
}
