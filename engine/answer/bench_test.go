package answer_test

import (
	"flag"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"chesslab/assets/testdata/refdata"
	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/search"
	"chesslab/engine/uci"
)

var nodes = flag.Int("nodes", 0, "give BenchmarkOutlook this many nodes a position, in place of a second")

// An ending is a real position with Stockfish's opinion of it.
type ending struct {
	board.Position
	score search.Score // White's
	best  string       // in UCI, if the file has it
}

// outlook is a win from 200 on, a draw up to 50, and unknown between.
func outlook(score search.Score) endgame.Result {
	if size := max(score, -score); size > 50 && size < 200 {
		return endgame.Unknown
	}
	return answer.Estimate{Score: score}.Outlook()
}

func readEndings(t testing.TB, path string) (endings []ending) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimRight(string(data), "\n"), "\n")
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, cell := range strings.Split(line, "\t") {
			row[strings.Split(lines[0], "\t")[i]] = cell
		}
		score, err := strconv.Atoi(row["stockfish_cp"])
		if err != nil {
			t.Fatal(err)
		}
		endings = append(endings, ending{position(t, row["fen"]), search.Score(score), row["best"]})
	}
	return endings
}

// BenchmarkOutlook has the built-in search alone answer real endings, with every move, in a second
// each. It reports how often it gives Stockfish's outlook, and how often its move keeps that: a won
// position must stay at 200 or more and a drawn one at -50 or more, or else within 50 of Stockfish's score.
func BenchmarkOutlook(b *testing.B) {
	path, found := uci.FindStockfish()
	if !found {
		b.Skip("stockfish is not installed")
	}
	judge := uci.NewClient(path, 1)
	defer judge.Close()
	judged := func(e ending, move board.Move) search.Score {
		found, err := judge.Search(b.Context(), search.Request{Game: []board.Position{e.Position}, Moves: []board.Move{move}, Nodes: 500_000})
		if err != nil {
			b.Fatal(err)
		}
		return found.Lines[0].Score
	}
	effort := answer.Effort{Time: time.Second}
	if *nodes > 0 {
		effort = answer.Effort{Nodes: search.Nodes(*nodes), Lines: 1}
	}
	for _, name := range []string{"own", "any", "by-men"} {
		b.Run(name, func(b *testing.B) {
			file := "testdata/endings.tsv"
			if name != "own" {
				file = refdata.Path(b, "endgames/real/"+name+".tsv")
			}
			var labelled, same, kept float64
			for _, e := range readEndings(b, file) {
				want := outlook(e.score)
				if want == endgame.Unknown {
					continue
				}
				sources := answer.Open(answer.Config{Use: answer.Set(0).With(answer.Engine, true)})
				a, err := sources.Ask(b.Context(), answer.Game{e.Position}, answer.Request{Detail: answer.WithMoves, Effort: effort})
				if sources.Close(); err != nil {
					b.Fatal(err)
				}
				if labelled++; a.Opinion.Outlook() == want {
					same++
				} else {
					b.Logf("%s: %d, and Stockfish %d", e.FEN(), a.Opinion.Score, e.score)
				}
				floor := [...]search.Score{-search.TableWin * 2, -50, 200}[want.Quarters(e.Turn())/2]
				move := a.Moves[0]
				if *nodes > 0 || move.UCI() == e.best || floor < -50 {
					kept++
				} else if got := judged(e, move.Move); got >= floor || got >= e.score.For(e.Turn())-50 {
					kept++
				} else {
					b.Logf("%s: %s gets %d, for %d", e.FEN(), move.SAN, got, e.score.For(e.Turn()))
				}
			}
			b.ReportMetric(labelled, "positions")
			b.ReportMetric(100*same/labelled, "%-outlook")
			b.ReportMetric(100*kept/labelled, "%-kept")
		})
	}
}
