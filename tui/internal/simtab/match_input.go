package simtab

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"chesslab/engine/files"
	"chesslab/stats/match"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	matchreport "chesslab/tui/report/match"
)

// keys work in all three views. Test is the one on show, if any.
func (m *matchStudy) keys(test *match.Test) []action.Key {
	follow := action.New("f", "follow", m.follow)
	if m.follower != nil {
		follow = action.New("f", "stop following", m.unfollow)
	}
	return append(control.Keys(m.testFields(test)...),
		follow.When(m.wanted.path != "").Doc("follow the file as it is written, or stop"),
		action.New("p", "engine", m.choosePlayer).When(m.hasRecord()).Doc("choose the engine, and among several its opponent"),
		action.New("t", "type counts", m.askCounts).Doc("type counts of pairs or of results"),
		action.New("b", "built-in sample", m.showSample).When(!m.wanted.sample).Quietly().Doc("return to the made-up match"),
	)
}

// resultKeys export and copy an analysis or a plan, once there is one.
func (m *matchStudy) resultKeys(analysis *match.Analysis, plan *match.Plan) []action.Key {
	ready := analysis != nil || plan != nil
	return []action.Key{
		action.Export(func() { m.export(analysis, plan) }).When(ready),
		action.Copy(func() { m.env.CopyTables("the result", matchreport.Text(analysis, plan)...) }).When(ready),
	}
}

// testFields show a test, which may be nil, and change it.
func (m *matchStudy) testFields(shown *match.Test) []control.Field {
	test, bounds := m.test(), control.Button("add a test (SPRT)", m.askTest)
	if shown != nil {
		bounds = control.Field{Label: "Test", Value: fmt.Sprintf("%s at %g, %g", matchreport.Bounds(test), test.Alpha, test.Beta), Edit: m.askTest}
	}
	with := func(model match.Model) *match.Test {
		other := test
		other.Model = model
		return &other
	}
	// Some models cannot take the bounds or the counts.
	counts, typed := m.wanted.source.(match.Counts)
	models := slices.DeleteFunc(match.Models(), func(model match.Model) bool {
		return with(model).Validate() != nil || model.CountsGames() && typed && counts.Results.Games() == 0
	})
	return []control.Field{
		bounds.On("a", "test", "type the test's bounds"),
		control.Named("Model", models, test.Model, func(model match.Model) { m.setTest(with(model)) }).AsDial().When(shown != nil).
			Stepped(action.Cycle, "m", "M", "model", "next or previous model of the test"),
	}
}

// Opens implements [frame.Opener]. Pasted text is counts, or games in PGN.
func (m *matchStudy) Opens() frame.FilePrompt {
	return frame.FilePrompt{Title: "Open a match", Hint: "The PGN of a cutechess or fastchess match. A URL works too.", Open: func(name string) error {
		m.load(name, func(ctx context.Context, work match.Work) (*match.Log, error) {
			return match.Open(ctx, files.Opener{}, name, work)
		})
		return nil
	}, Read: func(text string) error {
		if !strings.Contains(text, `"]`) { // it has no tag pair
			return m.showCounts(strings.Join(strings.Fields(text), " "))
		}
		m.load("", func(ctx context.Context, work match.Work) (*match.Log, error) {
			return match.Read(ctx, strings.NewReader(text), "Pasted games", work)
		})
		return nil
	}}
}

func (m *matchStudy) askCounts() {
	m.env.Ask(frame.Prompt{Title: "Counts", Hint: "Five counts of pairs, as in 50 287 610 387 73, or results, as in +816 =1328 -670.", Submit: m.showCounts})
}

func (m *matchStudy) showCounts(text string) error {
	counts, err := match.ParseCounts(text)
	if err == nil {
		m.replace(subject{source: counts})
	}
	return err
}

func (m *matchStudy) askTest() {
	test, text := m.test(), ""
	if m.wanted.Test != nil {
		text = fmt.Sprintf("%g %g", test.Elo0, test.Elo1)
	}
	m.env.Ask(frame.Prompt{Title: "Test", Text: text, Hint: "The two bounds, as in 0 5, and if you wish alpha and beta. Leave it empty for no test.", Submit: func(text string) error {
		if strings.TrimSpace(text) == "" {
			m.setTest(nil)
			return nil
		}
		typed, err := test.Parse(text)
		if err == nil {
			m.setTest(&typed)
		}
		return err
	}})
}

func (m *matchStudy) setTest(test *match.Test) { m.change(func(s *subject) { s.Test = test }) }

// choosePlayer asks whose figures to show, and among several engines against whom.
func (m *matchStudy) choosePlayer() {
	const everyone = "All the others"
	record := m.analysis.Record
	m.env.Choose("Whose figures?", slices.Index(record.Engines, record.Player), frame.Choices(record.Engines, func(i int) {
		player, opponents := record.Engines[i], slices.Concat([]string{""}, record.Engines[:i], record.Engines[i+1:])
		show := func(j int) { m.change(func(s *subject) { s.Player, s.Opponent = player, opponents[j] }) }
		if len(record.Engines) == 2 {
			show(0)
		} else {
			m.env.Choose("Against whom?", slices.Index(opponents, m.shown.Opponent), frame.Choices(append([]string{everyone}, opponents[1:]...), show)...)
		}
	})...)
}

// export offers an analysis or a plan, after any exports of the view's own.
func (m *matchStudy) export(analysis *match.Analysis, plan *match.Plan, exports ...frame.Export) {
	stem := "match"
	if plan != nil {
		stem = "plan"
		exports = append(exports, frame.TableExport("Plan", stem, matchreport.Plan(plan)))
	} else {
		exports = append(exports, frame.TableExport("Figures", stem, matchreport.Row(analysis)))
	}
	exports = append(exports, frame.JSONExport("Result", stem, matchreport.JSON(analysis, plan)))
	m.env.Export(append(exports, frame.ChartExports("Charts", stem, matchreport.Chart(analysis, plan))...)...)
}
