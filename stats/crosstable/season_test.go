package crosstable

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"chesslab/engine/files"
	"chesslab/stats/elo"
)

func writeFolder(t testing.TB, texts map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range texts {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// inventSeason writes Swisses whose fields are drawn in turn from a club. The first member is underrated by lead.
func inventSeason(t testing.TB, events, members, field int, lead elo.Rating) string {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string {
		letters := make([]byte, 5+random.IntN(5))
		for i := range letters {
			letters[i] = byte('a' + random.IntN(26))
		}
		return string(letters)
	}
	club := invent(1, members, 1600, 300, 0)
	for i := range club.Players {
		club.Players[i].Name = word() + ", " + word()
	}
	club.strength[0] += lead
	texts := map[string]string{}
	for event := range events {
		v := invent(uint64(event), field, 0, 0, 0)
		for i := range v.Players {
			member := (event*field + i) % members
			v.Players[i].Name, v.Players[i].Rating, v.strength[i] = club.Players[member].Name, club.Players[member].Rating, club.strength[member]
		}
		texts[fmt.Sprint(event, ".trf")] = fmt.Sprintf("042 2026/%d/%d\n", 1+event/5, 1+event%5) + v.swiss(9, 0.02).trf()
	}
	return writeFolder(t, texts)
}

func openSeason(t testing.TB, reading Reading, options Options, paths ...string) *Season {
	t.Helper()
	tournament, err := OpenAll(t.Context(), files.Opener{}, paths, nil)
	if err == nil && len(reading.Merge)+len(reading.Apart) > 0 {
		tournament, err = tournament.With(reading)
	}
	if err != nil {
		t.Fatal(err)
	}
	season, err := AnalyseSeason(tournament, options)
	if err != nil {
		t.Fatal(err)
	}
	return season
}

func TestEachEventCountsAtItsOwnRatings(t *testing.T) {
	season := openSeason(t, Reading{}, Options{}, "testdata/cases/pgn-season-of-two-events.pgn")
	near(t, "Ashgrobe", season.Totals[0].Expected, 4.067, 0.001)
	near(t, "Dunwhistle", season.Totals[3].Expected, 1.995, 0.001)
	variance := 0.0
	for _, gap := range []float64{350, 290, 200, 75, 10, -70} {
		e := 1 / (1 + math.Pow(10, gap/400))
		variance += e*(1-e) - season.EvenDraws*min(e, 1-e)/2
	}
	near(t, "error bar", season.Totals[3].Margin, 1.96*math.Sqrt(variance), 0.001)
}

func TestASeasonsErrorBarsCoverAndFindTheImprover(t *testing.T) {
	season := openSeason(t, Reading{}, Options{}, inventSeason(t, 6, 400, 400, 300))
	covered, beyond := 0.0, 0.0
	for _, total := range season.Totals[1:] {
		covered, beyond = covered+oneIf(math.Abs(total.VsExpected) <= total.Margin), beyond+oneIf(season.BeyondLuck(&total))
	}
	t.Logf("covered %.1f%%; beyond luck %.1f%%", covered/3.99, beyond/3.99)
	near(t, "coverage", covered/399, 0.95, 0.025)
	near(t, "false alarms", beyond/399, 0.02, 0.02)
	equal(t, "the top improver", season.BySurplus()[0], 0)
}

func TestWhoIsWho(t *testing.T) {
	event := func(rows ...string) string { return "ID,Name,Rating,R1\n" + strings.Join(rows, ",B\n") + ",B\n" }
	folder := writeFolder(t, map[string]string{
		"1.csv": event("100001,Ada Quill,1500", "100002,Bo Tern,1600", ",Cyd Reed,1200", ",Osric Brindle,1700", "1,Dov Rook,1400"),
		"2.csv": event("100001,Ada Marsh,1510", "100003,Bo Tern,1600", ",REED Cyd,2100", ",Osrik Brindle,1700", "1,Esme Wren,1400"),
		"3.txt": "Dear diary",
	})
	describe := func(reading Reading) (members, doubts string) {
		season := openSeason(t, reading, Options{}, folder)
		wantProblems(t, season.Tournament, "3.txt: no crosstable found")
		for _, m := range season.Tournament.Members {
			members += fmt.Sprint(m.Name, len(m.Seats), ";")
		}
		for _, d := range season.Tournament.Choices.Doubts {
			doubts += fmt.Sprint(d.Pair, d.Joined, ";")
		}
		return members, doubts
	}
	members, doubts := describe(Reading{})
	equal(t, "members", members, "Ada Quill2;Bo Tern1;Cyd Reed2;Osric Brindle1;Dov Rook1;Bo Tern1;Osrik Brindle1;Esme Wren1;")
	equal(t, "doubts", doubts, "{Bo Tern@2 Bo Tern@1} false;{REED Cyd@2 Cyd Reed@1} true;{Osrik Brindle Osric Brindle} false;")

	members, doubts = describe(Reading{
		Merge: []Pair{{First: "Bo Tern@2", Second: "Bo Tern@1"}, {First: "Osrik Brindle", Second: "Osric Brindle"}},
		Apart: []Pair{{First: "REED Cyd@2", Second: "Cyd Reed@1"}},
	})
	equal(t, "members once settled", members, "Ada Quill2;Bo Tern2;Cyd Reed1;Osric Brindle2;Dov Rook1;REED Cyd1;Esme Wren1;")
	equal(t, "doubts once settled", doubts, "")
}

func TestAnEventInTwoFilesCountsOnce(t *testing.T) {
	texts := fixtures(t)
	season := openSeason(t, Reading{}, Options{}, writeFolder(t, map[string]string{
		"a.trf": texts["club.trf"], "b.pgn": texts["club.pgn"], "d.csv": texts["club.players.csv"],
	}))
	wantProblems(t, season.Tournament, "b.pgn: left out: it is the same event", "d.csv: it has the same players and results")
	equal(t, "events", len(season.Events), 2)
}
