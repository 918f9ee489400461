package endgames

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/gallery"
	"chesslab/engine/movetree"
	"chesslab/engine/notebook"
	"chesslab/engine/train"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/diagram"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
	endreport "chesslab/tui/report/endgame"
)

// The playView plays a drill, or the current position, against the user with the evaluations hidden.
type playView struct {
	*Tab
	game    *train.Attempt
	from    *movetree.Node // in the notebook; nil in a drill
	job     *frame.Job
	refuted int // the plies of a slip's refutation that are on the board
	input   moveInput
	cursor  board.Square
}

func (v *playView) title() string { return "Play" }

func (v *playView) drilling() bool { return v.game != nil && v.from == nil }

func (v *playView) show() {
	flipped := v.flipped
	v.leave = func() {
		v.job.Drop()
		v.flipped = flipped
	}
	v.analyst.job.Drop()
	if p := v.position(); v.game == nil || v.from != nil && v.from != v.book.At {
		v.begin(train.PlayOut(p, p.Turn()), v.book.At)
	}
	v.face()
	v.think()
}

func (v *playView) begin(game *train.Attempt, from *movetree.Node) {
	game.Trickiest = v.game != nil && v.game.Trickiest
	v.game, v.from = game, from
}

// face turns the board to the user's side.
func (v *playView) face() {
	v.cursor, v.flipped = v.game.Last().King(v.game.Side), v.game.Side == board.Black
}

// think starts on a new position.
func (v *playView) think() {
	v.job.Drop()
	v.input, v.refuted = moveInput{}, 1
	if v.drills.grade(v.game); !v.game.Asks() {
		return
	}
	question := v.game.Question()
	v.job = startAsking(v.Tab, "thinking", func(ctx context.Context, sources *answer.Sources, feed *frame.Feed) (answer.Answer, error) {
		return question(ctx, sources, func(so answer.Answer, p endgame.Progress) {
			p.Task = "thinking" // the task would give the verdict away
			feed.Progress(endreport.Progress(p))
			feed.Show(func() { v.change(func() { v.game.Learn(so, false) }) })
		})
	}, func(found answer.Answer, err error) {
		v.warn()
		if v.env.Fail(err); err == nil {
			v.change(func() { v.game.Learn(found, true) })
		}
	})
}

// change does something to the game, and thinks again if that has moved it on.
func (v *playView) change(do func()) {
	plies, stage, side := len(v.game.Moves), v.game.Stage, v.game.Side
	if do(); side != v.game.Side {
		v.face()
	}
	if plies != len(v.game.Moves) || stage != v.game.Stage && v.game.Stage != train.Checking {
		v.think()
	}
}

// then returns an action that changes the game.
func (v *playView) then(do func(*train.Attempt)) func() {
	return func() {
		do(v.game)
		v.cursor = v.game.Last().King(v.game.Side)
		v.think()
	}
}

func (v *playView) play(move board.Move) {
	v.cursor = move.To
	v.change(func() { v.game.Play(move) })
}

func (v *playView) askMove() {
	p := *v.game.Last()
	v.env.Ask(frame.Prompt{Title: "Your move", Hint: "In SAN or UCI (Kb1, a1b1)", Suggest: suggestMoves(p), Submit: func(text string) error {
		moves, err := movetree.ParseMoves(p, text)
		if err == nil && len(moves) > 1 {
			err = errors.New("one move at a time")
		}
		if err == nil {
			v.play(moves[0])
		}
		return err
	}})
}

func (v *playView) playAs(side board.Color) {
	if side != v.game.Side {
		v.begin(train.PlayOut(v.game.Game[0], side), v.from)
		v.face()
		v.think()
	}
}

func (v *playView) analyse() {
	game := v.game
	explore := func() {
		v.toMoves()
		v.flipped = game.Side == board.Black
		v.extend(game.Moves, !v.drilling())
	}
	if v.drilling() {
		v.open(notebook.OfPosition(gallery.Item{Name: game.Drill.Origin, Note: game.Drill.Idea, Position: game.Game[0]}), explore)
	} else {
		explore()
	}
}

// refutation is the moves that follow a slip, as far as they are shown.
func (v *playView) refutation() []board.Move {
	const longest = 12
	if v.game.Stage != train.Slipped {
		return nil
	}
	line := v.game.Slip.Refutation()
	return line[:min(len(line), longest)]
}

func (v *playView) fields() (buttons, options []control.Field) {
	g, drilling := v.game, v.drilling()
	begun, ended := len(g.Moves) > 0, g.Stage >= train.Reached
	next := "n"
	if ended {
		next = "enter n"
	}
	return []control.Field{
			control.Button("Hint", g.AskHint).On("i", "hint", "give a hint: the idea, then the man, then the move").When(g.Stage == train.ToMove),
			control.Button("Retry", v.then((*train.Attempt).Retry)).On("r backspace", "retry", "take your move back").When(begun && g.Stage != train.Reached),
			control.Button("Next", v.drills.next).On(next, "next", "go on to the next drill").When(drilling),
			control.Button("Analyse", v.analyse).On("a", "analyse", "take the game to Explore").When(begun && (!drilling || g.Stage >= train.Slipped)),
		}, []control.Field{
			control.OneOf("You play", sides, g.Side, board.Color.String, v.playAs).On("s", "swap sides", "swap sides, outside a drill").When(!drilling),
			control.Either("Defence", "longest", "trickiest", g.Trickiest, func(on bool) { g.Trickiest = on }).On("d", "defence", "switch the defence"),
		}
}

