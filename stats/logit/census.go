package logit

import (
	"cmp"
	"math"
	"slices"
)

// A Player is a number that stands for one of those who took part.
type Player uint32

// The numbers that stand for more than one person. Others count up from FirstPlayer.
const (
	// Unnamed is anybody who is not known.
	Unnamed Player = iota
	// Lone is anybody who is known to have played only this game.
	Lone
	FirstPlayer
)

// A Pair is the players of a game, the lower number first. A design that is to be
// clustered must have all the games of a pair one after the other.
type Pair [2]Player

// SameGame is the Pair of a case that belongs to the same game as the one before it.
var SameGame = Pair{math.MaxUint32, math.MaxUint32}

const (
	// MinClusters is the fewest players that errors are clustered on. With fewer, the
	// error is itself so uncertain that a normal interval is too narrow.
	MinClusters = 30
	// A player who is in more than this share of the games is prominent.
	prominentShare = 0.1
)

// A Census says who played some games.
type Census struct {
	Games, Players int
	// Prominent lists the players who are in more than a tenth of the games, the commonest first.
	// They are no clusters: the scores of all games add up to zero, so that those of a player
	// who is in most of them nearly do, and would make the errors vanish.
	Prominent []Attendance

	numbers Player // all are below it
	memory  int64
	// concentration is the sum of the squares of the clusters' shares of the games.
	concentration float64
}

// An Attendance is how many games a player is in.
type Attendance struct {
	Player Player
	Games  int
}

// TakeCensus counts the games of players whose numbers are below a bound. It, and clustering by it,
// work in so many bytes: if those are too few for all players at once, they scan the games again.
func TakeCensus(numbers Player, memory int64, scan func(visit func([]Pair)) error) (*Census, error) {
	c := &Census{numbers: max(numbers, FirstPlayer), memory: memory}
	var counts []uint32
	for _, some := range c.ranges(4) {
		counts, c.Games = zeroed(counts, int(some.size)), 0
		count := func(p Player) {
			if p-some.first < some.size {
				counts[p-some.first]++
			}
		}
		err := scan(func(pairs []Pair) {
			for _, pair := range pairs {
				if pair == SameGame {
					continue
				}
				c.Games++
				if count(pair[0]); pair[1] != pair[0] || pair[1] == Lone {
					count(pair[1])
				}
			}
		})
		if err != nil {
			return nil, err
		}
		for i, games := range counts {
			c.add(some.first+Player(i), int(games))
		}
	}
	slices.SortStableFunc(c.Prominent, func(a, b Attendance) int { return cmp.Compare(b.Games, a.Games) })
	return c, nil
}

func (c *Census) add(p Player, games int) {
	switch share := float64(games) / float64(c.Games); {
	case games == 0 || p == Unnamed:
	case p == Lone:
		c.Players += games
	case share > prominentShare:
		c.Players++
		c.Prominent = append(c.Prominent, Attendance{p, games})
	default:
		c.Players++
		c.concentration += share * share
	}
}

// CanCluster reports whether there are enough players, beside the prominent ones, to cluster on.
func (c *Census) CanCluster() bool { return c.Players-len(c.Prominent) >= MinClusters }

func (c *Census) isCluster(p Player) bool {
	for _, prominent := range c.Prominent {
		if prominent.Player == p {
			return false
		}
	}
	return p >= FirstPlayer
}

// A playerRange is as many players as memory has room for.
type playerRange struct{ first, size Player }

func (c *Census) ranges(bytesEach int) (ranges []playerRange) {
	size := Player(min(max(c.memory/int64(bytesEach), 1), int64(c.numbers)))
	for first := Player(0); first < c.numbers; first += size {
		ranges = append(ranges, playerRange{first, min(size, c.numbers-first)})
	}
	return ranges
}
