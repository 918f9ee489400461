package answer_test

import (
	"os"
	"runtime"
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
// each. It reports how often it gives Stockfish's outlook, and how often its move keeps that.
// A move is dropped if Stockfish gives it a worse outlook. It is in doubt if it loses over 50, and
// leaves a position that has no outlook.
func BenchmarkOutlook(b *testing.B) {
	path, found := uci.FindStockfish()
	if !found {
		b.Skip("stockfish is not installed")
	}
	judge := uci.NewClient(path, runtime.GOMAXPROCS(0))
	defer judge.Close()
	judged := func(e ending, move board.Move) search.Score {
		found, err := judge.Search(b.Context(), search.Request{Game: []board.Position{e.Position}, Moves: []board.Move{move}, Nodes: 500_000})
		if err != nil {
			b.Fatal(err)
		}
		return found.Lines[0].Score
	}
	for _, name := range []string{"own", "any", "by-men"} {
		b.Run(name, func(b *testing.B) {
			file := "testdata/endings.tsv"
			if name != "own" {
				file = refdata.Path(b, "endgames/real/"+name+".tsv")
			}
			var labelled, same, dropped, doubtful float64
			for _, e := range readEndings(b, file) {
				want := outlook(e.score)
				if want == endgame.Unknown {
					continue
				}
				sources := answer.Open(answer.Config{Use: answer.Set(0).With(answer.Engine, true)})
				a, err := sources.Ask(b.Context(), answer.Game{e.Position}, answer.Request{Detail: answer.WithMoves, Effort: answer.Effort{Time: time.Second}})
				if sources.Close(); err != nil {
					b.Fatal(err)
				}
				if labelled++; a.Opinion.Outlook() == want {
					same++
				} else {
					b.Logf("%s: %d, and Stockfish %d", e.FEN(), a.Opinion.Score, e.score)
				}
				move, side := a.Moves[0], e.Turn()
				if move.UCI() == e.best || want.Quarters(side) == 0 {
					continue
				}
				got, had := judged(e, move.Move), e.score.For(side)
				if after := outlook(got.For(side)); after != endgame.Unknown && after.Quarters(side) < want.Quarters(side) {
					dropped++
				} else if after == endgame.Unknown && got < had-50 {
					doubtful++
				} else {
					continue
				}
				b.Logf("%s: %s gets %d, for %d", e.FEN(), move.SAN, got, had)
			}
			b.ReportMetric(labelled, "positions")
			b.ReportMetric(100*same/labelled, "%-outlook")
			b.ReportMetric(dropped, "dropped")
			b.ReportMetric(doubtful, "in-doubt")
		})
	}
}
