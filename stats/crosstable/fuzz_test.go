package crosstable

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"chesslab/engine/files"
	"chesslab/stats/crosstable/internal/draft"
	"chesslab/stats/crosstable/internal/msa"
	"chesslab/stats/crosstable/internal/ratingreport"
	"chesslab/stats/crosstable/internal/standings"
	"chesslab/stats/crosstable/internal/trf"
	"chesslab/stats/crosstable/internal/wintd"
)

// fuzzReader checks that whatever a reader accepts is a sound tournament, which
// every later step can take.
func fuzzReader(f *testing.F, read func(string) (*draft.Event, error), seeds ...string) {
	for _, seed := range seeds {
		if data, err := os.ReadFile("testdata/" + seed); err == nil {
			seed = string(data)
		}
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := files.DecodeText(data)
		if err != nil {
			return
		}
		event, err := read(text)
		if err != nil {
			return
		}
		for _, s := range check(event, "fuzz", Reading{}).Sections {
			checkMirrored(t, s)
			a := withLuck(t, s, Options{Trials: 2, Threads: 1})
			for i, e := range a.Joint.Ratings {
				if slices.ContainsFunc(s.Players[i].Games, Game.counts) && !(math.Abs(float64(e.Value)) < 1e5 && e.StdError >= 0) {
					t.Errorf("joint rating %+v", e)
				}
			}
			a.Classes()
			a.ByPerformance()
		}
	})
}

func readAny(text string) (*draft.Event, error) {
	s, err := readSource(strings.NewReader(text), "fuzz")
	if err != nil {
		return nil, err
	}
	return s.parse(Reading{})
}

func checkMirrored(t *testing.T, s *Section) {
	t.Helper()
	balance := map[[3]int]int{}
	for i, p := range s.Players {
		if !slices.IsSortedFunc(p.Games, func(x, y Game) int { return x.Round - y.Round }) {
			t.Errorf("player %d has games out of order", i)
		}
		for _, g := range p.Games {
			if g.Kind == Played {
				balance[[3]int{g.Round, i, g.Opponent}]++
				balance[[3]int{g.Round, g.Opponent, i}]--
			}
		}
	}
	for game, excess := range balance {
		if excess != 0 || game[1] == game[2] {
			t.Errorf("round %d: the game of %d and %d is not mirrored", game[0], game[1], game[2])
		}
	}
}

func FuzzUSChess(f *testing.F) {
	fuzzReader(f, msa.Read, "club.msa.txt", "1|A|1|*|W 2|\nOR|1/R:1500->1510||B|W|\n2|B|0|L 1|*|\n||||\n")
}

func FuzzTRF(f *testing.F) {
	read := func(text string) (*draft.Event, error) { return trf.Read(text, Reading{Ratings: "NOR"}) }
	fuzzReader(f, read, "club.trf", "cases/trf-299-penalty.trf", "212 PTS,FB/C1,AOB/F,KS/L-1,APRO/U1400,PS\n240 H 1 2\nNOR    1\n001 1 A 0.5 2 w ?\n001 2 B 0.5 1 b ?\n",
		"XXS WW=3 D=1\n092 round robin\n001 1 m g Ada 1500 NOR 3.0 1 2 w 1 H\n001 2 Bo 0.0 1 b 0 0000 - U\n")
}

func FuzzPGN(f *testing.F) {
	fuzzReader(f, readAny, "club.pgn", "cases/pgn-season-of-two-events.pgn", "cases/pgn-no-show.pgn")
}

func FuzzTable(f *testing.F) {
	fuzzReader(f, readAny, "cases/round-robin-plain-text.txt", "cases/double-round-robin-two-columns.csv", "cases/excel-plus-signs-lost.csv",
		"cases/league-forfeits.csv", "cases/two-rating-columns.csv", "club.games.csv", "club.players.csv", "club.players.tsv", "Name;1;2;Pts\nA;*;1 ½;1,5\nB;0 ½;*;½\n")
}

func FuzzWebPage(f *testing.F) {
	fuzzReader(f, readAny, "club.results.html", "club.msa.html", "cases/vega-stacked-cells.html", "cases/vega-pairings.html",
		"cases/papi-grille-americaine.html", "cases/pairings-rtg-twice.html", "cases/official-rank.html")
}

func FuzzWinTD(f *testing.F) { fuzzReader(f, wintd.Read, "club.wintd.txt") }

func FuzzRatingReport(f *testing.F) { fuzzReader(f, ratingreport.Read, "club.report.txt") }

func FuzzStandingsJSON(f *testing.F) {
	fuzzReader(f, standings.Read, "club.json", `[{"ordinal":1,"roundOutcomes":[{"roundNumber":1,"outcome":"Win","opponentOrdinal":2}]},`+
		`{"ordinal":2,"roundOutcomes":[{"roundNumber":1,"outcome":"Loss","opponentOrdinal":1}]}]`)
}
