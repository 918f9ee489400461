package simtab

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"chesslab/stats/match"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/shell"
	matchreport "chesslab/tui/report/match"
)

func (m *matchViews) keys() []keys.Key {
	var list []keys.Key
	switch m.views.Current {
	case breakdownView:
		list = m.breakdown.keys(m.env)
	case planView:
		if m.currentPlan() == nil && !m.planning.Running() {
			list = append(list, keys.Enter("simulate", m.findPlan))
		}
		if m.conditions().Like.Games() == 0 {
			list = append(list, keys.Pair("D", "d", "draws", m.stepDrawRate))
		}
		list = append(list, m.planTable.Keys()...)
	}
	if m.follower != nil {
		list = append(list, keys.New("f", "stop following", m.unfollow))
	} else if m.wanted.path != "" {
		list = append(list, keys.New("f", "follow", m.follow))
	}
	list = append(list, keys.New("a", "test", m.askTest))
	if m.wanted.Test != nil || m.views.Current == planView {
		list = append(list, keys.Cycle("m", "M", "model", m.stepModel))
	}
	if m.hasRecord() {
		list = append(list, keys.New("p", "engine", m.choosePlayer))
	}
	list = append(list, keys.Open(m.askFile), keys.New("t", "type counts", m.askCounts))
	if analysis, plan := m.result(); analysis != nil || plan != nil {
		list = append(list, keys.Export(m.export), keys.Copy(m.copy))
	}
	if !m.wanted.sample {
		list = append(list, keys.New("b", "built-in sample", m.showSample).Quietly())
	}
	return list
}

func (m *matchViews) hasRecord() bool { return m.analysis != nil && m.analysis.Record != nil }

func (m *matchViews) askFile() {
	m.env.AskFile(shell.FilePrompt{Title: "Open a match", Hint: "The PGN of a cutechess or fastchess match. A URL works too.", Open: func(name string) error {
		m.load(name)
		return nil
	}})
}

func (m *matchViews) askCounts() {
	m.env.Ask(shell.Prompt{Title: "Counts", Hint: "Five counts of pairs, as in 50 287 610 387 73, or results, as in +816 =1328 -670.", Submit: func(text string) error {
		counts, err := match.ParseCounts(text)
		if err == nil {
			m.replace(subject{source: counts})
		}
		return err
	}})
}

func (m *matchViews) askTest() {
	test, text := m.test(), ""
	if m.wanted.Test != nil {
		text = fmt.Sprintf("%g %g", test.Elo0, test.Elo1)
	}
	m.env.Ask(shell.Prompt{Title: "Test", Text: text, Hint: "The two bounds, as in 0 5, and if you wish alpha and beta. Leave it empty for no test.", Submit: func(text string) error {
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

func (m *matchViews) setTest(test *match.Test) { m.change(func(s *subject) { s.Test = test }) }

// stepModel passes over the models that cannot take the bounds or the counts.
func (m *matchViews) stepModel(step int) {
	test := m.test()
	counts, typed := m.wanted.source.(match.Counts)
	models := slices.DeleteFunc(match.Models(), func(model match.Model) bool {
		other := test
		other.Model = model
		return other.Validate() != nil || model.CountsGames() && typed && counts.Results.Games() == 0
	})
	test.Model = models[(slices.Index(models, test.Model)+step+len(models))%len(models)]
	m.setTest(&test)
}

func (m *matchViews) stepDrawRate(step int) {
	m.drawRate = min(max(stepped(math.Round(100*m.drawRate), step, 5), 0), 95) / 100
	m.findPlan()
}

// choosePlayer asks whose figures to show, and among several engines against whom.
func (m *matchViews) choosePlayer() {
	const everyone = "All the others"
	record := m.analysis.Record
	choose := func(title string, names []string, current string, pick func(int)) {
		choices := make([]shell.Choice, len(names))
		for i, name := range names {
			choices[i].Name = name
		}
		m.env.Choose(title, choices, slices.Index(names, current), pick)
	}
	choose("Whose figures?", record.Engines, record.Player, func(i int) {
		player, opponents := record.Engines[i], slices.Concat([]string{""}, record.Engines[:i], record.Engines[i+1:])
		show := func(j int) { m.change(func(s *subject) { s.Player, s.Opponent = player, opponents[j] }) }
		if len(record.Engines) == 2 {
			show(0)
		} else {
			choose("Against whom?", append([]string{everyone}, opponents[1:]...), m.shown.Opponent, show)
		}
	})
}

// result returns what the view shows: the analysis or the plan, if that is ready.
func (m *matchViews) result() (*match.Analysis, *match.Plan) {
	if m.views.Current == planView {
		return nil, m.plan
	}
	return m.analysis, nil
}

func (m *matchViews) showsTable() bool {
	return m.views.Current == breakdownView && len(m.breakdown.tables) > 0
}

func (m *matchViews) copy() {
	if m.showsTable() {
		copyTables(m.env, "the table", m.breakdown.shown())
	} else {
		copyTables(m.env, "the result", matchreport.Text(m.result())...)
	}
}

func (m *matchViews) export() {
	analysis, plan := m.result()
	var exports []shell.Export
	if m.showsTable() {
		table := m.breakdown.shown()
		exports = append(exports, shell.TableExport(table.Title, strings.ReplaceAll(strings.ToLower(table.Title), " ", "-"), table))
	}
	stem := "match"
	if plan != nil {
		stem = "plan"
		exports = append(exports, shell.TableExport("Plan", stem, matchreport.Plan(plan)))
	} else {
		exports = append(exports, shell.TableExport("Figures", stem, matchreport.Row(analysis)))
	}
	exports = append(exports, shell.JSONExport("Result", stem, matchreport.JSON(analysis, plan)))
	m.env.Export(append(exports, shell.ChartExports("Charts", stem, matchreport.Chart(analysis, plan))...)...)
}
