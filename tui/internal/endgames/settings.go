package endgames

import (
	"cmp"
	"slices"
	"strings"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/frame"
)

func (t *Tab) solveKey() action.Key {
	return action.New("s", "solve on", t.analyst.solveOn).When(t.analyst.canSolveOn()).Doc("give a stopped solve up to 30 minutes more")
}

func (t *Tab) settingKeys() []action.Key {
	return []action.Key{
		action.New("m", "choose the strategy", t.askStrategy).Quietly(),
		action.New("d", "choose the depths to show", t.askMetrics).Quietly(),
		action.New("a", "ask only whether one side wins", t.askQuestion).Quietly(),
	}
}

// resolve starts again under new settings.
func (t *Tab) resolve() {
	t.analyst.job.Drop()
	t.book.Forget()
	t.viewChanged()
}

func (t *Tab) strategyName(side board.Color) string {
	strategy := t.analyst.request.Strategy[side]
	if len(strategy) == 0 {
		return "as a player would"
	}
	names := make([]string, len(strategy))
	for i, metric := range strategy {
		names[i] = strings.ToUpper(metric.String())
	}
	return "by " + strings.Join(names, ", ")
}

func (t *Tab) askStrategy() {
	now := t.analyst.request.Strategy
	text := now[board.White].String()
	if black := now[board.Black].String(); black != text {
		text += "/" + black
	}
	named := func(strategy, detail string) frame.Choice {
		return frame.Choice{Name: cmp.Or(strategy, "Player"), Detail: detail, Do: func() { t.env.Fail(t.setStrategy(strategy)) }}
	}
	choices := []frame.Choice{
		named("", "the nearest mate or promotion that the Laws allow"),
		named("Z", "to a capture or pawn move; the quickest to compute"),
		named("MZ", "to mate, where that is known"),
		named("FMZ", "to a clear promotion or mate, as in FinalGen"),
		named("CZ", "to a capture, promotion or mate"),
		named("Z50", "like Z, within the 50-move rule"),
		{Name: "Other…", Detail: "any order, or one for each side", Do: func() {
			t.env.Ask(frame.Prompt{Title: "Strategy", Hint: "Z, Z50, C, M and F in any order; FMZ/Z sets White's and Black's", Text: text, Submit: t.setStrategy})
		}},
	}
	t.env.Choose("Strategy: the winner hurries, the loser delays", slices.IndexFunc(choices, func(c frame.Choice) bool { return c.Name == text }), choices...)
}

func (t *Tab) setStrategy(text string) error {
	both, err := answer.ParseStrategies(text)
	if err != nil {
		return err
	}
	t.analyst.request.Strategy = both
	t.resolve()
	return nil
}

var metricMeanings = map[endgame.Metric]string{
	endgame.DTZ:   "plies to a capture, pawn move or mate",
	endgame.DTZ50: "DTZ, where the 50-move rule lets the win stand",
	endgame.DTC:   "plies to a capture, promotion or mate",
	endgame.DTM:   "plies to mate, up to five men",
	endgame.DTF:   "plies to a clear promotion or mate",
}

func (t *Tab) askMetrics() {
	shown, all := t.analyst.request.Metrics, endgame.AllMetrics()
	show := func(metrics []endgame.Metric) func() {
		return func() {
			t.analyst.request.Metrics = metrics
			t.resolve()
		}
	}
	choices := []frame.Choice{{Name: "    All", Do: show(all)}}
	for _, metric := range all {
		box := "[ ] "
		if slices.Contains(shown, metric) {
			box = "[x] "
		}
		toggled := slices.DeleteFunc(slices.Clone(all), func(m endgame.Metric) bool { return slices.Contains(shown, m) == (m == metric) })
		choices = append(choices, frame.Choice{Name: box + strings.ToUpper(metric.String()), Detail: metricMeanings[metric], Do: show(toggled)})
	}
	t.env.Choose("Depths to show, in plies", 0, choices...)
}

var questions = []string{endgame.BothSides: "who wins?", endgame.WhiteOnly: "does White win?", endgame.BlackOnly: "does Black win?"}

func (t *Tab) askQuestion() {
	t.env.Choose("Question (one side's costs less)", int(t.analyst.request.Question), frame.Choices(questions, func(i int) {
		t.analyst.request.Question = endgame.Question(i)
		t.resolve()
	})...)
}
