package pieces

// A histogram counts small whole numbers, for quantiles without sorting.
type histogram struct {
	counts [max(MaxPlies, maxRating) + 1]int
	total  int
}

func (h *histogram) add(value int) {
	h.counts[value]++
	h.total++
}

// quantile returns the least value that a share q of all do not exceed.
func (h *histogram) quantile(q float64) int {
	seen := 0
	for value, count := range h.counts {
		if seen += count; count > 0 && float64(seen) >= q*float64(h.total) {
			return value
		}
	}
	return 0
}
