package figure

import (
	"fmt"
	"slices"

	"chesslab/stats/pieces"
	"chesslab/stats/report"
)

// Coefficients gives the table and the forest plots of Material, Passed or Both,
// for every snapshot that the study has.
func Coefficients(s *pieces.Study, model pieces.Model, style Style) Figure {
	fits := fitsOf(s.Fits, model)
	title := modelTitles[model]
	if len(fits) == 1 {
		title += ", " + snapshotTitle(fits[0].Snapshot)
	}
	f := newFigure(string(model), title, style)
	f.Table.Columns = columns("Term", "Elo", "Std err", "z", "p")
	if model != pieces.Passed {
		f.Table.Columns = append(f.Table.Columns, report.Column{Title: "Pawns"})
	}
	hasPublished := slices.ContainsFunc(fits, func(fit *pieces.Fit) bool { return publishedTerms(s, fit, style) != nil })
	if hasPublished {
		f.Table.Columns = append(f.Table.Columns, report.Column{Title: "Published"})
	}
	if len(fits) > 1 {
		f.Table.Columns = append(columns("Snapshot", "Games"), f.Table.Columns...)
	}
	for _, fit := range fits {
		theirs := publishedTerms(s, fit, style)
		for _, row := range termRows(fit, theirs, style) {
			if len(fits) > 1 {
				row = append([]report.Cell{report.Text(fit.Snapshot.Title()), count(fit.N)}, row...)
			}
			f.Table.Rows = append(f.Table.Rows, row)
		}
		panel := forest(fit, theirs, style)
		if len(fits) > 1 {
			panel.Title = snapshotTitle(fit.Snapshot)
		}
		f.Chart.Panels = append(f.Chart.Panels, panel)
	}
	shareX(f.Chart.Panels)

	if len(fits) == 1 {
		f.Table.Notes = append(f.Table.Notes, "Fitted to "+report.Count(fits[0].N)+" games.")
	}
	f.Table.Notes = append(f.Table.Notes, "The rating gap is a factor: 1 if the ratings are true to their scale.")
	if model != pieces.Passed && slices.ContainsFunc(fits, func(fit *pieces.Fit) bool { return pieceTerms(fit)[0].Pawns == nil }) {
		f.Table.Notes = append(f.Table.Notes, noPawnsNote)
	}
	if hasPublished {
		f.Table.Notes = append(f.Table.Notes, publishedNote)
	}
	return f
}

func count(n int) report.Cell { return report.Number(float64(n), report.Count(n)) }

func termRows(fit *pieces.Fit, theirs []pieces.Term, style Style) [][]report.Cell {
	rows := make([][]report.Cell, len(fit.Terms))
	for i, term := range fit.Terms {
		decimals := 1
		if i == 0 {
			decimals = 3
		}
		rows[i] = []report.Cell{
			report.Text(Label(term.Name)), report.Float(term.Estimate, decimals).Toned(report.Accent),
			report.Float(term.StdError, decimals), report.Float(term.Z, 1), pValue(term.P),
		}
		if fit.Model != pieces.Passed {
			rows[i] = append(rows[i], withError(term.Pawns, 2))
		}
		if theirs == nil {
			continue
		}
		value := theirs[i].Estimate
		if style.Pawns && theirs[i].Pawns != nil {
			value, decimals = theirs[i].Pawns.Estimate, 2
		}
		rows[i] = append(rows[i], report.Float(value, decimals).Toned(report.Warn))
	}
	return rows
}

func pValue(p float64) report.Cell {
	if p < 0.001 {
		return report.Number(p, "<0.001").Toned(report.Muted)
	}
	return report.Float(p, 3)
}

// pairOffset moves two series of a forest apart.
const pairOffset = 0.25

// forest plots every term but the rating gap, which has no unit.
func forest(fit *pieces.Fit, theirs []pieces.Term, style Style) report.Panel {
	panel := report.Panel{X: report.Axis{Label: style.axisLabel()}, Markers: []report.Marker{{At: 0}}}
	own := report.Series{Name: "estimate", Shape: report.Forest, Tone: report.Accent}
	other := report.Series{Name: "published", Shape: report.Forest, Tone: report.Warn}
	for i, term := range fit.Terms[1:] {
		panel.Y.Categories = append(panel.Y.Categories, Label(term.Name))
		add(&own, float64(i), style.term(term))
		if theirs != nil {
			add(&other, float64(i)+pairOffset, style.term(theirs[i+1]))
		}
	}
	if theirs != nil {
		panel.Series = append(panel.Series, other)
	}
	panel.Series = append(panel.Series, own)
	return panel
}

// shareX puts the panels on one scale.
func shareX(panels []report.Panel) {
	var all report.Panel
	for _, panel := range panels {
		all.Series, all.Markers = append(all.Series, panel.Series...), append(all.Markers, panel.Markers...)
	}
	x := all.Resolved().X
	for i := range panels {
		panels[i].X.Min, panels[i].X.Max = x.Min, x.Max
	}
}

