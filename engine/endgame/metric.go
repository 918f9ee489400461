package endgame

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"chesslab/engine/endgame/internal/schedule"
)

// Plies counts half-moves.
type Plies int

// A Metric is a way to measure the length of a win. Each counts the move that
// ends it, and mate ends them all.
type Metric uint8

const (
	// DTZ ends with a capture or a pawn move.
	DTZ Metric = iota
	// DTZ50 is DTZ, among the wins that the 50-move rule leaves.
	DTZ50
	// DTC ends with a capture or a promotion.
	DTC
	// DTM ends only with mate. It is known for five men or fewer.
	DTM
	// DTF ends with a promotion that wins and leaves a clear lead in material.
	DTF

	metricCount
)

// AllMetrics lists the metrics.
func AllMetrics() []Metric { return []Metric{DTZ, DTZ50, DTC, DTM, DTF} }

// String returns a name such as "dtz".
func (m Metric) String() string { return "dt" + strings.ToLower(m.letter()) }

// letter is the metric's name in a [Strategy].
func (m Metric) letter() string { return [...]string{"Z", "Z50", "C", "M", "F"}[m] }

func (m Metric) kind() schedule.Kind {
	return [...]schedule.Kind{schedule.ToZeroing, schedule.ToZeroingFifty, schedule.ToConversion, schedule.ToMate, schedule.ToPromotion}[m]
}

// ParseMetrics reads "none", "all", or names such as "dtz,dtm".
func ParseMetrics(list string) ([]Metric, error) {
	switch list = strings.ToLower(strings.TrimSpace(list)); list {
	case "none":
		return nil, nil
	case "all":
		return AllMetrics(), nil
	}
	var metrics []Metric
	for name := range strings.SplitSeq(list, ",") {
		i := slices.IndexFunc(AllMetrics(), func(m Metric) bool { return m.String() == strings.TrimSpace(name) })
		if i < 0 {
			return nil, fmt.Errorf("unknown metric %q: use dtz, dtz50, dtc, dtm or dtf, or all or none", name)
		}
		if !slices.Contains(metrics, Metric(i)) {
			metrics = append(metrics, Metric(i))
		}
	}
	return metrics, nil
}

// A Strategy chooses among the moves that keep the result, by its first metric,
// then by its second, and so on: least for the winner and most for the loser.
// The empty Strategy is DTZ alone.
type Strategy []Metric

// ParseStrategy reads letters such as "FMZ". "Z50" is DTZ50.
func ParseStrategy(letters string) (Strategy, error) {
	var strategy Strategy
	for rest := strings.ToUpper(strings.TrimSpace(letters)); rest != "" || strategy == nil; {
		// DTZ50 goes first, since its letter starts with another's.
		known := []Metric{DTZ50, DTZ, DTC, DTM, DTF}
		i := slices.IndexFunc(known, func(m Metric) bool { return strings.HasPrefix(rest, m.letter()) })
		if i < 0 || slices.Contains(strategy, known[i]) {
			return nil, fmt.Errorf("strategy %q: give one or more of F, M, C, Z and Z50, each once, as in FMZ", letters)
		}
		strategy, rest = append(strategy, known[i]), rest[len(known[i].letter()):]
	}
	return strategy, nil
}

// String returns letters such as "FMZ".
func (s Strategy) String() string {
	var letters strings.Builder
	for _, m := range s.orDefault() {
		letters.WriteString(m.letter())
	}
	return letters.String()
}

func (s Strategy) orDefault() Strategy {
	if len(s) == 0 {
		return Strategy{DTZ}
	}
	return s
}

// A Depth is the length of a win.
type Depth struct {
	Plies Plies
	// Known is false for a draw, and where the depth was not asked for or cannot be had.
	Known bool
	// Exact is false for an upper limit: the tables left out some of the winner's moves.
	Exact bool
}

// String returns the plies, after "<=" for an upper limit, or nothing if they are not known.
func (d Depth) String() string {
	switch {
	case !d.Known:
		return ""
	case d.Exact:
		return strconv.Itoa(int(d.Plies))
	}
	return "<=" + strconv.Itoa(int(d.Plies))
}
