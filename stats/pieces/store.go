package pieces

import (
	"cmp"
	"slices"
)

const (
	// pageSize is the number of games in a page. Pages never move, so the
	// store grows without copying, and can be read while it does.
	pageSize = 4096

	// MaxSurvivalGames is the size of the sample on which the survival model is fitted.
	MaxSurvivalGames = 200_000
)

type page struct {
	games     [pageSize]game
	snapshots []features // pageSize of the first kind, then of the second, and so on
}

// A shelf holds the replayed games of one variant. A copy of it stays valid
// while games are added to the original.
type shelf struct {
	pages []*page
	count int
}

func (s *shelf) game(i uint32) *game { return &s.pages[i/pageSize].games[i%pageSize] }

func (s *shelf) features(i uint32, snapshot int) features {
	return s.pages[i/pageSize].snapshots[snapshot*pageSize+int(i%pageSize)]
}

func (s *shelf) add(g game, snapshots []features) {
	at := s.count % pageSize
	if at == 0 {
		s.pages = append(s.pages, &page{snapshots: make([]features, pageSize*len(snapshots))})
	}
	last := s.pages[len(s.pages)-1]
	last.games[at] = g
	for kind, f := range snapshots {
		last.snapshots[kind*pageSize+at] = f
	}
	s.count++
}

// A sampled game is one of those with the lowest draws for the survival model.
type sampled struct {
	draw    float64
	game    uint32
	history history
}

// lowestDraws sorts the games by their draws and keeps at most limit.
func lowestDraws(games []sampled, limit int) []sampled {
	slices.SortFunc(games, func(a, b sampled) int { return cmp.Compare(a.draw, b.draw) })
	return slices.Delete(games, min(limit, len(games)), len(games))
}

// A store gathers all that is known of one variant.
type store struct {
	shelf
	tally
	numbers    map[identity]uint32 // of the players
	sample     []sampled
	sampleSize int
	wanted     float64 // no game with a higher draw can join the sample
}

func newStore() store {
	return store{numbers: map[identity]uint32{nobody: 0}, sampleSize: MaxSurvivalGames, wanted: 1}
}

func (s *store) keep(e *entry, snapshots []features, seed uint64) {
	for side, name := range e.names {
		number, known := s.numbers[name]
		if !known {
			number = uint32(len(s.numbers))
			s.numbers[name] = number
		}
		e.players[side] = number
	}
	if e.history != nil {
		s.sample = append(s.sample, sampled{e.id.draw(seed, forSurvival), uint32(s.count), e.history})
		if len(s.sample) > s.sampleSize+s.sampleSize/4 {
			s.sample = lowestDraws(s.sample, s.sampleSize)
			s.wanted = s.sample[s.sampleSize-1].draw
		}
	}
	s.shelf.add(e.game, snapshots)
}
