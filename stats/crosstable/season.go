package crosstable

import (
	"cmp"
	"math"
	"slices"

	"chesslab/stats/crosstable/internal/joint"
	"chesslab/stats/elo"
)

// Season is the figures of a tournament's members over all its events. It is not changed once it is made.
type Season struct {
	Tournament *Tournament
	Events     []*Analysis // one for each section
	Totals     []Total     // one for each member
	EvenDraws  float64     // as in [Analysis], over all the events

	eventOf map[*Section]int
}

// Total is how one member did. It is empty for one who is outside [Options.Classes].
type Total struct {
	Seats  []Seat
	Place  int // by points; 0 if there are no Seats
	Shared bool
	Points float64 // each event's, in its own scoring
	Games  int

	// These come from the games between two rated players, at each event's own ratings.
	RatedGames           int
	ratedScore, Expected float64
	VsExpected           float64
	Margin               float64 // how far luck alone moves VsExpected, at the level
	AtLeast              float64 // the chance of that score or more, if the ratings are right
	Performance          elo.Rating

	First, Last elo.Rating // before their first rated event, and after their last
}

// AnalyseSeason analyses every event of a season, and adds up each member's. It fails
// only for options that are out of range.
func AnalyseSeason(t *Tournament, options Options) (*Season, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	s := &Season{Tournament: t, Events: make([]*Analysis, len(t.Sections)), Totals: make([]Total, len(t.Members)), eventOf: map[*Section]int{}}
	inParallel(len(t.Sections), options.Threads, func(i int) { s.Events[i] = newAnalysis(t.Sections[i], options) })
	var draws joint.DrawTally
	for i, section := range t.Sections {
		s.eventOf[section] = i
		section.tallyDraws(&draws)
	}
	s.EvenDraws = draws.EvenRate()
	z, inClass := s.Events[0].normalQuantile(), options.classTest()
	inParallel(len(t.Members), options.Threads, func(i int) {
		if member := t.Members[i]; inClass(member.profile(), s.Events[s.EventOf(member.Seats[0])].year()) {
			s.Totals[i] = s.total(member, z)
		}
	})

	place := 1
	for _, group := range splitBy(s.members(), func(i int) float64 { return s.Totals[i].Points }) {
		for _, member := range group {
			s.Totals[member].Place, s.Totals[member].Shared = place, len(group) > 1
		}
		place += len(group)
	}
	return s, nil
}

// EventOf returns the index into Events of a seat's section.
func (s *Season) EventOf(seat Seat) int { return s.eventOf[seat.Section] }

func (s *Season) total(member Member, z float64) Total {
	var t Total
	var opponents, gaps []elo.Rating
	variance := 0.0
	for _, seat := range member.Seats {
		r, standing := seat.player(), &s.Events[s.EventOf(seat)].Standings[seat.Player]
		t.Seats, t.Points, t.Games = append(t.Seats, seat), t.Points+r.Points, t.Games+standing.Games
		if !r.Rated() {
			continue
		}
		t.First, t.Last = cmp.Or(t.First, r.Rating), r.Rating.Round()+standing.Change
		record := seat.Section.record(seat.Player)
		t.ratedScore, opponents = t.ratedScore+record.score, append(opponents, record.opponents...)
		for _, opponent := range record.opponents {
			expected := elo.Expected(r.Rating, opponent)
			t.Expected, variance, gaps = t.Expected+expected, variance+luckVariance(expected, s.EvenDraws), append(gaps, opponent-r.Rating)
		}
	}
	t.First, t.Last, t.Performance = orNone(t.First, t.First > 0), orNone(t.Last, t.Last > 0), orNone(elo.Performance(opponents, t.ratedScore))
	if t.RatedGames = len(gaps); t.RatedGames == 0 {
		t.Expected, t.VsExpected, t.Margin, t.AtLeast = none, none, none, none
		return t
	}
	t.VsExpected, t.Margin = t.ratedScore-t.Expected, z*math.Sqrt(variance)
	t.AtLeast = elo.ScoreTail(0, gaps, s.EvenDraws)[int(2*t.ratedScore)]
	return t
}

// members returns the indexes of those in the class.
func (s *Season) members() []int {
	var members []int
	for i := range s.Totals {
		if len(s.Totals[i].Seats) > 0 {
			members = append(members, i)
		}
	}
	return members
}

// ByPlace returns the members by points, and among equals by points over expectation.
func (s *Season) ByPlace() []int {
	order := s.members()
	slices.SortStableFunc(order, func(x, y int) int {
		return cmp.Or(s.Totals[x].Place-s.Totals[y].Place, cmp.Compare(s.Totals[y].VsExpected, s.Totals[x].VsExpected))
	})
	return order
}

// BySurplus returns the members who have an expected score, most over it first.
func (s *Season) BySurplus() []int {
	order := slices.DeleteFunc(s.ByPlace(), func(i int) bool { return s.Totals[i].RatedGames == 0 })
	slices.SortStableFunc(order, func(x, y int) int { return cmp.Compare(s.Totals[y].VsExpected, s.Totals[x].VsExpected) })
	return order
}

// BeyondLuck reports whether luck would give so good a score no more often than one tail of the level.
func (s *Season) BeyondLuck(t *Total) bool { return t.AtLeast <= (1-s.Events[0].Options.Level)/2 }
