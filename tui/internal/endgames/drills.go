package endgames

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/chessfile"
	"chesslab/engine/files"
	"chesslab/engine/plain"
	"chesslab/engine/train"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/diagram"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
	endreport "chesslab/tui/report/endgame"
)

// The drillsView shows the progress by theme, and keeps the queue of drills that is being played.
type drillsView struct {
	*Tab
	progress train.Progress
	coached  []train.Drill // from a file
	themes   []train.Theme
	sentence string
	table    control.Table
	narrow   bool // the names need the scores' room

	queue   []train.Drill // the first is on the board
	played  int
	more    func() // if set, makes another drill when the queue is empty
	graded  *train.Attempt
	outcome string // what the grade means for the drill

	job *frame.Job // finds a random position
}

func newDrillsView(t *Tab) *drillsView {
	v := &drillsView{Tab: t}
	v.table.Opened = func(row int) { v.start(v.themes[row].Queue(v.today()), nil) }
	v.table.Trail = func(row, width int) string {
		const narrowest, widest = 8, 24
		if row < 0 || width < narrowest {
			return ""
		}
		th, cells := v.env.Theme, min(width-1, widest)
		done := cells * v.themes[row].Passed / len(v.themes[row].Cards)
		return th.Toned(report.Good, strings.Repeat(th.Glyph("━", "#"), done)) + th.Faint.Render(strings.Repeat("─", cells-done))
	}
	return v
}

func (v *drillsView) title() string { return "Drills" }

func (o Options) today() train.Day {
	if o.Now == nil {
		return train.DayOf(time.Now())
	}
	return train.DayOf(o.Now())
}

func (v *drillsView) today() train.Day { return v.options.today() }

// Reminder says how many drills are due, or returns "". A file that cannot be read is for the tab to report.
func (o Options) Reminder() string {
	if o.Progress == "" {
		return ""
	}
	progress, _ := o.Progress.Read()
	if due := len(progress.Due(o.today())); due > 0 {
		return endreport.DueSentence(due)
	}
	return ""
}

// show reads the file again, for another app may have changed it.
func (v *drillsView) show() {
	v.leave = func() { v.job.Drop() }
	if v.options.Progress != "" {
		progress, err := v.options.Progress.Read()
		if v.env.Fail(err); err == nil {
			v.progress = progress
		}
	}
	v.list()
}

func (v *drillsView) list() {
	today := v.today()
	due := v.progress.Due(today)
	v.themes, v.sentence = v.progress.Themes(today, v.coached...), endreport.TrainingSentence(&v.progress, today)
	if len(due) > 0 {
		v.themes = slices.Insert(v.themes, 0, v.progress.ThemeOf(today, "Due today", due))
	}
	v.table.Set(endreport.Themes(v.themes, today, !v.narrow))
}

// update changes the progress. If the file fails, the change still holds for this run.
func (v *drillsView) update(change func(*train.Progress)) {
	if change(&v.progress); v.options.Progress != "" {
		progress, err := v.options.Progress.Update(change)
		if err != nil {
			v.env.Fail(fmt.Errorf("your progress is not saved: %w", err))
			return
		}
		v.progress = progress
	}
}

// playOut plays the current position, with no goal.
func (t *Tab) playOut() {
	if t.play.drilling() {
		t.play.game = nil
	}
	t.switchTo(t.play)
}

// drill plays positions that went wrong in the user's games, and puts them on the schedule.
func (t *Tab) drill(drills ...train.Drill) {
	t.drills.update(func(p *train.Progress) { p.Miss(t.drills.today(), drills...) })
	t.drills.start(drills, nil)
}

func (v *drillsView) start(queue []train.Drill, more func()) {
	v.queue, v.played, v.more = queue, 0, more
	v.serve()
}

// serve sets the first drill of the queue.
func (v *drillsView) serve() {
	if v.outcome = ""; len(v.queue) > 0 {
		d := v.queue[0]
		v.play.begin(train.Begin(d.Disguised(v.progress.Card(d).Tries)), nil)
		v.switchTo(v.play)
		return
	}
	v.play.game = nil
	if v.switchTo(v); v.more != nil {
		v.more()
	}
}

func (v *drillsView) next() {
	v.queue = v.queue[1:]
	v.played++
	v.serve()
}

// place says where in the queue the drill on the board stands.
func (v *drillsView) place() string {
	return fmt.Sprintf("%s, %d of %d", v.queue[0].Theme, v.played+1, v.played+len(v.queue))
}

// grade records an attempt as soon as it has a grade. What did not come easily is set again at the end of the queue.
func (v *drillsView) grade(attempt *train.Attempt) {
	quality, graded := attempt.Grade()
	if !graded || v.graded == attempt {
		return
	}
	d, today := v.queue[0], v.today()
	v.update(func(p *train.Progress) { p.Record(today, d, quality) })
	if v.graded, v.outcome = attempt, "Passed."; !quality.Passed() {
		v.outcome = "Not passed."
	}
	if due := v.progress.Card(d).Due; due != "" {
		v.outcome += " Due again " + endreport.When(due, today) + "."
	}
	if !quality.Fluent() {
		v.queue = append(slices.Clip(v.queue), d)
	}
}

