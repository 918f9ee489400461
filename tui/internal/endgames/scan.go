package endgames

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/files"
	"chesslab/engine/notebook"
	"chesslab/engine/plain"
	"chesslab/engine/scan"
	"chesslab/engine/train"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/diagram"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
	endreport "chesslab/tui/report/endgame"
)

// A scanInput is games that can be scanned.
type scanInput struct {
	name   string
	games  scan.Input
	player string // if set, only this player's games count
}

// The scanView finds the dropped points in the endings of many games.
type scanView struct {
	*Tab
	offered *scanInput // the file that was opened last
	input   *scanInput // the one that is scanned
	job     *frame.Job
	result  scan.Result
	problem error

	player  string // whose summary is shown, or "" for everyone's
	chosen  bool   // the user has named the player
	turns   []scan.Turn
	table   control.Table
	summary control.Table
	notes   frame.Pager
	summed  bool // the summary is on show, and not the moments
}

func newScanView(t *Tab) *scanView {
	v := &scanView{Tab: t}
	v.table.Frozen, v.table.Opened = 1, v.openTurn
	v.summary.Frozen, v.summary.NoCursor = 1, true
	return v
}

func (v *scanView) title() string { return "Scan" }

func (v *scanView) show() {
	if v.input == nil && v.offered != nil {
		v.begin(v.offered)
	}
}

// toScan scans the open file, unless that has been done or begun. Without one it asks what to scan.
func (v *scanView) toScan() {
	if v.offered != v.input {
		v.begin(v.offered)
	}
	if v.switchTo(v); v.input == nil {
		v.askInput()
	}
}

func (v *scanView) filePrompt() frame.FilePrompt {
	return frame.FilePrompt{Title: "Scan games", Hint: "A PGN file, a folder of them, or lichess:user/NAME", Folders: true, Read: v.openText, Open: func(name string) error {
		v.scanNamed(name, "")
		return nil
	}}
}

func (v *scanView) askInput() { v.env.AskFile(v.filePrompt()) }

// scanNamed scans a file, a folder or a Lichess user.
func (v *scanView) scanNamed(name, player string) {
	user, _ := files.LichessUser(name)
	v.offered = &scanInput{name: files.DisplayName(name), player: cmp.Or(player, user), games: scan.Files(v.options.Opener, name)}
	v.toScan()
}

func (v *scanView) begin(input *scanInput) {
	v.input, v.player, v.chosen, v.summed = input, "", false, false
	v.take(scan.Result{Unread: true})
	v.table.Reset()
	v.run()
}

// run scans from the start. What the journal already holds is not worked out again.
func (v *scanView) run() {
	v.job.Drop()
	v.stopGameJobs()
	input, read := v.input, v.result.Games
	options := scan.Options{Player: input.player, Budget: v.options.Budget, EngineTime: v.analyst.request.Effort.Time}
	v.problem = nil
	v.job = startAsking(v.Tab, "scanning", func(ctx context.Context, sources *answer.Sources, feed *frame.Feed) (scan.Result, error) {
		options.Progress = func(so scan.Result) {
			if feed.Progress(endreport.ScanProgress(so)); so.Games >= read {
				feed.Show(func() { v.take(so) })
			}
		}
		return scan.Run(ctx, sources, input.games, options)
	}, func(whole scan.Result, err error) {
		if v.problem = err; err == nil && whole.Games >= read {
			v.take(whole)
		}
		if len(whole.Warnings) > 0 {
			v.env.Notify("%s", report.Sentence(whole.Warnings[0]))
		}
	})
}

// take shows a newer result. A cursor that has left the top stays on its move.
func (v *scanView) take(r scan.Result) {
	was, selected := v.selected()
	row, _ := v.table.Selected()
	if v.result = r; !v.chosen {
		v.player = r.Owner()
	}
	v.warn()
	v.turns = r.Costliest(v.player)
	v.table.Set(endreport.ScanMoments(v.turns, v.player))
	v.summary.Set(endreport.ScanSummary(r, v.player))
	now := slices.IndexFunc(v.turns, func(t scan.Turn) bool { return t.Game.Number == was.Game.Number && t.Position == was.Position })
	if selected && row > 0 && now >= 0 {
		v.table.Select(now)
	}
}