// Snapshots sets a model's fits side by side.
func Snapshots(s *pieces.Study, model pieces.Model, style Style) Figure {
	f := newFigure(string(model)+"-by-snapshot", modelTitles[model]+" by snapshot", style)
	fits := fitsOf(s.Fits, model)
	if len(fits) == 0 {
		return f
	}
	x := report.Axis{Label: "snapshot"}
	places := make([]float64, len(fits))
	f.Table.Columns = columns("Term")
	for _, term := range fits[0].Terms[1:] {
		f.Table.Rows = append(f.Table.Rows, []report.Cell{report.Text(Label(term.Name))})
	}
	addColumn := func(title string, terms []pieces.Term, cell func(*pieces.Value) report.Cell) {
		f.Table.Columns = append(f.Table.Columns, report.Column{Title: title})
		for i, term := range terms[1:] {
			f.Table.Rows[i] = append(f.Table.Rows[i], cell(style.term(term)))
		}
	}
	for i, fit := range fits {
		x.Categories, places[i] = append(x.Categories, string(fit.Snapshot)), float64(i)
		addColumn(string(fit.Snapshot), fit.Terms, style.cell)
		if theirs := publishedTerms(s, fit, style); theirs != nil {
			addColumn("published", theirs, func(v *pieces.Value) report.Cell {
				if v != nil {
					v.StdError = 0
				}
				return style.cell(v).Toned(report.Warn)
			})
		}
	}
	f.Table.Notes = style.notes(f.Table)
	if len(f.Table.Columns) > 1+len(fits) {
		f.Table.Notes = append(f.Table.Notes, publishedNote)
	}
	// The thirds follow each other. The random snapshot is no stage of the game.
	joinFrom := 0
	if fits[0].Snapshot == pieces.Random {
		joinFrom = 1
	}
	f.Chart.Panels = profiles(fits, places, joinFrom, x, style)
	return f
}

// profiles follows each piece through several fits of one model, with lines
// from one of them on. Passed pawns get a panel of their own.
func profiles(fits []*pieces.Fit, places []float64, joinFrom int, x report.Axis, style Style) []report.Panel {
	dodge := 0.04 // of a step, so that error bars do not hide each other
	if len(places) > 1 {
		dodge *= places[1] - places[0]
	}
	var panels []report.Panel
	terms, inPanel := pieceTerms(fits[0]), 0
	for i, term := range terms {
		if i == 0 || isPassed(term.Name) != isPassed(terms[i-1].Name) {
			panels, inPanel = append(panels, report.Panel{X: x, Y: report.Axis{Label: style.axisLabel()}}), 0
		}
		bars := report.Series{Name: Label(term.Name), Shape: report.ErrorBars, Tone: tones[term.Name]}
		for j, fit := range fits {
			add(&bars, places[j]+dodge*float64(inPanel-2), style.term(pieceTerms(fit)[i]))
		}
		line := report.Series{Shape: report.Line, Tone: bars.Tone, X: bars.X[joinFrom:], Y: bars.Y[joinFrom:]}
		panel := &panels[len(panels)-1]
		// Lines go first, under every marker.
		panel.Series = append(slices.Insert(panel.Series, inPanel, line), bars)
		inPanel++
	}
	return panels
}

// ByRating shows how a model's values change with the players' minimum rating,
// for every snapshot that the study has.
func ByRating(s *pieces.Study, model pieces.Model, style Style) Figure {
	f := newFigure(string(model)+"-by-rating", modelTitles[model]+" by minimum rating", style)
	var snapshots []pieces.Snapshot
	for _, fit := range fitsOf(s.ByRating, model) {
		snapshots = append(snapshots, fit.Snapshot)
	}
	snapshots = slices.Compact(snapshots)
	for _, snapshot := range snapshots {
		fits := fitsOf(s.ByRating, model, snapshot)
		f.Table.Columns = columns("Snapshot", "Rated", "Games")
		for _, term := range pieceTerms(fits[0]) {
			f.Table.Columns = append(f.Table.Columns, report.Column{Title: Label(term.Name)})
		}
		var minimums []float64
		for _, fit := range fits {
			minimums = append(minimums, float64(fit.MinElo))
			row := []report.Cell{
				report.Text(snapshot.Title()), report.Number(float64(fit.MinElo), fmt.Sprintf("%d+", fit.MinElo)), count(fit.N),
			}
			for _, term := range pieceTerms(fit) {
				row = append(row, style.cell(style.term(term)))
			}
			f.Table.Rows = append(f.Table.Rows, row)
		}
		for _, panel := range profiles(fits, minimums, 0, report.Axis{Label: "both players rated at least"}, style) {
			if len(snapshots) > 1 {
				panel.Title = snapshotTitle(snapshot)
			}
			f.Chart.Panels = append(f.Chart.Panels, panel)
		}
	}
	f.Chart.Columns, f.Table.Notes = 2, style.notes(f.Table)
	if len(snapshots) == 1 {
		f.Table.Title += ", " + snapshotTitle(snapshots[0])
		f.Chart.Title, f.Table.Columns = f.Table.Title, f.Table.Columns[1:]
		for i, row := range f.Table.Rows {
			f.Table.Rows[i] = row[1:]
		}
	}
	return f
}
