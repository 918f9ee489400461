package match

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

var planted = map[string]float64{"A": 150, "B": 0, "C": -30, "D": -120}

// playedOut plays pairs between the engines of each meeting, such as "AB". Each
// half point is won with the expected score, moved by the opening's bias.
func playedOut(random *rand.Rand, rounds int, meetings string) *Log {
	log := new(Log)
	for round := range rounds {
		for meeting := range strings.FieldsSeq(meetings) {
			for i := range 2 {
				const bias = 0.15
				g := game{white: meeting[i : i+1], black: meeting[1-i : 2-i], round: strconv.Itoa(round)}
				for range 2 {
					if random.Float64() < expected(planted[g.white]-planted[g.black])+bias {
						g.points++
					}
				}
				log.games = append(log.games, g)
			}
		}
	}
	return log
}

func TestJointIntervalsCoverPlantedStrengths(t *testing.T) {
	skipIfShort(t)
	const events = 250
	for name, meetings := range map[string]string{"gauntlet": "AB AC AD", "round robin": "AB AC AD BC BD CD"} {
		random, covered := rand.New(rand.NewPCG(1, 1)), 0.0
		for range events {
			for _, r := range analyse(t, playedOut(random, 40, meetings), Options{}).Record.Ratings {
				if math.Abs(float64(r.Elo)-planted[r.Engine]) <= float64(r.Error) {
					covered++
				}
			}
		}
		t.Logf("%s: %.3f", name, covered/(4*events))
		near(t, "the cover in a "+name, covered/(4*events), 0.95, 0.025)
	}
}

func TestAGauntletsGapsAreItsMatches(t *testing.T) {
	r := analyse(t, playedOut(rand.New(rand.NewPCG(1, 1)), 500, "AB AC AD"), Options{}).Record
	for i, opponent := range r.Opponents {
		near(t, opponent.Name, float64(r.Ratings[0].Elo-r.Ratings[i+1].Elo), float64(opponent.Counts.Estimate().Elo), 0.1)
	}
}

func TestRatingsThatTheGamesDoNotSettleHaveWideErrors(t *testing.T) {
	for name, games := range map[string][]string{
		"perfect scores": {"1 A B 1-0 e4", "1 B A 0-1 e4", "1 A C 1-0 e4", "1 C A 0-1 e4"},
		"only draws":     {"1 A B 1/2-1/2 e4", "1 A C 1/2-1/2 e4"},
		"two groups":     {"1 A B 1-0 e4", "1 B A 1-0 e4", "1 C D 1-0 e4", "1 D C 1-0 e4", "1 E A * e4"},
	} {
		for _, r := range analyse(t, logOf(t, pgnOf(games...)), Options{}).Record.Ratings {
			if !(math.Abs(float64(r.Elo)) < 1000 && r.Error > 200 && r.Error < 2000) {
				t.Errorf("%s: %+v", name, r)
			}
		}
	}
}
