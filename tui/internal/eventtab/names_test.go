package eventtab

import (
	"os"
	"testing"

	"chesslab/stats/crosstable"
	"chesslab/tui/internal/apptest"
)

const (
	twoSpellings = "Round,White,Black,Result\n1,Osric Brindle,Bo,1-0\n2,Bo,Osrik Brindle,0-1\n"
	namesV1      = `{"version": 1, "pairs": [{"first": "Osrik Brindle", "second": "Osric Brindle", "same": true}, {"first": "A", "second": "B", "same": false}]}`
)

func inDoubt(t *testing.T, names string) *apptest.App {
	t.Helper()
	app, _ := start(t, Options{Names: names, Analysis: crosstable.Options{Trials: 2000}})
	return app.Paste(twoSpellings).Settle().Shows("3 players").Press("m")
}

func TestSettledNamesAreOfferedAgain(t *testing.T) {
	names := apptest.WriteFile(t, "names.json", namesV1)
	app := inDoubt(t, names).LineShows("As you settled", "1 pair").Shows("before: one person")
	app.Press("enter").Settle().Shows("2 players")

	inDoubt(t, names).Press("down", "enter").ClickOn("Two people").Settle().Shows("3 players", "--apart")
	inDoubt(t, names).Shows("before: two people").Press("enter").Settle().Shows("3 players").Lacks("m who is who")
	apptest.FileHolds(t, names, `"first": "A"`)
}

func TestAFileOfNamesThatCannotBeReadIsKept(t *testing.T) {
	const newer = `{"version": 2}`
	names := apptest.WriteFile(t, "names.json", newer)
	inDoubt(t, names).Shows("format 2").Press("enter", "enter").Settle().Shows("2 players", "format 2")
	if data, err := os.ReadFile(names); err != nil || string(data) != newer {
		t.Errorf("the file holds %q, %v", data, err)
	}
}

func FuzzVerdicts(f *testing.F) {
	f.Add(namesV1)
	f.Fuzz(func(t *testing.T, text string) {
		if stored, err := parseVerdicts(text); err == nil && len(stored.Pairs) > 0 && stored.Version != verdictsVersion {
			t.Errorf("took format %d", stored.Version)
		}
	})
}
