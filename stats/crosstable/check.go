package crosstable

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"chesslab/engine/plain"
	"chesslab/stats/crosstable/internal/draft"
	"chesslab/stats/elo"
)

// check turns what a file says into a tournament whose games mirror each other.
func check(event *draft.Event, source string) *Tournament {
	t := &Tournament{Name: plain.Line(event.Name), Source: plain.Line(source), Format: event.Format}
	for _, stated := range event.Sections {
		if len(stated.Rows) > 0 {
			t.Sections = append(t.Sections, (&checker{event: event, stated: stated}).section())
		}
	}
	for _, problem := range event.Problems {
		t.Problems = append(t.Problems, newProblem(problem))
	}
	slices.SortStableFunc(t.Problems, func(a, b Problem) int { return a.Line - b.Line })
	if event.Unlisted > 0 {
		t.Problems = append(t.Problems, Problem{Message: fmt.Sprintf("%d more problems are not listed", event.Unlisted)})
	}
	return t
}

func newProblem(p draft.Problem) Problem { return Problem{Line: p.Line, Message: plain.Line(p.Text)} }

// checker checks one section.
type checker struct {
	event  *draft.Event
	stated *draft.Section
	rowOf  map[int]int // by number
}

func (c *checker) section() *Section {
	c.indexRows()
	c.settleScoring()
	s := &Section{
		Name: plain.Line(c.stated.Name), Date: c.event.Date, System: FIDE, Scoring: Scoring(c.stated.Scoring),
		DualRated: c.stated.DualRated, Players: make([]Player, len(c.stated.Rows)),
	}
	if c.event.USChess {
		s.System = USChess
	}
	for i := range c.stated.Rows {
		s.Players[i] = c.player(i)
	}
	s.Rounds = s.lastRound(func(g Game) bool { return g.Kind != Bye || g.Score > 0 })
	s.RoundRobin = c.stated.RoundRobin || !c.stated.Swiss && s.everyoneMeets()
	finished := s.finishedRounds()
	for i := range s.Players {
		p := &s.Players[i]
		p.Games = slices.DeleteFunc(p.Games, func(g Game) bool { return g.Round > s.Rounds })
		p.Points = c.total(&c.stated.Rows[i], finished)
	}
	c.warnOfPending(s)
	warnOfLookalikes(c.event, s, c.stated.FromGames)
	return s
}

func (c *checker) indexRows() {
	c.rowOf = make(map[int]int, len(c.stated.Rows))
	for i, row := range c.stated.Rows {
		if first, taken := c.rowOf[row.Number]; taken {
			c.event.Warnf(row.Line, "number %d is already on line %d; both players were kept", row.Number, c.stated.Rows[first].Line)
		} else {
			c.rowOf[row.Number] = i
		}
	}
}

// settleScoring finds the scoring of a file that declares none from its totals.
func (c *checker) settleScoring() {
	if c.stated.Scoring != (draft.Scoring{}) {
		return
	}
	best, bestAgreeing := draft.Standard, len(c.stated.Rows)/2
	for _, scoring := range []draft.Scoring{draft.Standard, {Win: 3, Draw: 1}, {Win: 2, Draw: 1}, {Win: 3, Draw: 2, Loss: 1}} {
		agreeing := 0
		for _, row := range c.stated.Rows {
			sum := 0.0
			for _, entry := range row.Entries {
				sum += scoring.Points(entry)
			}
			if row.HasTotal && sum == row.Total {
				agreeing++
			}
		}
		if agreeing > bestAgreeing {
			best, bestAgreeing = scoring, agreeing
		}
	}
	c.stated.Scoring = best
	for _, row := range c.stated.Rows {
		for i, entry := range row.Entries {
			row.Entries[i].Points = best.Points(entry)
		}
	}
}

