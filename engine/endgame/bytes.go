package endgame

import (
	"fmt"
	"math"

	"github.com/dustin/go-humanize"
)

// Bytes is an amount of memory or disk.
type Bytes int64

// ParseBytes reads a size such as "4GiB" or "500 MB".
func ParseBytes(size string) (Bytes, error) {
	n, err := humanize.ParseBytes(size)
	if err != nil || n == 0 || n > math.MaxInt64/16 {
		return 0, fmt.Errorf("%q is not a size such as 4GiB or 500MB", size)
	}
	return Bytes(n), nil
}

// String returns a size such as "4.0 GiB".
func (b Bytes) String() string { return humanize.IBytes(uint64(max(b, 0))) }
