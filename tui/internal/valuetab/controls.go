package valuetab

import (
	"slices"
	"strconv"

	"chesslab/stats/pieces"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	piecereport "chesslab/tui/report/pieces"
)

// controls shows every choice that the page depends on.
func (v *view) controls(width int) string {
	t, env, q := v.tab, v.tab.env, v.tab.question()
	var list []string
	if len(v.pages) > 1 {
		list = append(list, control.Choice(env, "", titles(v.pages, func(p page) string { return p.name }), v.current, v.turnTo))
	}
	switch q.kind {
	case comparePage:
		for side, label := range []string{"First", "Second"} {
			list = append(list, control.Value(env, label, q.sides.describe(side), func() { t.chooseSide(side) }))
		}
	case answersPage, oddsPage:
		list = append(list, control.Value(env, "Gap", strconv.Itoa(t.gap), t.askGap))
	case curvesPage:
		if bands := t.bands(); len(bands) > 0 {
			list = append(list, menu(t, "Band", bands, t.shown.figure.Band, &t.style.Band, piecereport.Label))
		}
		list = append(list, control.Toggle(env, "split", t.style.Split, t.flip(&t.style.Split)))
	}
	if len(q.models) > 1 {
		list = append(list, menu(t, "Model", q.models, q.model, &t.model, func(m pieces.Model) string { return string(m) }))
	}
	if q.takesSnapshot() {
		list = append(list, menu(t, "Snapshot", t.data.harvest.games.Snapshots(), q.snapshot, &t.snapshot, pieces.Snapshot.Title))
	}
	if q.kind == noisePage || t.noise > 0 && !q.is(calibrationPage, survivalPage, gamesPage) {
		list = append(list, control.Value(env, "Noise", strconv.FormatFloat(t.noise, 'g', -1, 64), t.askNoise))
	}
	if q.hasUnit() {
		list = append(list, control.Toggle(env, "in pawns", t.style.Pawns, t.flip(&t.style.Pawns)))
	}
	if t.hasPublished(q) {
		list = append(list, control.Toggle(env, "published", t.style.Published, t.flip(&t.style.Published)))
	}
	if len(t.variantsRead()) > 1 {
		list = append(list, control.Value(env, "Variant", t.data.chosenVariant().Title(), t.chooseVariant))
	}
	return control.Row(width, append(list, control.Button(env, "Filters", t.chooseFilter))...)
}

func titles[T any](items []T, title func(T) string) []string {
	list := make([]string, len(items))
	for i, item := range items {
		list[i] = title(item)
	}
	return list
}

// menu is a control that shows the current item, and on a click offers them all.
func menu[T comparable](t *Tab, label string, items []T, current T, choice *T, title func(T) string) string {
	return control.Value(t.env, label, title(current), func() {
		choices := make([]frame.Choice, len(items))
		for i, item := range items {
			choices[i].Name = title(item)
		}
		t.env.Choose(label, choices, max(slices.Index(items, current), 0), func(i int) { set(t, choice, items[i]) })
	})
}