func (v *playView) keys() []action.Key {
	g := v.game
	turn, back := g.Stage <= train.Checking, v.back()
	if v.drilling() {
		back = action.Back("drills", v.to(v.drills)).Doc("go back to the list of drills")
	}
	return slices.Concat(v.cursorKeys(&v.cursor, arrowsAndLetters, turn), []action.Key{
		action.New("t", "type", v.askMove).When(turn).Doc("type your move"),
		action.New("enter space", "pick, put", func() { v.input.touch(v.env, *g.Last(), v.cursor, v.play) }).When(turn).Doc("pick a man up, or put it down"),
	}, control.Keys(slices.Concat(v.fields())...), []action.Key{
		action.Horizontal("refutation", func(step int) { v.refuted = min(max(v.refuted+step, 0), len(v.refutation())) }).When(len(v.refutation()) > 0).Doc("step through the refutation of a slip"),
		action.New("space enter", "play on", v.then((*train.Attempt).PlayOn)).When(g.Stage == train.Slipped).Doc("play on after a slip"),
		action.New("home", "start again", v.then((*train.Attempt).Restart)).Quietly(),
		back.When(g.Stage == train.ToMove || !v.job.Running()), // otherwise esc stops the solver
	})
}

func (v *playView) draw(width, height int) scene {
	g, refutation := v.game, v.refutation()
	p, last := g.Game[0], board.Move{}
	for _, last = range slices.Concat(g.Moves, refutation[:min(v.refuted, len(refutation))]) {
		p = p.Play(last)
	}
	status, advice := v.status()
	s := scene{lead: v.bold(status.tone, status.text), aside: fmt.Sprint("Slips: ", g.Slips), diagram: diagram.Of(p, last)}
	switch g.Stage {
	case train.ToMove:
		v.input.attach(&s, v.env, p, v.play)
		for _, move := range v.input.moves(p) {
			s.diagram.Marks[move.To] = diagram.Mark{Tint: diagram.Grey, Symbol: v.env.Theme.Glyph("•", "*")}
		}
		hint, squares := g.Hint()
		for square := range squares.Squares() {
			s.diagram.Marks[square] = diagram.Mark{Tint: diagram.Teal, Symbol: "!"}
		}
		s.diagram.Cursor, advice = v.cursor.Bitboard(), append(advice, passage{report.Teal, hint})
	case train.Slipped:
		if v.refuted <= 1 {
			s.diagram.Marks[g.Moves[len(g.Moves)-1].To] = diagram.Mark{Tint: diagram.Red, Symbol: "?"}
		}
	}
	buttons, options := v.fields()
	if v.drilling() {
		s.aside = v.drills.place()
	}
	head := look.Stack(control.Row(v.env, width, options...), control.Row(v.env, width, buttons...))
	if words := v.prose(width, advice...); words != "" {
		head = look.Stack(head, v.rule("", width), words)
	}

	played := flow{width: width}
	played.addLine(g.Game[0], answer.Line{Moves: g.Moves}, 0, report.Plain, nil)
	played.addLine(*g.Last(), answer.Line{Moves: refutation}, 0, report.Accent, func(moves []board.Move) { v.refuted = len(moves) })
	played.set(nil)
	if rest := height - look.Height(head) - 1; len(g.Moves) > 0 && rest > 0 {
		head = look.Stack(head, v.rule("Moves so far", width), played.view(v.env, max(len(played.lines)-rest, 0), rest, nil, nil))
	}
	s.panel = head
	return s
}

// status is the lead, and what there is to say beside the board.
func (v *playView) status() (lead passage, advice []passage) {
	g := v.game
	add := func(tone report.Tone, text string) { advice = append(advice, passage{tone, text}) }
	switch g.Stage {
	case train.Slipped:
		lead = passage{report.Bad, g.Slip.Headline()}
		add(report.Plain, g.Slip.Sentence())
		add(report.Muted, "r tries again; enter plays on.")
	case train.Reached, train.Over:
		lead = v.ending()
		add(report.Plain, g.Drill.Idea)
	case train.ToMove:
		lead = passage{report.Plain, "Your move"}
		if goal := g.Goal(); goal != train.AnyGoal {
			lead.text += fmt.Sprintf(": %s with %v", [...]string{train.Win: "win", train.Hold: "hold the draw"}[goal], g.Side)
		}
		if g.Goal() == train.Hold && len(g.Moves) > 0 && g.Slips == 0 {
			lead.text += ", for " + report.Counted(max(train.HoldMoves-len(g.Moves)/2, 1), "more move")
		}
		if hint, _ := g.Hint(); len(g.Moves) == 0 && hint == "" {
			add(report.Muted, "Click or drag a move, type it, or use the arrows and enter. You are told at once if it throws the result away.")
		}
	default:
		lead = passage{report.Muted, "Thinking…"}
	}
	if g.Unchecked() {
		add(report.Warn, "Unproven: the tables do not reach here. The engine plays, and your moves are neither checked nor graded.")
	} else if g.Guessed() {
		add(report.Warn, "Unproven: the last reply came from the engine.")
	}
	if g.Stage >= train.Slipped && v.drilling() {
		add(report.Muted, v.drills.outcome)
	}
	return lead, advice
}

func (v *playView) ending() passage {
	g := v.game
	switch p, ending := g.Last(), g.Game.Ending(); {
	case p.Status() == board.Checkmate && p.Turn() == g.Side:
		return passage{report.Bad, "Checkmate. You lose."}
	case p.Status() == board.Checkmate:
		return passage{report.Good, "Checkmate. You win!"}
	case g.Stage == train.Over:
		return passage{report.Accent, "Drawn by " + ending + "."}
	case ending != "":
		return passage{report.Good, "You held it: drawn by " + ending + "."}
	case g.Goal() == train.Hold:
		return passage{report.Good, "You held it."}
	}
	return passage{report.Good, "You won it: the rest is simple."}
}
