package pieces

import (
	"bytes"
	"encoding/csv"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

func featureText(t testing.TB, games *Games) string {
	t.Helper()
	var text strings.Builder
	if err := games.WriteFeatures(t.Context(), &text, CSV, Filter{}, nil); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// featureRows returns a feature file's rows, by the names of the columns.
func featureRows(t testing.TB, text string) (rows []map[string]string) {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, name := range records[0] {
			row[name] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func firstRow(t testing.TB, games *Games) map[string]string {
	return featureRows(t, featureText(t, games))[0]
}

func readParquet(t testing.TB, options ReadOptions, data []byte) (*Reader, error) {
	path := filepath.Join(t.TempDir(), "features.parquet")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	r := newReader(t, options)
	return r, r.Read(t.Context(), path)
}

func parquetOf(t testing.TB, games *Games) []byte {
	var data bytes.Buffer
	if err := games.WriteFeatures(t.Context(), &data, Parquet, Filter{}, nil); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestExportNamesTheGameAndItsPlayers(t *testing.T) {
	games := readTexts(t, ReadOptions{}, pgnOf(italian, "Site https://lichess.org/abcd1234", "White =Marsh, \\\"Ada\\\"", "Black Zoë\x1b[31m", "TimeControl 180+2"))
	row := firstRow(t, games)
	for name, want := range map[string]string{
		"game_id": "abcd1234", "date": "2020-01-01", "white": `'=Marsh, "Ada"`, "black": "Zoë", "clock": "180+2", "time_control": "blitz", "end1_bishop_pair": "0",
	} {
		if row[name] != want {
			t.Errorf("%s is %q, want %q", name, row[name], want)
		}
	}
	if again := firstRow(t, readTexts(t, ReadOptions{}, featureText(t, games))); !maps.Equal(again, row) {
		t.Errorf("read again, it is %v", again)
	}
}

func TestParquetHoldsWhatCSVDoes(t *testing.T) {
	options := ReadOptions{Seed: 1 << 63}
	games := readTexts(t, options, pgnOf(italian, "Date 1620.03.16", "White =Ada")+pgnOf("1. e4 1/2-1/2", "WhiteElo ?", "UTCTime 12:00:00")+pgnOf("*", "Date ?"))
	data := parquetOf(t, games)
	r, err := readParquet(t, options, data)
	if err != nil {
		t.Fatal(err)
	}
	if again := r.Games(games.variant); featureText(t, again) != featureText(t, games) || len(again.warnings) > 0 {
		t.Errorf("%v %v\n%s", again.warnings, again.problems, featureText(t, again))
	}
	if _, err := readParquet(t, options, data[:len(data)/2]); err == nil || !strings.Contains(err.Error(), "features.parquet: ") {
		t.Errorf("half a file: %v", err)
	}
}

func TestFeatureFileGivesTheSameStudy(t *testing.T) {
	options := ReadOptions{Seed: 3, Snapshots: []Snapshot{"end-20"}}
	games := readTexts(t, options, strings.Join(sampleText(t, 2000), ""))
	plan := Plan{Filter: PublishedFilter(), Snapshots: []Snapshot{Random, "end-20"}, ByRating: true, HeldOut: true, RatingGap: 100}
	text := featureText(t, games)
	if want := analyse(t, games, plan); len(want.Fits) < 10 || !reflect.DeepEqual(analyse(t, readTexts(t, options, text), plan), want) {
		t.Errorf("%d fits, or another study from the file", len(want.Fits))
	}
	if warnings := readTexts(t, ReadOptions{Seed: 4}, text).warnings; len(warnings) != 1 || !strings.Contains(warnings[0], "seed 3") {
		t.Errorf("with another seed: %q", warnings)
	}
}

func smallFeatureFile(t testing.TB) string {
	return featureText(t, readTexts(t, ReadOptions{},
		pgnOf(italian, "Date 1924.03.16")+pgnOf("1. e4 1/2-1/2", "WhiteElo ?", "UTCTime 12:00:00")+pgnOf("*", "Date ?")))
}

// The stored file stands for those that users have, so it is never edited. It also pins
// each game's hash, and with it the snapshots that a seed picks.
func TestFeatureFileOfVersion1(t *testing.T) {
	stored, err := os.ReadFile("testdata/features-v1.csv")
	if err != nil {
		t.Fatal(err)
	}
	options := ReadOptions{Seed: 1, Snapshots: []Snapshot{"end-3"}}
	games := pgnOf(italian, "TimeControl 180+2", "UTCDate 2020.01.02", "UTCTime 03:04:05") +
		pgnOf("1. a6 h3 2. Kd2 Kd7 3. a7 h2 4. a8=Q h1=N 5. Qxh1 1/2-1/2", "FEN 4k3/8/8/P7/7p/8/8/4K3 w - - 0 1", "Termination Time forfeit") +
		pgnOf("1. e4 *", "WhiteElo ?", "Date ?")
	for from, text := range map[string]string{"the games": games, "the stored file": string(stored)} {
		// Columns are only ever added, and at the end.
		got := strings.Split(featureText(t, readTexts(t, options, text)), "\n")
		for i, line := range strings.Split(strings.TrimSpace(string(stored)), "\n") {
			if !strings.HasPrefix(got[i], line+",") {
				t.Errorf("from %s:\n%s", from, got[i])
			}
		}
	}
	if row := firstRow(t, readTexts(t, options, string(stored))); row["end1_bishop_pair"] != "" || row["white"] != "" {
		t.Errorf("what the file does not say is given as %v", row)
	}
}

func TestFeatureFileAsOtherProgramsSaveIt(t *testing.T) {
	text := smallFeatureFile(t)
	replace := func(pattern, with string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
	for program, saved := range map[string]string{
		"R":           regexp.MustCompile(`(?m)^(.)`).ReplaceAllString(replace(`[^,\n]+`, `"$0"`), `"1",$1`),
		"pandas":      replace(`,(1[78]00|-1),`, ",$1.0,"),
		"spreadsheet": "\ufeffMy features;;\r\n\r\n" + strings.NewReplacer(",", ";", "0.5", "0,5", "\n", "\r\n").Replace(text) + ";;;\r\n",
		"old Mac":     strings.ReplaceAll(text, "\n", "\r"),
		"missing":     strings.ReplaceAll(text, ",,", ",NA,"),
		"joined":      strings.SplitAfter(text, "\n")[0] + text,
	} {
		games := readTexts(t, ReadOptions{}, saved)
		if got := featureText(t, games); got != text || games.read != 3 {
			t.Errorf("%s: %v\n%s", program, games.problems, got)
		}
	}
}

func TestBadFeatureFiles(t *testing.T) {
	text := smallFeatureFile(t)
	header, _, _ := strings.Cut(text, "\n")
	for want, bad := range map[string]string{
		"no column random_rook": strings.Replace(text, "random_rook", "x", 1),
		"no column result":      strings.Replace(text, "result", "x", 1),
		"newer version":         strings.ReplaceAll(text, "\n1,", "\n2,"),
		"has no rows":           header,
		"longer than 64 KiB":    header + "\n" + strings.Repeat("1", 4*maxRowSize),
	} {
		if err := newReader(t, ReadOptions{}).ReadBytes(t.Context(), "f.csv", []byte(bad)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	err := newReader(t, ReadOptions{Snapshots: []Snapshot{"end-3"}}).ReadBytes(t.Context(), "f.csv", []byte(text))
	if err == nil || !strings.Contains(err.Error(), "no snapshot end-3") {
		t.Errorf("got %v", err)
	}
	for want, bad := range map[string]string{
		`1.pgn:4: malformed: result is "0.7", which is not 0, 0.5 or 1`:                        strings.Replace(text, "0.5", "0.7", 1),
		`1.pgn:3: malformed: white_elo is "1.800", which is not a whole number from 0 to 9999`: strings.Replace(text, "1800,1700,0,12", "1.800,1700,0,12", 1),
		"1.pgn:4: malformed: 118 fields, and the header has 123":                               text[:len(text)-len(",,,,,0\n")],
	} {
		games := readTexts(t, ReadOptions{}, bad)
		if games.count != 2 || len(games.problems) != 1 || games.problems[0].String() != want {
			t.Errorf("got %d games and %v, want %s", games.count, games.problems, want)
		}
	}
}

func TestAnOpenQuoteLosesNoRowsInSilence(t *testing.T) {
	lines := strings.SplitAfter(smallFeatureFile(t), "\n")
	for _, after := range []int{1, 1000} {
		games := readTexts(t, ReadOptions{}, lines[0]+lines[1]+`"`+lines[2]+strings.Repeat(lines[3], after))
		if warnings := strings.Join(games.warnings, ""); games.count != 1 || !strings.Contains(warnings, "1.pgn:3: ") ||
			!strings.Contains(warnings, "not closed; the rest of the file is not read") {
			t.Errorf("%d games, and %q", games.count, warnings)
		}
	}
	noted := strings.Replace(lines[0], "\n", ",note\n", 1) + strings.Replace(lines[1], "\n", ",\"two,\nlines\"\n", 1) + lines[2]
	if games := readTexts(t, ReadOptions{}, noted); games.count != 2 || len(games.warnings) > 0 {
		t.Errorf("%d games, and %q", games.count, games.warnings)
	}
}

// FuzzFeatureFile is FuzzRead from another start.
func FuzzFeatureFile(f *testing.F) {
	f.Add(smallFeatureFile(f))
	f.Add("version;game;variant;start;time_control;termination;white_elo;black_elo;earlier_games;plies;result;history\n" +
		"1;g1f;atomic;2020-01-01;blitz;normal;1500;1600;3;30;0,5;p0/0/0/0/0/0 p4/1/0/0/0/-1\n")
	f.Fuzz(fuzzRead)
}

func FuzzParquet(f *testing.F) {
	f.Add(parquetOf(f, readTexts(f, ReadOptions{Snapshots: []Snapshot{Random}, NoOthers: true}, pgnOf(italian)+pgnOf("1. e4 *"))))
	f.Fuzz(func(t *testing.T, data []byte) {
		if r, err := readParquet(t, ReadOptions{Threads: 1}, data); err == nil {
			account(t, r.Games(r.Commonest()), Filter{})
		}
	})
}