func (v *scanView) selected() (scan.Turn, bool) {
	if row, ok := v.table.Selected(); ok {
		return v.turns[row], true
	}
	return scan.Turn{}, false
}

// openTurn explores the position in which a move was made, within its game.
func (v *scanView) openTurn(row int) {
	game, node, err := v.result.Open(v.turns[row])
	if err != nil {
		v.env.Fail(err)
		return
	}
	book := notebook.OfGame(game, cmp.Or(game.Title(), endreport.GameName(v.turns[row].Game)))
	book.At = node.Parent()
	v.open(book, v.toMoves)
}

// drillTurns drills those of some turns that are confirmed. The others have no result to grade by.
func (v *scanView) drillTurns(turns ...scan.Turn) {
	var drills []train.Drill
	for _, turn := range turns {
		if goal, set := train.GoalOf(turn.Before.Result, turn.Position.Turn()); set && turn.Confirmed() {
			origin := fmt.Sprintf("%s, move %d", cmp.Or(turn.Game.Title, endreport.GameName(turn.Game)), turn.Position.MoveNumber())
			drills = append(drills, train.Drill{Position: turn.Position, Goal: goal, Theme: endreport.OwnTheme(turn.Class), Origin: origin})
		}
	}
	if len(drills) == 0 {
		v.env.Notify("Only a move that tables have confirmed, a ??, can be drilled.")
		return
	}
	v.drill(drills...)
}

func (v *scanView) askPlayer() {
	choice := func(player, detail string) frame.Choice {
		return frame.Choice{Name: cmp.Or(player, "Everyone"), Detail: detail, Do: func() {
			v.player, v.chosen = player, true
			v.table.Reset()
			v.take(v.result)
		}}
	}
	choices := []frame.Choice{choice("", "both sides of every game")}
	for _, r := range v.result.Players() {
		choices = append(choices, choice(r.Name, report.Counted(r.Games, "game")+" with an ending"))
	}
	v.env.Choose("Whose endings?", slices.IndexFunc(choices, func(c frame.Choice) bool { return c.Name == v.player }), choices...)
}

func (v *scanView) export() {
	exports := []frame.Export{
		{Name: "The marked games as PGN", File: "scan.pgn", Write: v.result.WritePGN},
		frame.TableExport("The moments", "scan", endreport.ScanRecords(v.turns)),
		frame.JSONExport("The scan", "scan", endreport.NewScanJSON(v.result, v.player)),
	}
	turn, _ := v.selected()
	v.env.Export(append(exports, v.diagramExports(turn.Game.Title, nil)...)...)
}

func (v *scanView) keys() []action.Key {
	turn, selected := v.selected()
	begun := v.result.Games > 0
	idle := v.input != nil && !v.job.Running()
	scroll := slices.Concat(v.table.Keys(), v.table.FindKeys(v.env))
	if v.summed {
		scroll = v.notes.Keys()
	}
	return slices.Concat([]action.Key{
		action.Enter("choose games", v.askInput).When(!begun && !v.job.Running()).Doc("choose the games to scan"),
		action.New("d", "drill", func() { v.drillTurns(turn) }).When(selected).Doc("drill the selected mistake"),
		action.New("D", "drill all", func() { v.drillTurns(v.turns...) }).When(selected).Doc("drill all the confirmed mistakes"),
		v.table.OpenKey("board").Doc("explore the position before the selected move"),
	}, control.Keys(v.fields()...), []action.Key{
		action.New("c", "scan on", v.run).When(idle && !v.isComplete()).Doc("go on with a scan that has stopped"),
		action.New("B", "set the scan's budget", func() { v.askBudget("scan", v.run) }).Quietly().When(idle),
		action.Export(v.export).When(begun).Doc("export the marked games as PGN, the scan as CSV or JSON, or the board as SVG or PNG"),
	}, action.All(begun, scroll...), []action.Key{v.back(v.job)})
}

