package pieces

import (
	"strings"
	"unicode/utf8"

	"chesslab/engine/pgn"
)

// An identity is a hash that stands for a game or a player. Every random choice
// about a game is made from its identity and the seed, so none depends on where
// or when the game was read.
type identity uint64

// with returns the identity of id followed by v. It is a step of SplitMix64.
func (id identity) with(v uint64) identity {
	z := (uint64(id) ^ v) + 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return identity(z ^ z>>31)
}

// A purpose keeps the random choices about one game independent.
type purpose uint64

const (
	forHoldingOut purpose = iota
	forSurvival
	forSnapshots // and the values after it
)

// draw returns a number that is uniform in [0, 1).
func (id identity) draw(seed uint64, p purpose) float64 {
	return float64(id.with(seed).with(uint64(p))>>11) / (1 << 53)
}

// nobody is the identity of a tag that is absent or says "unknown".
const nobody identity = 0

// identify hashes a tag's value, whatever its letter case. Bytes that are not UTF-8 stay
// as they are, so that names which differ only in those are not taken for one.
func identify(tag pgn.Tag) identity {
	text := tag.Raw
	for _, c := range text {
		if c >= utf8.RuneSelf {
			if utf8.Valid(text) {
				text = []byte(strings.ToLower(tag.Value()))
			}
			break
		}
	}
	if len(text) == 0 || len(text) == 1 && (text[0] == '?' || text[0] == '-') {
		return nobody
	}
	hash := identity(14695981039346656037) // FNV-1a
	for _, c := range text {
		if c-'A' < 26 {
			c += 'a' - 'A'
		}
		hash = (hash ^ identity(c)) * 1099511628211
	}
	return hash
}
