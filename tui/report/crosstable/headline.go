package crosstable

import (
	"fmt"
	"math"
	"slices"
	"strings"

	stats "chesslab/stats/crosstable"
	"chesslab/tui/report"
)

// Headline returns the sentence that a view opens with, or "" if the view has no rows.
func (a Event) Headline(view View) string {
	about := func(order []int, say func(r row) string) string {
		if len(order) == 0 {
			return ""
		}
		return say(a.row(order[0]))
	}
	switch view {
	case StandingsView, MatrixView:
		return about(a.Winners(), func(r row) string { return firstSentence(a.nameSome(a.Winners()), r.ClassShared, r.Points) })
	case TieBreaksView:
		return about(a.Winners(), a.tieSentence)
	case ClassesView:
		return a.classesSentence()
	case OverExpectedView:
		return about(a.ranked(surplus), func(r row) string { return surplusSentence(r.Label(), r.VsExpected, r.Margin) })
	case AllPointsView:
		return about(a.ranked(allPoints), func(r row) string {
			return fmt.Sprintf("With byes, %s did best: %s.", r.Label(), overOrUnder(r.VsExpectedAllPoints))
		})
	case ImprovementView:
		gain, projected := a.improvement()
		return about(a.ranked(gain), func(r row) string {
			return fmt.Sprintf("%s improved most: %+.1f%%, from %s to %s.", r.Label(), 100*gain(r), ratingCell(r.Rating),
				either(projected, "a projected "+ratingCell(r.Projected).String(), ratingCell(r.PostRating).String()))
		})
	case UpsetsView:
		return a.upsetSentence()
	case PerformanceView:
		return about(a.ByPerformance(), performanceSentence)
	case JointView:
		if a.Joint != nil {
			return about(a.ranked(strength), strengthSentence)
		}
	case LuckView:
		if a.Luck != nil {
			return about(a.byLuck(), luckSentence)
		}
	}
	return ""
}

// Headline is like [Event.Headline], for [SeasonViews].
func (s Season) Headline(view View) string {
	switch view {
	case ImproversView:
		if order := s.BySurplus(); len(order) > 0 {
			return surplusSentence(s.Tournament.Members[order[0]].Name, s.Totals[order[0]].VsExpected, s.Totals[order[0]].Margin)
		}
	case SeasonView:
		var names []string
		var points float64
		for i, total := range s.Totals {
			if total.Place == 1 {
				names, points = append(names, s.Tournament.Members[i].Name), total.Points
			}
		}
		if len(names) > 0 {
			return firstSentence(listNames(names), len(names) > 1, points)
		}
	case EventsView:
		return "The season has " + s.Describe() + "."
	}
	return ""
}

// FileHeadline returns the sentence over [FileTable].
func FileHeadline(t *stats.Tournament, view View) string {
	if view == DoubtsView {
		return report.Counted(len(t.Choices.Doubts), "pair") + " of names may be one person, or two."
	}
	return fmt.Sprintf("%s found in %s.", report.Counted(len(t.Problems), "problem"), t.Source)
}

// ReadAs says what a tournament was read from, and in which format.
func ReadAs(t *stats.Tournament) string {
	if t.Season {
		return fmt.Sprintf("Opened %s as a season of %s.", t.Source, report.Counted(len(t.Sections), "event"))
	}
	return fmt.Sprintf("Opened %s as %s.", t.Source, t.Format)
}

func firstSentence(names string, shared bool, points float64) string {
	return fmt.Sprintf("%s %s, with %s.", names, either(shared, "share first place", "is first"), report.Counted(points, "point"))
}

func overOrUnder(surplus float64) string {
	return fmt.Sprintf("%.1f points %s expectation", math.Abs(surplus), either(surplus < 0, "under", "over"))
}

func surplusSentence(name string, surplus, margin float64) string {
	return fmt.Sprintf("%s did best: %s (luck: ±%.1f).", name, overOrUnder(surplus), margin)
}

func (a Event) tieSentence(first row) string {
	level := slices.DeleteFunc(a.ByRank(), func(i int) bool { return a.Standings[i].Place != first.Place })
	if len(level) == 1 {
		return first.Label() + " is first, and level on points with no one."
	}
	return fmt.Sprintf("%d players are level on %s, and %s %s.", len(level), report.Counted(first.Points, "point"),
		a.nameSome(a.Winners()), either(first.ClassShared, "share first place", "is placed first"))
}

func (a Event) classesSentence() string {
	classes := a.Classes()
	if len(classes) == 0 {
		return ""
	}
	largest := slices.MaxFunc(classes, func(x, y stats.ClassResult) int { return x.Players - y.Players })
	return fmt.Sprintf("%s %s the largest class, %s, of %s.",
		a.nameSome(largest.Winners), either(len(largest.Winners) > 1, "lead", "leads"), largest.Class, report.Counted(largest.Players, "player"))
}

func (a Event) upsetSentence() string {
	if len(a.Upsets) == 0 {
		return ""
	}
	upset := a.Upsets[0]
	p, opponent := a.row(upset.Player), a.row(upset.Game.Opponent)
	return fmt.Sprintf("%s %s %s, who is rated %s higher.",
		p.Label(), either(upset.Game.Score == 1, "beat", "drew with"), opponent.Label(), ratingCell(opponent.Rating-p.Rating))
}

func performanceSentence(r row) string {
	if math.IsNaN(float64(r.Performance)) {
		return fmt.Sprintf("%s played best, and %s every game against a rated player.", r.Label(), either(r.RatedScore > 0, "won", "lost"))
	}
	return fmt.Sprintf("%s played best: like a %s player %s.", r.Label(), ratingCell(r.Performance), r.event.interval(r.Low, r.High))
}

func strengthSentence(r row) string {
	e := r.joint()
	value := either(r.event.Joint.Relative, changeCell(e.Value).String()+" on the field", ratingCell(e.Value).String())
	return fmt.Sprintf("%s is the strongest, by all the games: %s %s.", r.Label(), value, r.event.interval(e.Low, e.High))
}

func luckSentence(r row) string {
	if math.IsNaN(r.luck().AtLeast) {
		return fmt.Sprintf("%s would finish first in %s of replays of the event.", r.Label(), chanceCell(r.luck().First))
	}
	return fmt.Sprintf("%s's chance of scoring this well by luck was %s.", r.Label(),
		strings.NewReplacer("<", "under ", ">", "over ").Replace(chanceCell(r.luck().AtLeast).String()))
}
