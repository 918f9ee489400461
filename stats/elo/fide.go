package elo

import (
	"math"
	"slices"
	"time"
)

// fideLead is FIDE's table 8.1.1: the rating lead for a score of 50%, 51%, ... 100%.
var fideLead = [51]Rating{
	0, 7, 14, 21, 29, 36, 43, 50, 57, 65,
	72, 80, 87, 95, 102, 110, 117, 125, 133, 141,
	149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
	240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
	366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
	800,
}

// fideLargestGap is FIDE's table 8.1.2: the largest lead that expects 50%, 51%, ... 99%.
var fideLargestGap = [50]int{
	3, 10, 17, 25, 32, 39, 46, 53, 61, 68,
	76, 83, 91, 98, 106, 113, 121, 129, 137, 145,
	153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
	245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
	374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
}

// fideSteps is fideLargestGap turned round: the hundredths over 50% for each gap.
var fideSteps = func() (steps [737]uint8) {
	for gap := range steps {
		step, _ := slices.BinarySearch(fideLargestGap[:], gap)
		steps[gap] = uint8(step)
	}
	return steps
}()

// fidePercent looks up the expected score in hundredths, so that sums stay exact.
func fidePercent(lead Rating) int {
	steps := int(fideSteps[min(uint(math.Abs(float64(lead))+0.5), uint(len(fideSteps)-1))])
	if lead < 0 {
		return 50 - steps
	}
	return 50 + steps
}

// FIDEPerformance returns FIDE's tournament performance rating (TPR): the rounded
// mean opponent plus the table's lead for the rounded percentage. With no games,
// or a score that they cannot give, ok is false.
func FIDEPerformance(opponents []Rating, score float64) (rating Rating, ok bool) {
	if !possible(opponents, score) {
		return 0, false
	}
	return Mean(opponents).Round() + fideLeadFor(score, len(opponents)), true
}

func possible(opponents []Rating, score float64) bool {
	return len(opponents) > 0 && score >= 0 && score <= float64(len(opponents))
}

func fideLeadFor(score float64, games int) Rating {
	percent := int(math.Floor(100*score/float64(games) + 0.5))
	if percent < 50 {
		return -fideLead[50-percent]
	}
	return fideLead[percent-50]
}

// FIDEPerfectPerformance returns FIDE's perfect tournament performance (PTP): the
// lowest whole rating whose table expectation reaches the score, or 800 below the
// weakest opponent for no points. The result ok is as for [FIDEPerformance].
func FIDEPerfectPerformance(opponents []Rating, score float64) (rating Rating, ok bool) {
	if !possible(opponents, score) {
		return 0, false
	}
	low, high := int(slices.Min(opponents).Round())-800, int(slices.Max(opponents).Round())+800
	for needed := int(math.Round(100 * score)); low < high; {
		mid, total := low+(high-low)/2, 0
		for _, opponent := range opponents {
			total += fidePercent(Rating(mid) - opponent)
		}
		if total >= needed {
			high = mid
		} else {
			low = mid + 1
		}
	}
	return Rating(low), true
}

// FIDERules is one edition of the rules for rating changes.
type FIDERules struct {
	gapCap       Rating // a wider gap counts as this
	uncappedFrom Rating // from this rating up the true gap counts
	usualK       int
	juniors      bool // they have a K of their own
}

// FIDERulesOn returns the rules in force on a date, or the latest for the zero time.
func FIDERulesOn(date time.Time) FIDERules {
	before := func(year int, month time.Month) bool {
		return !date.IsZero() && date.Before(time.Date(year, month, 1, 0, 0, 0, 0, time.UTC))
	}
	rules := FIDERules{gapCap: 400, uncappedFrom: 2650, usualK: 20, juniors: true}
	if before(2025, time.October) {
		rules.uncappedFrom = Rating(math.Inf(1))
	}
	if before(2014, time.July) {
		rules.usualK, rules.juniors = 15, false
	}
	if before(2009, time.July) {
		rules.gapCap = 350
	}
	return rules
}

// K returns the development coefficient of a player with 30 games or more. Age is what
// they turn in the year of play, or 0 if unknown. Newcomers have 40, and a former 2400
// keeps 10; a tournament's file shows neither.
func (r FIDERules) K(rating Rating, age int) int {
	switch {
	case rating >= 2400:
		return 10
	case r.juniors && age > 0 && age <= 18 && rating < 2300:
		return 40
	}
	return r.usualK
}

// Change returns the whole-point change for a score against rated opponents,
// taking these games as the only ones of the rating period. It caps each gap,
// and lowers k where k × games would pass 700.
func (r FIDERules) Change(player Rating, opponents []Rating, score float64, k int) Rating {
	if games := len(opponents); k*games > 700 {
		k = 700 / games
	}
	surplus := int(math.Round(100 * score))
	for _, opponent := range opponents {
		lead := player - opponent
		if player < r.uncappedFrom {
			lead = max(-r.gapCap, min(r.gapCap, lead))
		}
		surplus -= fidePercent(lead)
	}
	return Rating(int(math.Round(float64(k*surplus) / 100)))
}

// FIDEFirstRating returns the rating that a newcomer earns: the performance after
// adding two draws against 1800, and at most 2200. With fewer than five games, no
// points, or a result under 1400, none is published and ok is false.
func FIDEFirstRating(opponents []Rating, score float64) (rating Rating, ok bool) {
	if len(opponents) < 5 || score <= 0 {
		return 0, false
	}
	rating, ok = FIDEPerformance(append(slices.Clone(opponents), 1800, 1800), score+1)
	if !ok || rating < 1400 {
		return 0, false
	}
	return min(rating, 2200), true
}
