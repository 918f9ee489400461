package crosstable

import (
	"fmt"
	"slices"

	"chesslab/engine/plain"
	"chesslab/stats/report"
)

// settleRanking keeps the file's places and tie-breaks, as far as they can be used.
func (c *checker) settleRanking(s *Section) {
	s.Ranked = len(s.Players) > 1 && !slices.ContainsFunc(s.Players, func(p Player) bool { return p.StatedRank == 0 }) && s.ranksFollowPoints()
	if !s.Ranked {
		for i := range s.Players {
			s.Players[i].StatedRank = 0
		}
	}
	if c.stated.TieBreaks == nil {
		return
	}
	s.TieBreaks = []TieBreak{}
	for i, code := range c.stated.TieBreaks {
		r, known := parseRule(code)
		switch {
		case known:
			s.TieBreaks = append(s.TieBreaks, r.full)
		case code == "PTS" && i == 0:
		default:
			// Those after it would put players in an order that it might not.
			s.OtherTieBreak = plain.Line(code)
			if !s.Ranked {
				c.event.Warnf(0, "the tie-break %q is not known, so players who are level before it share a place; --tiebreaks gives another order", code)
			}
			return
		}
	}
}

// ranksFollowPoints tells final places from a column of starting ranks, or of the places after an
// earlier round. A few may be out of order, as for a player who was disqualified.
func (s *Section) ranksFollowPoints() bool {
	order := make([]*Player, len(s.Players))
	for i := range order {
		order[i] = &s.Players[i]
	}
	slices.SortStableFunc(order, func(a, b *Player) int { return a.StatedRank - b.StatedRank })
	misplaced := 0
	for i, p := range order[1:] {
		if above := order[i]; p.Points > above.Points || p.StatedRank == above.StatedRank && p.Points != above.Points {
			misplaced++
		}
	}
	return 20*misplaced <= len(order)
}

// rank gives each player their places. The file's own stand unless the options say how to rank.
func (a *Analysis) rank(byFile bool) {
	s, t := a.Section, a.tieBreaker
	var order []rule
	for _, tieBreak := range a.Options.TieBreaks {
		order = append(order, tieBreak.rule())
	}
	place := 1
	for _, tied := range t.onEqualPoints() {
		rank := place
		for _, group := range t.rank(tied, order) {
			for _, player := range group {
				st, stated := &a.Standings[player], s.Players[player].StatedRank
				st.Place, st.Rank, st.OwnRank = place, rank, rank
				// The file may part those whom the tie-breaks leave level.
				st.Differs = s.Ranked && (stated < rank || stated >= rank+len(group))
				if byFile {
					st.Rank = stated
				}
			}
			rank += len(group)
		}
		place = rank
	}
	a.ByFile = byFile
	holders := map[int]int{}
	for _, st := range a.Standings {
		holders[st.Rank]++
	}
	for i := range a.Standings {
		a.Standings[i].Shared = holders[a.Standings[i].Rank] > 1
	}
}

// TieBreak returns a player's value of a tie-break, or NaN if it does not apply.
func (a *Analysis) TieBreak(player int, tieBreak TieBreak) float64 {
	return a.tieBreaker.column(tieBreak)[player]
}

// tieBreaksShown returns those that rank, and then the rest of the usual ones.
func (a *Analysis) tieBreaksShown() []TieBreak {
	shown := slices.Clone(a.Options.TieBreaks)
	for _, tieBreak := range usualTieBreaks {
		if !slices.Contains(shown, tieBreak) {
			shown = append(shown, tieBreak)
		}
	}
	return shown
}

// RankingNotes says how the places were found, and where the file's differ.
func (a *Analysis) RankingNotes() []string {
	s, order := a.Section, "points"
	for _, tieBreak := range a.Options.TieBreaks {
		order += ", " + tieBreak.Title()
	}
	own := s.TieBreaks != nil && slices.Equal(s.TieBreaks, a.Options.TieBreaks)
	var differing []string
	for _, player := range a.byRank() {
		if r := a.row(player); r.Differs {
			other := r.StatedRank
			if a.ByFile {
				other = r.OwnRank
			}
			differing = append(differing, r.Label()+" "+report.Ordinal(other))
		}
	}
	var notes []string
	switch {
	case a.ByFile && len(differing) == 0:
		notes = append(notes, fmt.Sprintf("Places are the file's, and agree with %s.", order))
	case a.ByFile:
		notes = append(notes, fmt.Sprintf("Places are the file's. By %s, %d differ: %s.", order, len(differing), listFirst(3, differing)))
	case len(differing) > 0:
		notes = append(notes, fmt.Sprintf("Places are by %s. In the file, %d differ: %s.", order, len(differing), listFirst(3, differing)))
	case s.Ranked || s.TieBreaks != nil:
		notes = append(notes, fmt.Sprintf("Places are by %s.", order))
	default:
		notes = append(notes, fmt.Sprintf("Places are by %s; the file does not give the event's own tie-breaks.", order))
	}
	if own && s.OtherTieBreak != "" {
		notes = append(notes, fmt.Sprintf("The event's next tie-break, %q, is not computed.", s.OtherTieBreak))
	}
	var adjusted []string
	for _, p := range s.Players {
		if p.Adjustment < 0 {
			adjusted = append(adjusted, fmt.Sprintf("a penalty of %g for %s", -p.Adjustment, p.Label()))
		} else if p.Adjustment > 0 {
			adjusted = append(adjusted, fmt.Sprintf("a bonus of %g for %s", p.Adjustment, p.Label()))
		}
	}
	if len(adjusted) > 0 {
		notes = append(notes, "Points include "+listSome(adjusted)+".")
	}
	return notes
}