func (v *scanView) fields() []control.Field {
	begun := v.result.Games > 0
	return []control.Field{
		control.Either("", "Moments", "Summary", v.summed, func(on bool) { v.summed = on }).When(begun).
			On("tab", "summary", "show the moments, or the summary with the games that had a problem"),
		control.Field{Label: "Of", Value: cmp.Or(v.player, "everyone"), Edit: v.askPlayer}.When(begun).On("p", "player", "choose whose summary it is"),
	}
}

func (v *scanView) isComplete() bool {
	return v.problem == nil && !v.result.Unread && v.result.Pending == 0
}

// status says why a scan is not running though work is left.
func (v *scanView) status() string {
	switch {
	case v.problem != nil:
		return "Not scanned: " + plain.Line(v.problem.Error())
	case v.job.Running() || v.isComplete():
		return ""
	}
	r := v.result
	r.Stopped = cmp.Or(r.Stopped, endgame.StoppedByCancel)
	return endreport.ScanStop(r) + " Press c to go on."
}

func (v *scanView) draw(width, height int) (s scene) {
	if v.result.Games == 0 {
		return v.drawEmpty(width)
	}
	s.lead, s.aside = v.verdictLead(endreport.ScanSentence(v.result, v.player)), report.Counted(v.result.Games, "game")
	notes := endreport.ScanNotes(v.result, v.player)
	about := []passage{{report.Muted, notes[0]}}
	if turn, selected := v.selected(); selected {
		s.diagram, s.caption = turnDiagram(turn), plain.Line(endreport.GameName(turn.Game))
		about = []passage{{map[bool]report.Tone{true: report.Plain, false: report.Violet}[turn.Confirmed()], report.Sentence(endreport.TurnSentence(turn))}}
		if len(v.result.Problems) > 0 {
			about = append(about, passage{report.Warn, notes[0]})
		}
	}
	status := v.prose(width, passage{report.Warn, v.status()})
	head, summary := control.Row(v.env, width, v.fields()...), v.summary.Within(v.env, width, height, false)
	if v.summed {
		s.panel = look.Stack(head, summary, v.rule("", width), v.drawNotes(notes, status, width, height-look.Height(head)-look.Height(summary)-1))
		return s
	}
	const roomForBoth = 26
	if height >= roomForBoth {
		head = look.Stack(head, summary, v.rule("The costliest moments", width))
	}
	s.panel = v.listPanel(head, &v.table, look.Stack(v.prose(width, about...), status), 2, width, height)
	return s
}

func (v *scanView) drawNotes(notes []string, status string, width, height int) string {
	passages := []passage{{report.Muted, notes[0]}}
	for _, problem := range v.result.Problems {
		passages = append(passages, passage{report.Warn, endreport.ProblemLine(problem)})
	}
	return v.notes.View(v.env, look.Stack(status, v.prose(width, append(passages, passage{report.Muted, notes[1]})...)), width, max(height, 1))
}

func (v *scanView) drawEmpty(width int) (s scene) {
	if v.job.Running() {
		s.lead = v.env.Theme.Muted.Render("Scanning " + plain.Line(v.input.name) + "…")
		return s
	}
	s.lead = v.bold(report.Plain, "Where did your endings go wrong?")
	const purpose = "A scan finds the moves that dropped a point or a half in the endings of your games, and lets you drill them."
	s.panel = v.prose(width, passage{report.Muted, purpose})
	if v.input != nil {
		s.panel = look.Stack(v.prose(width, passage{report.Warn, v.status()}), " ", s.panel)
	}
	s.panel = look.Stack(s.panel, " ", control.Row(v.env, width, control.Button("Choose games", v.askInput)))
	return s
}

// turnDiagram shows the position with the move that was played, and the better one where that is a fact.
func turnDiagram(turn scan.Turn) diagram.Diagram {
	d := diagram.Of(turn.Position, board.Move{})
	mark := diagram.Mark{Tint: diagram.Violet, Symbol: "≈"}
	if turn.Confirmed() {
		d.Best, mark = turn.Best, diagram.Mark{Tint: diagram.Red, Symbol: "?"}
	}
	d.Marks[turn.Move.From].Tint, d.Marks[turn.Move.To] = mark.Tint, mark
	return d
}
