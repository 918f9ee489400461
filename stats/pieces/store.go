package pieces

const (
	// pageSize is the number of games in a page. Pages never move, so the
	// store grows without copying, and can be read while it does.
	pageSize = 4096

	// maxSurvivalGames is the size of the sample on which the survival model is fitted.
	maxSurvivalGames = 200_000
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

// lowestDraws holds the games with the lowest draws so far. Once it is full, it
// is a heap with the highest of them on top.
type lowestDraws struct {
	games []sampled
	limit int
}

// bar is the draw that a game must be below to get in.
func (l *lowestDraws) bar() float64 {
	if len(l.games) < l.limit {
		return 1
	}
	return l.games[0].draw
}

func (l *lowestDraws) offer(game sampled) {
	switch {
	case game.draw >= l.bar():
	case len(l.games) == l.limit:
		l.games[0] = game
		l.sink(0)
	default:
		if l.games = append(l.games, game); len(l.games) == l.limit {
			for i := l.limit / 2; i >= 0; i-- {
				l.sink(i)
			}
		}
	}
}

func (l *lowestDraws) sink(i int) {
	for child := 2*i + 1; child < len(l.games); i, child = child, 2*child+1 {
		if child+1 < len(l.games) && l.games[child+1].draw > l.games[child].draw {
			child++
		}
		if l.games[i].draw >= l.games[child].draw {
			return
		}
		l.games[i], l.games[child] = l.games[child], l.games[i]
	}
}

// A store gathers all that is known of one variant.
type store struct {
	shelf
	tally
	numbers map[identity]uint32 // of the players
	sample  lowestDraws
}

func newStore() store {
	return store{numbers: map[identity]uint32{nobody: 0}, sample: lowestDraws{limit: maxSurvivalGames}}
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
		s.sample.offer(sampled{e.id.draw(seed, forSurvival), uint32(s.count), e.history})
	}
	s.shelf.add(e.game, snapshots)
}
