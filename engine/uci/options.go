package uci

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/endgame"
)

// settings are the options that need no new sources.
type settings struct {
	multiPV  int
	overhead time.Duration
	strategy answer.Strategy // empty for the best move under the Laws
}

var defaultSettings = settings{multiPV: 1, overhead: 50 * time.Millisecond}

const (
	mebibyte = 1 << 20
	noText   = "<empty>"
)

// A spin is an option that takes a whole number.
type spin struct {
	name            string
	value, min, max int
	set             func(int)
	reopens         bool // the sources must be opened again
}

func (s *session) spins() []spin {
	return []spin{
		{"Threads", cmp.Or(s.Config.Solver.Threads, runtime.GOMAXPROCS(0)), 1, 1024, func(n int) { s.Config.Solver.Threads = n }, true},
		{"Hash", cmp.Or(int(s.Config.Solver.Memory/mebibyte), 4096), 1, 1 << 20, func(n int) { s.Config.Solver.Memory = endgame.Bytes(max(n, leastHash)) * mebibyte }, true},
		{"MultiPV", s.settings.multiPV, 1, 256, func(n int) { s.settings.multiPV = n }, false},
		{"Move Overhead", int(s.settings.overhead.Milliseconds()), 0, 5000, func(n int) { s.settings.overhead = time.Duration(n) * time.Millisecond }, false},
	}
}

// leastHash, in MiB, replaces the smaller sizes that GUIs set by habit.
const leastHash = 256

func (s *session) listOptions() {
	for _, o := range s.spins() {
		s.say("option name %s type spin default %d min %d max %d", o.name, o.value, o.min, o.max)
	}
	s.say("option name Ponder type check default false")
	s.say("option name CacheDir type string default %s", cmp.Or(s.Config.Solver.CacheDir, noText))
	s.say("option name SyzygyPath type string default %s", cmp.Or(s.Config.Syzygy, noText))
	s.say("option name Strategy type string default %s", noText)
}

func (s *session) setOption(words []string) error {
	at := slices.Index(words, "value")
	if len(words) < 2 || words[0] != "name" || at == 1 {
		return errors.New("expected setoption name NAME value VALUE")
	}
	name, value := strings.Join(words[1:], " "), ""
	if at > 0 {
		name, value = strings.Join(words[1:at], " "), strings.TrimPrefix(strings.Join(words[at+1:], " "), noText)
	}
	for _, o := range s.spins() {
		if strings.EqualFold(name, o.name) {
			return s.setSpin(o, value)
		}
	}
	switch strings.ToLower(name) {
	case "ponder":
		return nil
	case "cachedir":
		s.Config.Solver.CacheDir = value
		return s.closeSources()
	case "syzygypath":
		return s.setSyzygy(value)
	case "strategy":
		return s.setStrategy(value)
	}
	return fmt.Errorf("there is no option %.40q", name)
}

func (s *session) setSpin(o spin, value string) error {
	n, err := strconv.Atoi(value)
	if err != nil || n < o.min || n > o.max {
		return fmt.Errorf("%s must be a number from %d to %d", o.name, o.min, o.max)
	}
	o.set(n)
	if o.reopens && n != o.value {
		return s.closeSources()
	}
	return nil
}

func (s *session) setSyzygy(path string) error {
	s.Config.Syzygy, s.Config.Use = path, cmp.Or(s.Config.Use, answer.Offline).With(answer.Syzygy, true)
	if err := s.closeSources(); err != nil || path == "" {
		return err
	}
	s.sources = answer.Open(s.Config)
	wdl, dtz := s.sources.SyzygyFiles()
	s.tell("found %d WDL and %d DTZ files", wdl, dtz)
	for _, warning := range s.sources.Warnings() {
		s.tell("warning: %s", warning)
	}
	return nil
}

func (s *session) setStrategy(value string) error {
	if value == "" {
		s.settings.strategy = nil
		return nil
	}
	strategy, err := answer.ParseStrategy(value)
	if err == nil {
		s.settings.strategy = strategy
	}
	return err
}
