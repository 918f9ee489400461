package piecestab

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"chesslab/stats/pieces"
	"chesslab/stats/pieces/figure"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/shell"
)

// Keys implements [shell.Tab].
func (t *Tab) Keys() []keys.Key {
	if t.data == nil {
		return []keys.Key{keys.Open(t.askFile)}
	}
	q := t.question()
	list := []keys.Key{t.views.Key()}
	if pages := &t.switches[t.views.Current]; len(pages.Names) > 1 {
		list = append(list, keys.Cycle("c", "C", "page", func(step int) {
			pages.Current = (pages.Current + step + len(pages.Names)) % len(pages.Names)
			t.refresh()
		}))
	}
	list = append(list, t.pageKeys(q)...)
	if len(q.models) > 1 {
		list = append(list, keys.Cycle("m", "M", "model", t.stepModel))
	}
	if q.takesSnapshot() {
		list = append(list, keys.Cycle("n", "N", "snapshot", t.stepSnapshot))
	}
	list = append(list, keys.New("f /", "filters", t.chooseFilter))
	if len(t.shown.figure.Chart.Panels) > 0 {
		list = append(list, keys.New("z tab", t.nextLayout().String(), func() { t.layout = t.nextLayout() }))
		list = append(list, t.styleKeys(q)...)
	}
	if t.shown.kind == gamesPage && t.cautionList.overflows {
		list = append(list, keys.Vertical("scroll warnings", t.cautionList.scroll))
	}
	list = append(list, keys.Open(t.askFile))
	if t.shown.study != nil {
		list = append(list, keys.Export(t.export))
	}
	if t.shown.study != nil && t.shown.err == nil {
		list = append(list, keys.Copy(t.copyTable))
		for _, key := range slices.Concat(t.table.Keys(), t.table.SortKeys(t.env)) {
			if !slices.Contains(key.Names(), "/") {
				list = append(list, key.Quietly())
			}
		}
	}
	if q.takesSnapshot() {
		list = append(list, keys.New("b", "any ply before the end", t.askPlies).Quietly())
	}
	return list
}

// pageKeys returns those that set what only some pages depend on.
func (t *Tab) pageKeys(q question) []keys.Key {
	noise := keys.New("r", "rating noise", t.askNoise)
	switch q.kind {
	case noisePage:
		return []keys.Key{noise}
	case comparePage:
		return []keys.Key{keys.New("w", "compare with", t.chooseSides), noise.Quietly()}
	case answersPage, oddsPage:
		return []keys.Key{keys.New("a", "rating gap", t.askGap), noise.Quietly()}
	}
	return []keys.Key{noise.Quietly()}
}

func (t *Tab) styleKeys(q question) []keys.Key {
	var list []keys.Key
	toggle := func(name string, flag *bool, whenOff, whenOn string) {
		help := whenOff
		if *flag {
			help = whenOn
		}
		list = append(list, keys.New(name, help, func() {
			*flag = !*flag
			t.refresh()
		}))
	}
	if q.hasUnit() && q.model != pieces.Passed {
		toggle("u", &t.style.Pawns, "in pawns", "in Elo")
	}
	if q.kind == snapshotsPage {
		q.snapshot = pieces.Random
	}
	if (q.kind == valuesPage || q.kind == snapshotsPage) && t.shown.study != nil && figure.HasPublished(t.shown.study, q.model, q.snapshot) {
		toggle("p", &t.style.Published, "published", "hide published")
	}
	if q.kind == curvesPage {
		toggle("x", &t.style.Split, "split", "join")
	}
	return list
}

// after returns the item so many steps after current, going round.
func after[T comparable](items []T, current T, step int) T {
	return items[(max(slices.Index(items, current), 0)+step+len(items))%len(items)]
}

func (t *Tab) stepModel(step int) {
	q := t.question()
	t.model = after(q.models, q.model, step)
	t.refresh()
}

func (t *Tab) stepSnapshot(step int) {
	t.snapshot = after(t.data.harvest.games.Snapshots(), t.snapshot, step)
	t.refresh()
}

func kept(games *pieces.Games, snapshot pieces.Snapshot) bool {
	return slices.Contains(games.Snapshots(), snapshot)
}

func (t *Tab) askPlies() {
	t.env.Ask(shell.Prompt{
		Title: "Plies before the end",
		Hint:  "1, 2, 4 and 8 are at hand; another number reads the games again",
		Submit: func(text string) error {
			plies, err := strconv.Atoi(strings.TrimSpace(text))
			if err != nil || plies < 0 || plies > pieces.MaxPlies {
				return errors.New("type a whole number from 0 to " + strconv.Itoa(pieces.MaxPlies))
			}
			snapshot := pieces.BeforeEnd(plies)
			if !kept(t.data.harvest.games, snapshot) {
				if err := t.reread(func(o *pieces.ReadOptions) { o.Snapshots = []pieces.Snapshot{snapshot} }); err != nil {
					return err
				}
			}
			t.snapshot = snapshot
			t.refresh()
			return nil
		},
	})
}

func (t *Tab) askFile() {
	t.env.AskFile(shell.FilePrompt{
		Title: "Open games", Folders: true,
		Hint: "PGN (plain, zstd, bzip2, gzip), a folder, a feature file, a URL or lichess:atomic/2021-01",
		Open: func(name string) error {
			options := t.options
			options.Snapshots = nil // a feature file may not have them
			t.open(&dataset{inputs: []string{name}, options: options})
			return nil
		},
	})
}
