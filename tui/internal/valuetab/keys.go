package valuetab

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"chesslab/stats/pieces"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/frame"
	piecereport "chesslab/tui/report/pieces"
)

// Keys implements [frame.Tab].
func (t *Tab) Keys() []action.Key {
	loaded, answered := t.data != nil, t.shown.study != nil && t.shown.err == nil
	list := []action.Key{
		action.New("f /", "filters", t.chooseFilter).Doc("filters, variant and seed").When(loaded),
		action.Open(t.askFile),
		action.Export(t.export).Doc("export the chart, the estimates or every game's snapshots").When(t.shown.study != nil),
		action.Copy(t.copyTable).Doc("copy the table").When(answered),
		action.New("r", "rating noise", t.askNoise).Doc("assume an error in the ratings, and correct for it").When(loaded),
	}
	for _, key := range slices.Concat(t.table.Keys(), t.table.SortKeys(t.env)) {
		// The tables are too short to filter: here it is the games that are filtered.
		if !slices.Contains(key.Keys(), "/") && !slices.Contains(key.Keys(), "esc") {
			list = append(list, key.Quietly().When(answered))
		}
	}
	return list
}

// Keys implements [frame.View]. A key is declared if any of the view's pages has it, and works if the one in sight does.
func (v *view) Keys() (list []action.Key) {
	t := v.tab
	q := t.question()
	add := func(key action.Key, has func(page) bool) {
		if slices.ContainsFunc(v.pages, has) {
			list = append(list, key.When(t.data != nil && has(q.page)))
		}
	}
	on := func(kinds ...pageKind) func(page) bool { return func(p page) bool { return p.is(kinds...) } }
	unit := "in pawns"
	if t.style.Pawns {
		unit = "in Elo"
	}

	add(action.Cycle("c", "C", "page", func(step int) { v.turnTo((v.current + step + len(v.pages)) % len(v.pages)) }).
		Doc("next or previous page"), func(page) bool { return len(v.pages) > 1 })
	add(action.New("w", "compare with", t.chooseSides).Doc("choose the two studies"), on(comparePage))
	add(action.New("a", "rating gap", t.askGap).Doc("set the rating gap that the odds should level"), on(answersPage, oddsPage))
	add(action.Cycle("m", "M", "model", t.stepModel).Doc("next or previous model").When(len(q.models) > 1), func(p page) bool { return p.models != nil })
	add(action.Cycle("n", "N", "snapshot", t.stepSnapshot).Doc("next or previous snapshot"), page.takesSnapshot)
	add(action.New("b", "any ply", t.askPlies).Doc("take the snapshot any number of plies before the end").Quietly(), page.takesSnapshot)
	add(action.New("u", unit, t.flip(&t.style.Pawns)).Doc("values in Elo or in pawns").When(q.hasUnit()), page.hasValues)
	add(action.New("p", "published", t.flip(&t.style.Published)).Doc("show or hide the published Atomic figures").When(t.hasPublished(q)),
		on(valuesPage, snapshotsPage))
	add(action.Cycle("i", "I", "band", t.stepBand).Doc("give the 95% band to the next or previous piece").When(len(t.bands()) > 0), on(curvesPage))
	add(action.New("x", "split", t.flip(&t.style.Split)).Doc("one panel for each curve, or one for all"), on(curvesPage))
	add(action.New("z tab", v.nextLayout().String(), func() { v.layout = v.nextLayout() }).Doc("chart, table or both").
		When(len(t.shown.figure.Chart.Panels) > 0), func(p page) bool { return p.kind != gamesPage })
	for _, key := range t.cautions.Keys() {
		add(key.Doc("scroll the warnings").When(len(t.warnings()) > 0), on(gamesPage))
	}
	return list
}

// set makes a choice, and answers the question that results.
func set[T any](t *Tab, choice *T, value T) {
	*choice = value
	t.refresh()
}

func (t *Tab) flip(flag *bool) func() { return func() { set(t, flag, !*flag) } }

func (t *Tab) hasPublished(q question) bool {
	if q.kind == snapshotsPage {
		q.snapshot = pieces.Random
	}
	return q.is(valuesPage, snapshotsPage) && t.shown.study != nil && piecereport.HasPublished(t.shown.study, q.model, q.snapshot)
}

// bands lists the pieces whose curves on screen can have the band.
func (t *Tab) bands() []string { return t.shown.figure.Bands }

func (t *Tab) stepBand(step int) { set(t, &t.style.Band, after(t.bands(), t.shown.figure.Band, step)) }

// after returns the item so many steps after current, going round.
func after[T comparable](items []T, current T, step int) T {
	return items[(max(slices.Index(items, current), 0)+step+len(items))%len(items)]
}

func (t *Tab) stepModel(step int) {
	q := t.question()
	set(t, &t.model, after(q.models, q.model, step))
}

func (t *Tab) stepSnapshot(step int) {
	set(t, &t.snapshot, after(t.data.harvest.games.Snapshots(), t.snapshot, step))
}

func kept(games *pieces.Games, snapshot pieces.Snapshot) bool {
	return slices.Contains(games.Snapshots(), snapshot)
}

func (t *Tab) askPlies() {
	t.env.Ask(frame.Prompt{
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
			set(t, &t.snapshot, snapshot)
			return nil
		},
	})
}

func (t *Tab) askFile() {
	t.env.AskFile(frame.FilePrompt{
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