func (c *checker) player(index int) Player {
	row := &c.stated.Rows[index]
	p := Player{
		Number: row.Number, Line: row.Line, Name: plain.Line(row.Name), ID: plain.Line(row.ID),
		Title: plain.Line(row.Title), Region: plain.Line(row.Region),
		Rating: elo.Rating(row.Before.Value), PostRating: elo.Rating(row.After.Value), ProvisionalOn: row.Before.Games,
		QuickRating: elo.Rating(row.QuickBefore.Value), QuickPostRating: elo.Rating(row.QuickAfter.Value),
		Games: make([]Game, len(row.Entries)),
	}
	for i, entry := range row.Entries {
		g := Game{
			Round: entry.Round, Opponent: NoOpponent, Score: entry.Score, Points: entry.Points,
			Kind: Kind(entry.Kind), Colour: Colour(entry.Colour), Unrated: entry.Unrated,
		}
		if opponent, known := c.rowOf[entry.Opponent]; known && opponent != index {
			g.Opponent = opponent
		}
		if !c.stated.FromGames {
			c.mirror(index, entry, &g)
		}
		if c.stated.Unordered {
			g.Round = 0
		}
		p.Games[i] = g
	}
	return p
}

// mirror compares a game with the opponent's row, and disputes it if they differ.
func (c *checker) mirror(index int, entry draft.Entry, g *Game) {
	if g.Kind == Bye || g.Kind == Disputed || entry.Opponent == 0 && g.Kind != Played {
		if g.Kind == Bye {
			g.Opponent, g.Colour = NoOpponent, NoColour
		}
		return
	}
	row := &c.stated.Rows[index]
	warn := func(format string, args ...any) {
		where := fmt.Sprintf("round %d", entry.Round)
		if c.stated.Unordered {
			where = "crosstable"
		}
		c.event.Warnf(row.Line, "%s: number %d %s", where, row.Number, fmt.Sprintf(format, args...))
	}
	reply, answered := c.reply(index, entry, g.Opponent)
	switch {
	case entry.Opponent == 0:
		warn("has a result but no opponent")
	case entry.Opponent == row.Number:
		warn("is paired with number %d too", row.Number)
	case g.Opponent == NoOpponent:
		warn("meets number %d, who is not in the table", entry.Opponent)
	case !answered:
		warn("meets number %d, whose row (line %d) does not say so", entry.Opponent, c.stated.Rows[g.Opponent].Line)
	case !c.resultsAgree(row, &c.stated.Rows[g.Opponent], entry, reply):
		if index < g.Opponent {
			warn("has %s, but number %d (line %d) has %s", describe(entry), entry.Opponent, c.stated.Rows[g.Opponent].Line, describe(reply))
		}
	default:
		if g.Kind == Played && entry.Score+reply.Score < 1 && !entry.Lopsided && !reply.Lopsided && index < g.Opponent {
			warn("and number %d (line %d) share less than a point; it was taken for the arbiter's ruling", entry.Opponent, c.stated.Rows[g.Opponent].Line)
		}
		g.Unrated = entry.Unrated || reply.Unrated
		if g.Colour = cmp.Or(g.Colour, -Colour(reply.Colour)); g.Colour != NoColour && entry.Colour == reply.Colour {
			if g.Colour = NoColour; index < g.Opponent {
				warn("and number %d (line %d) both have %s", entry.Opponent, c.stated.Rows[g.Opponent].Line, Colour(entry.Colour))
			}
		}
		return
	}
	if g.Kind == Played {
		g.Kind = Disputed
	} else {
		g.Opponent = NoOpponent
	}
}

// reply finds the same pairing in the opponent's row.
func (c *checker) reply(index int, entry draft.Entry, opponent int) (draft.Entry, bool) {
	number := c.stated.Rows[index].Number
	if opponent == NoOpponent || c.rowOf[number] != index {
		return draft.Entry{}, false
	}
	for _, other := range c.stated.Rows[opponent].Entries {
		// Many files name only one side of a forfeit.
		unnamed := other.Opponent == 0 && other.Kind == draft.Forfeit && entry.Kind == draft.Forfeit
		if other.Round == entry.Round && (other.Opponent == number || unnamed) {
			return other, true
		}
	}
	return draft.Entry{}, false
}

