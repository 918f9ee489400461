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
func (m Metric) String() string { return "dt" + strings.ToLower(m.Letter()) }

// Letter is the metric's name in a strategy, such as "Z".
func (m Metric) Letter() string { return [...]string{"Z", "Z50", "C", "M", "F"}[m] }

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

// A Depth is the length of a win.
type Depth struct {
	Plies Plies
	// Known is false for a draw, and where the depth was not asked for or cannot be had.
	Known bool
	// Exact is false for an upper limit: the tables left out some of the winner's moves.
	Exact bool
	// Rounded is set for Syzygy's figure where that counts whole moves. The limit is then one ply more.
	Rounded bool
}

// String returns the plies, after "<=" for an upper limit and "~" for a rounded one, or nothing if they are not known.
func (d Depth) String() string {
	switch {
	case !d.Known:
		return ""
	case d.Exact:
		return strconv.Itoa(int(d.Plies))
	case d.Rounded:
		return "~" + strconv.Itoa(int(d.Plies))
	}
	return "<=" + strconv.Itoa(int(d.Plies))
}
