package crosstable

import (
	"strings"

	"chesslab/assets"
)

// Sample returns the built-in tournament, which is made up: an open Swiss and a
// closed round robin.
func Sample() *Tournament {
	t, err := Read(strings.NewReader(assets.Crosstable()), "the built-in sample")
	if err != nil {
		panic("crosstable: " + err.Error())
	}
	return t
}