func (c *checker) resultsAgree(row, opponent *draft.Row, entry, reply draft.Entry) bool {
	sum := entry.Score + reply.Score
	switch {
	case entry.Kind != reply.Kind:
		return false
	case sum == 1 || entry.Lopsided || reply.Lopsided:
		return true
	case entry.Kind != draft.Played:
		return sum < 1
	}
	// An arbiter may award 0-0 or ½-0. Both totals bear that out; a slip of the pen does not.
	addsUp := func(r *draft.Row) bool { return r.HasTotal && samePoints(r.Total, sumPoints(r, draft.MaxRounds)) }
	return sum < 1 && addsUp(row) && addsUp(opponent)
}

func describe(entry draft.Entry) string {
	result := [...]string{"loss", "draw", "win"}[int(2*entry.Score)]
	switch entry.Kind {
	case draft.Played:
		return "a " + result
	case draft.Forfeit:
		return "a forfeit " + result
	case draft.Bye:
		return "a bye"
	}
	return "no result"
}

func samePoints(a, b float64) bool { return math.Abs(a-b) < 1e-6 }

func sumPoints(row *draft.Row, lastRound int) float64 {
	sum := 0.0
	for _, entry := range row.Entries {
		if entry.Round <= lastRound {
			sum += entry.Points
		}
	}
	return sum
}

// total returns a row's points. The stated total may leave out byes that are
// booked for rounds to come.
func (c *checker) total(row *draft.Row, finished int) float64 {
	sum := sumPoints(row, draft.MaxRounds)
	unreadable := slices.ContainsFunc(row.Entries, func(e draft.Entry) bool { return e.Kind == draft.Disputed })
	switch {
	case !row.HasTotal:
		return sum
	case samePoints(row.Total, sum) || unreadable || finished > 0 && samePoints(row.Total, sumPoints(row, finished)):
	default:
		c.event.Warnf(row.Line, "number %d has a total of %g, but results that add up to %g; the total was kept", row.Number, row.Total, sum)
	}
	return row.Total
}

func (c *checker) warnOfPending(s *Section) {
	count, line := 0, 0
	for i, p := range s.Players {
		for _, g := range p.Games {
			if g.Kind == Pending && (i < g.Opponent || g.Opponent == NoOpponent) {
				count, line = count+1, cmp.Or(line, p.Line)
			}
		}
	}
	if c.stated.FromGames {
		line = 0
	}
	if count > 0 {
		c.event.Warnf(line, "pairings with no result do not count as games (%d in all)", count)
	}
}

// lastRound returns the latest round that has a game of some sort.
func (s *Section) lastRound(has func(Game) bool) int {
	last := 0
	for _, p := range s.Players {
		for _, g := range p.Games {
			if g.Round > last && has(g) {
				last = g.Round
			}
		}
	}
	return last
}

// finishedRounds leaves out the rounds that so far hold only byes, pairings and
// cells that cannot be read.
func (s *Section) finishedRounds() int {
	return s.lastRound(func(g Game) bool { return g.Kind != Bye && g.Kind != Pending && !g.unreadable() })
}

// everyoneMeets tells a round robin from a Swiss. In a small Swiss everyone may
// meet too, but only a Swiss has half-point byes.
func (s *Section) everyoneMeets() bool {
	lastMet := make([]int, len(s.Players))
	for i, p := range s.Players {
		met := 0
		for _, g := range p.Games {
			if g.Kind == Bye && g.Score == 0.5 {
				return false
			}
			if g.Opponent != NoOpponent && lastMet[g.Opponent] != i+1 {
				lastMet[g.Opponent] = i + 1
				met++
			}
		}
		if met < len(s.Players)-1 {
			return false
		}
	}
	return len(s.Players) > 1
}
