// Package match holds the statistics of engine matches: the Elo difference
// with its error, the sequential probability ratio test (SPRT), and by
// simulation how such a test will end. It works from counts, or from the PGN
// that cutechess or fastchess has written or is still writing.
//
// Pair statistics, normalised Elo and the generalised SPRT are Michel Van den
// Bergh's, as fastchess and fishtest compute them. A figure that does not apply
// is NaN.
package match

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// none is a figure that does not apply.
var none = math.NaN()

// halfPoints is what one engine took from a game or a pair.
type halfPoints int8

// The results of a game.
const (
	lost halfPoints = iota
	drawn
	won
)

// Results counts one engine's games.
type Results struct{ Wins, Draws, Losses int }

// Games returns how many there are.
func (r Results) Games() int { return r.Wins + r.Draws + r.Losses }

// Score returns the share of the points.
func (r Results) Score() float64 {
	return (float64(r.Wins) + float64(r.Draws)/2) / float64(r.Games())
}

func (r *Results) add(points halfPoints) {
	switch points {
	case won:
		r.Wins++
	case drawn:
		r.Draws++
	case lost:
		r.Losses++
	}
}

// Pairs counts the pairs of games worth 0, ½, 1, 1½ and 2 points. A pair is one
// opening played with both colours.
type Pairs [5]int

// Total returns how many there are.
func (p Pairs) Total() int { return p[0] + p[1] + p[2] + p[3] + p[4] }

// Counts is the outcome of a match. Either part may be zero, for not known.
// Where there are pairs, the figures come from them.
type Counts struct {
	Results Results
	Pairs   Pairs
}

// Paired reports whether there are pairs.
func (c Counts) Paired() bool { return c.Pairs.Total() > 0 }

// Games returns the number of finished games.
func (c Counts) Games() int { return max(c.Results.Games(), 2*c.Pairs.Total()) }

// doubleDraws returns how many of the level pairs were two draws, and whether
// the results are those of the pairs at all.
func (c Counts) doubleDraws() (int, bool) {
	r, p := c.Results, c.Pairs
	winAndLoss := r.Wins - p[3] - 2*p[4]
	return p[2] - winAndLoss, winAndLoss >= 0 && winAndLoss <= p[2] &&
		r.Losses == winAndLoss+p[1]+2*p[0] && r.Games() == 2*p.Total()
}

const maxCount = 1_000_000_000

// Validate reports counts that no match can have.
func (c Counts) Validate() error {
	all := append([]int{c.Results.Wins, c.Results.Draws, c.Results.Losses}, c.Pairs[:]...)
	switch {
	case slices.Min(all) < 0 || slices.Max(all) > maxCount:
		return errors.New("a count must be from 0 to a billion")
	case slices.Max(all) == 0:
		return errors.New("the counts are all 0, so there is no game")
	}
	return nil
}

// ParsePairs reads five counts, as in "50,287,610,387,73" or "[50, 287, 610, 387, 73]".
func ParsePairs(text string) (Pairs, error) {
	var pairs Pairs
	words := listItems(text)
	if len(words) != len(pairs) {
		return pairs, fmt.Errorf("%q is not five counts, of the pairs worth 0, 0.5, 1, 1.5 and 2 points", text)
	}
	for i, word := range words {
		var err error
		if pairs[i], err = strconv.Atoi(word); err != nil {
			return pairs, fmt.Errorf("%q is not a count", word)
		}
	}
	return pairs, nil
}

var signedResults = regexp.MustCompile(`^(?:[+=-]\d+[\s,]*){1,3}$`)

// ParseCounts reads five counts of pairs, or results as in "+816 =1328 -670".
// Three bare numbers are refused, for programs differ in their order.
func ParseCounts(text string) (Counts, error) {
	var c Counts
	if text = strings.TrimSpace(text); !signedResults.MatchString(text) {
		pairs, err := ParsePairs(text)
		if err != nil {
			return c, fmt.Errorf("%w; mark results as in +816 =1328 -670", err)
		}
		c.Pairs = pairs
		return c, c.Validate()
	}
	places := map[byte]*int{'+': &c.Results.Wins, '=': &c.Results.Draws, '-': &c.Results.Losses}
	for _, word := range listItems(strings.NewReplacer("+", " +", "=", " =", "-", " -").Replace(text)) {
		place := places[word[0]]
		if place == nil {
			return c, fmt.Errorf("%c is given twice", word[0])
		}
		*place, _ = strconv.Atoi(word[1:]) // an overflow gives the largest int, which Validate refuses
		delete(places, word[0])
	}
	return c, c.Validate()
}

// listItems splits a list as people type it and as fastchess and fishtest print it.
func listItems(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t,;[](){}<>", r) })
}

// A histogram holds a number for each outcome of a game or of a pair, worst
// first. Games and pairs are both called units.
type histogram struct {
	at       [5]float64
	outcomes int // 3 for games, 5 for pairs
}

func (r Results) histogram() histogram {
	return histogram{[5]float64{float64(r.Losses), float64(r.Draws), float64(r.Wins)}, 3}
}

// histogram counts the pairs, or failing those the games.
func (c Counts) histogram() histogram {
	if !c.Paired() {
		return c.Results.histogram()
	}
	h := histogram{outcomes: len(c.Pairs)}
	for i, n := range c.Pairs {
		h.at[i] = float64(n)
	}
	return h
}

func (h histogram) unitGames() float64 { return float64(h.outcomes / 2) }

func (h histogram) games() int { return int(h.total() * h.unitGames()) }

// score returns an outcome's share of the points.
func (h histogram) score(outcome int) float64 { return float64(outcome) / float64(h.outcomes-1) }

func (h histogram) total() float64 { return h.at[0] + h.at[1] + h.at[2] + h.at[3] + h.at[4] }

// plus adds n to every outcome.
func (h histogram) plus(n float64) histogram {
	for i := range h.outcomes {
		h.at[i] += n
	}
	return h
}

// shares scales the histogram to a total of 1.
func (h histogram) shares() histogram {
	total := h.total()
	for i := range h.outcomes {
		h.at[i] /= total
	}
	return h
}

// moments returns the mean and variance of a unit's score.
func (h histogram) moments() (mean, variance float64) {
	total := h.total()
	for i := range h.outcomes {
		mean += h.at[i] * h.score(i)
	}
	mean /= total
	for i := range h.outcomes {
		variance += h.at[i] * (h.score(i) - mean) * (h.score(i) - mean)
	}
	return mean, variance / total
}
