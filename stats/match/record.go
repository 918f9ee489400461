package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

var errNoGames = errors.New("no finished game")

// Record is what a file tells beyond the counts. All but Engines, Ratings and
// SameName are of the player's games against the chosen opponents.
type Record struct {
	Log       *Log
	Engines   []string
	Player    string
	Opponents []Opponent
	Ratings   []Rating // nil unless there are more than two engines

	AsWhite, AsBlack Results
	Openings         []Opening // the most played first
	Faults           []Fault   // of either side, in the file's order

	Unfinished int // games with no result, which are left out
	Unpaired   int // finished games of a paired match that are in no whole pair
	SameName   int // games between engines of one name, which are left out
	Repeated   int // games that are an earlier one move for move, which are counted

	Restarts []int // the lines at which the rounds start again, as when a run is appended

	// The outcomes in the order in which they became known.
	gameOutcomes, pairOutcomes []halfPoints
}

// Opponent is the player's counts against one engine.
type Opponent struct {
	Name   string
	Counts Counts
}

// Opening is the games of one opening.
type Opening struct {
	Name          string // from the tags, or else the position and book moves; "" if there are none
	Player, White Results
}

// Fault is a game that an engine's failure ended.
type Fault struct {
	Kind             FaultKind
	Engine, Opponent string
	Round            string
	Line             int
	Drawn            bool // the opponent had too little left to win with
}

func (l *Log) count(ctx context.Context, options Options) (*Analysis, error) {
	a, err := l.record(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", l.Name, err)
	}
	return a, nil
}

func (l *Log) record(ctx context.Context, options Options) (*Analysis, error) {
	games, err := l.contested()
	if err != nil {
		return nil, err
	}
	r := &Record{Log: l, SameName: len(l.games) - len(games)}
	if r.Engines, err = enginesOf(games); err != nil {
		return nil, err
	}
	own, err := r.choose(games, options)
	if err != nil {
		return nil, err
	}
	a := &Analysis{Record: r}
	r.countGames(a, own)
	if a.Counts.Games() == 0 {
		return nil, fmt.Errorf("%w of %s", errNoGames, r.Player)
	}
	r.countPairs(a, own)
	r.Restarts = restarts(own)
	if len(r.Engines) > 2 {
		r.Ratings, err = jointRatings(ctx, games)
	}
	return a, err
}

// contested returns the games between engines that can be told apart.
func (l *Log) contested() ([]*game, error) {
	games := make([]*game, 0, len(l.games))
	for i := range l.games {
		if g := &l.games[i]; g.white != g.black {
			games = append(games, g)
		}
	}
	switch {
	case len(games) > 0:
		return games, nil
	case len(l.games) > 0:
		return nil, fmt.Errorf("line %d: both engines are called %q, so the file does not say which one won; "+
			"give each its own name= in the match, or type the counts that the match printed", l.games[0].line, l.games[0].white)
	case len(l.Problems) > 0:
		return nil, fmt.Errorf("%w: line %d: %w", errNoGames, l.Problems[0].Line, l.Problems[0].Cause)
	}
	return nil, fmt.Errorf("%w in PGN", errNoGames)
}

// choose settles the player, and returns its games against the chosen opponents.
func (r *Record) choose(games []*game, options Options) (own []*game, err error) {
	var opponent string
	if options.Opponent != "" {
		if opponent, err = findEngine(r.Engines, options.Opponent); err != nil {
			return nil, err
		}
		games = slices.DeleteFunc(slices.Clone(games), func(g *game) bool { return g.rival(opponent) == "" })
	}
	switch {
	case options.Player != "":
		r.Player, err = findEngine(r.Engines, options.Player)
	case opponent != "":
		r.Player = games[0].rival(opponent)
	default:
		r.Player = firstNamed(games)
	}
	if err != nil {
		return nil, err
	} else if r.Player == opponent {
		return nil, fmt.Errorf("%s cannot be its own opponent", opponent)
	}
	own = slices.DeleteFunc(slices.Clone(games), func(g *game) bool { return g.rival(r.Player) == "" })
	if len(own) == 0 {
		return nil, fmt.Errorf("%w between %s and %s", errNoGames, r.Player, opponent)
	}
	return own, nil
}

func (r *Record) opponent(g *game) *Counts {
	name := g.rival(r.Player)
	at := slices.IndexFunc(r.Opponents, func(o Opponent) bool { return o.Name == name })
	if at < 0 {
		at, r.Opponents = len(r.Opponents), append(r.Opponents, Opponent{Name: name})
	}
	return &r.Opponents[at].Counts
}

func (r *Record) countGames(a *Analysis, games []*game) {
	openings, played := map[string]int{}, make(map[uint64]bool, len(games))
	for _, g := range games {
		if g.points == unfinished {
			r.Unfinished++
			continue
		}
		points := g.pointsOf(r.Player)
		r.gameOutcomes = append(r.gameOutcomes, points)
		a.Counts.Results.add(points)
		r.opponent(g).Results.add(points)
		if g.white == r.Player {
			r.AsWhite.add(points)
		} else {
			r.AsBlack.add(points)
		}

		at, known := openings[g.opening]
		if !known {
			at, r.Openings = len(r.Openings), append(r.Openings, Opening{Name: g.opening})
			openings[g.opening] = at
		}
		r.Openings[at].Player.add(points)
		r.Openings[at].White.add(g.points)

		if played[g.course] {
			r.Repeated++
		}
		played[g.course] = g.course != 0
		if g.fault != "" {
			engine := g.black
			if g.whiteFailed {
				engine = g.white
			}
			r.Faults = append(r.Faults, Fault{g.fault, engine, g.rival(engine), g.round, g.line, g.points == drawn})
		}
	}
	slices.SortFunc(r.Openings, func(a, b Opening) int {
		return cmp.Or(b.Player.Games()-a.Player.Games(), cmp.Compare(a.Name, b.Name))
	})
}

func (r *Record) countPairs(a *Analysis, games []*game) {
	doubleDraws := 0
	for i, partner := range findPartners(games) {
		if partner == alone || partner > i || games[i].points == unfinished || games[partner].points == unfinished {
			continue
		}
		points := games[i].pointsOf(r.Player) + games[partner].pointsOf(r.Player)
		r.pairOutcomes = append(r.pairOutcomes, points)
		a.Counts.Pairs[points]++
		r.opponent(games[i]).Pairs[points]++
		if games[i].points == drawn && games[partner].points == drawn {
			doubleDraws++
		}
	}
	a.WLPerDD = ratio(float64(a.Counts.Pairs[2]-doubleDraws), float64(doubleDraws))
	if a.Counts.Paired() {
		r.Unpaired = a.Counts.Results.Games() - 2*a.Counts.Pairs.Total()
	}
}