// choose starts a theme from one of its drills.
func (v *drillsView) choose(theme train.Theme) {
	choices, drills := make([]frame.Choice, len(theme.Cards)), make([]train.Drill, len(theme.Cards))
	for i, c := range theme.Cards {
		choices[i], drills[i] = frame.Choice{Name: c.Origin, Detail: endreport.CardState(c, v.today()), Do: func() { v.start(drills[i:], nil) }}, c.Drill
	}
	v.env.Choose(theme.Name, 0, choices...)
}

var usualMaterials = []frame.Choice{
	{Name: "KPvK", Detail: "king and pawn"}, {Name: "KvKP", Detail: "against king and pawn"}, {Name: "KPvKP", Detail: "a pawn each"},
	{Name: "KRvKP", Detail: "rook against pawn"}, {Name: "KQvKP", Detail: "queen against pawn"}, {Name: "KRPvKR", Detail: "rook and pawn against rook"},
	{Name: "KRvKRP", Detail: "the same, in defence"}, {Name: "KBNvK", Detail: "bishop and knight"}, {Name: "KQvKR", Detail: "queen against rook"},
}

func (v *drillsView) askRandom() {
	suggest := func(text string) []frame.Choice {
		if text != "" {
			return nil
		}
		return usualMaterials
	}
	v.env.Ask(frame.Prompt{Title: "Random positions", Hint: "Up to five men, yours first, as in KRPvKR", Suggest: suggest, Submit: func(text string) error {
		material, err := train.ParseMaterial(text)
		if err == nil {
			at := func(level train.Difficulty) func() {
				return func() { v.start(nil, func() { v.deal(material, level) }) }
			}
			v.env.Choose("Difficulty", int(train.Medium),
				frame.Choice{Name: "Easy", Detail: "many moves will do", Do: at(train.Easy)},
				frame.Choice{Name: "Medium", Do: at(train.Medium)},
				frame.Choice{Name: "Hard", Detail: "few moves will do, or the win is long", Do: at(train.Hard)})
		}
		return err
	}})
}

func (v *drillsView) deal(material train.Material, level train.Difficulty) {
	v.job = startAsking(v.Tab, "finding a position", func(ctx context.Context, sources *answer.Sources, _ *frame.Feed) (train.Drill, error) {
		return train.Random(ctx, sources, material, level, rand.New(rand.NewPCG(rand.Uint64(), 0)))
	}, func(d train.Drill, err error) {
		if err == nil {
			v.queue = []train.Drill{d}
			v.serve()
		} else if !errors.Is(err, context.Canceled) {
			v.env.Fail(err)
		}
	})
}

func (v *drillsView) askFile() {
	v.env.AskFile(frame.FilePrompt{Title: "Drill a coach's positions", Hint: "FEN or EPD lines, or PGN games with a FEN tag", Open: func(name string) error {
		frame.Load(v.env, "reading", func(ctx context.Context, _ *frame.Feed) (chessfile.Input, error) {
			return chessfile.Load(ctx, v.options.Opener, name)
		}, func(input chessfile.Input) { v.coach(input, files.DisplayName(name)) })
		return nil
	}})
}

// coach makes a theme of a file's positions, and starts it.
func (v *drillsView) coach(input chessfile.Input, name string) {
	drills, leftOut := train.FromFile(input, filepath.Base(name))
	if len(drills) > 0 {
		v.coached = drills
		v.start(v.progress.ThemeOf(v.today(), "", drills).Queue(v.today()), nil)
	}
	if len(leftOut) > 0 {
		v.env.Fail(endreport.LeftOut(name, leftOut))
	}
}

func (v *drillsView) forget(theme train.Theme) {
	v.env.Confirm("Forget your progress in "+plain.Line(theme.Name)+"?", func() {
		v.update(func(p *train.Progress) { p.Forget(theme.Cards...) })
		v.list()
	})
}

func (v *drillsView) buttons() []control.Field {
	return []control.Field{
		control.Button("Random", v.askRandom).On("R", "random", "drill random positions of some material"),
		control.Button("File", v.askFile).On("F", "file", "drill the positions of a coach's PGN or EPD file"),
		control.Button("Scan", v.scan.toScan),
	}
}

func (v *drillsView) keys() []action.Key {
	row, selected := v.table.Selected()
	return slices.Concat([]action.Key{
		v.table.OpenKey("drill").Doc("drill the theme: what is due, and then what is not passed"),
		action.New("c", "choose", func() { v.choose(v.themes[row]) }).When(selected).Doc("choose one of the theme's drills"),
	}, control.Keys(v.buttons()...), []action.Key{
		action.New("x delete", "forget your progress in the theme", func() { v.forget(v.themes[row]) }).Quietly().When(selected),
	}, v.table.Keys(), []action.Key{v.back(v.job)})
}

func (v *drillsView) draw(width, height int) scene {
	if narrow := width < 40; narrow != v.narrow {
		v.narrow = narrow
		v.list()
	}
	s, first := scene{lead: v.bold(report.Plain, v.sentence)}, ""
	if row, selected := v.table.Selected(); selected {
		d := v.themes[row].Queue(v.today())[0]
		s.diagram, first = diagram.Of(d.Disguised(v.progress.Card(d).Tries).Position, board.Move{}), "First up: "+plain.Line(d.Origin)
	}
	s.panel = v.listPanel(control.Row(v.env, width, v.buttons()...), &v.table, look.Line(first, width), 1, width, height)
	return s
}
