package report

import (
	"cmp"
	"slices"
)

// LineEnd is the height at which a named line ends.
type LineEnd struct {
	Series int
	Y      float64
}

// LineEnds lists the lines that are named at their ends and not in the legend:
// all that have a name, if there are several.
func (p Panel) LineEnds() []LineEnd {
	var ends []LineEnd
	for i, s := range p.Series {
		named := slices.ContainsFunc(ends, func(end LineEnd) bool { return p.Series[end.Series].Name == s.Name })
		if s.Shape != Line || s.Name == "" || named {
			continue
		}
		for k, y := range slices.Backward(s.Y) {
			if finite(s.X[k] + y) {
				ends = append(ends, LineEnd{i, y})
				break
			}
		}
	}
	if len(ends) < 2 {
		return nil
	}
	return ends
}

// Spaced moves the places of labels until they are a gap apart, in the same
// order, and from low to high if they fit.
func Spaced(places []float64, gap, low, high float64) []float64 {
	places = slices.Clone(places)
	order := make([]int, len(places))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(places[a], places[b]) })
	for _, i := range order {
		places[i] = max(places[i], low)
		low = places[i] + gap
	}
	for _, i := range slices.Backward(order) {
		places[i] = min(places[i], high)
		high = places[i] - gap
	}
	return places
}
