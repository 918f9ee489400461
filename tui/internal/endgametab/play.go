package endgametab

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/chessboard"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/theme"
	endreport "chesslab/tui/report/endgame"
)

// How long the solver may work before the engine takes over. The first position pays for the rest.
const (
	firstPatience = 3 * time.Minute
	laterPatience = 4 * time.Second
)

// thinkingTime is the engine's for a move.
const thinkingTime = 400 * time.Millisecond

// The playView plays the current position out against the user, with the evaluations hidden.
type playView struct {
	*Tab
	from      *movetree.Node // in the notebook
	side      board.Color    // the user's
	trickiest bool           // the defence; otherwise it is the longest

	game    answer.Game
	moves   []board.Move
	job     *shell.Job
	thought *answer.Answer // on the last position, once the job is done
	waiting board.Move     // played before the thought was in

	dropped  string // what the user's last move threw away, while play waits
	unproven bool   // the program's last move was the engine's
	hints    int    // given on this move
	slips    int

	hand   hand
	cursor board.Square
}

func (v *playView) show() {
	v.quit = func() { v.job.Drop() }
	v.analyst.job.Drop()
	if p := v.position(); v.from != v.book.at {
		v.from, v.side = v.book.at, p.Turn()
		v.restart()
	} else if v.thought == nil && v.dropped == "" {
		v.think()
	}
}

func (v *playView) last() board.Position { return v.game[len(v.game)-1] }

func (v *playView) restart() {
	start := v.from.Position()
	v.game, v.moves, v.slips, v.unproven = answer.Game{start}, nil, 0, false
	v.cursor, v.flipped = start.King(v.side), v.side == board.Black
	v.think()
}

// think looks at the last position, and then moves or waits for the user.
func (v *playView) think() {
	v.job.Drop()
	v.thought, v.waiting, v.dropped, v.hints, v.hand = nil, board.Move{}, "", 0, hand{}
	if v.game.Ending() != "" {
		return
	}
	game, p := slices.Clone(v.game), v.last()
	request := answer.Request{
		Detail: answer.WithLine, Trickiest: v.trickiest && p.Turn() != v.side, Effort: answer.Effort{Time: thinkingTime, Lines: 1}, Timeout: laterPatience,
	}
	if request.Patience = laterPatience; len(v.moves) == 0 && !answer.IsLongShot(p) {
		request.Timeout, request.Patience = firstPatience, firstPatience
	}
	v.job = shell.Start(v.env, "thinking", func(ctx context.Context, feed *shell.Feed) (answer.Answer, error) {
		request.Progress = func(_ answer.Answer, p endgame.Progress) {
			p.Task = "thinking" // the task would give the verdict away
			feed.Progress(endreport.Progress(p))
		}
		return v.sources.Ask(ctx, game, request)
	}, func(found answer.Answer, err error) {
		v.warn()
		switch v.thought = &found; {
		case err != nil:
			v.env.Fail(err)
		case p.Turn() != v.side:
			v.unproven = !found.Moves[0].UnderLaws().Decided()
			v.push(found.Moves[0].Move)
			v.think()
		case v.waiting != board.Move{}:
			v.try(v.waiting)
		}
	})
}

func (v *playView) push(move board.Move) {
	p := v.last()
	v.game, v.moves = append(v.game, p.Play(move)), append(v.moves, move)
}

func (v *playView) usersTurn() bool {
	p := v.last()
	return p.Turn() == v.side && v.dropped == "" && v.game.Ending() == ""
}

// try plays the user's move, and stops if it drops the result.
func (v *playView) try(move board.Move) {
	if p := v.last(); !v.usersTurn() || !p.IsLegal(move) {
		return
	}
	if v.thought == nil {
		v.waiting = move
		return
	}
	before := v.thought
	played, _ := before.Find(move)
	v.push(move)
	if !answer.Drops(before.UnderLaws(), played.UnderLaws(), v.side) {
		v.think()
		return
	}
	had, _ := before.UnderLaws().Bounds(v.side)
	now := played.Verdict()
	if played.UnderLaws() != played.Result {
		now = answer.Answer{Value: played.Value}.Headline()
	}
	v.dropped = fmt.Sprintf("%s%s?? gives the %s away. Now: %s.", movetree.Number(before.Position), played.SAN,
		[...]string{1: "draw", 2: "win"}[had], now)
	v.slips++
}

// retry takes back the user's last move.
func (v *playView) retry() {
	for i := len(v.moves) - 1; i >= 0; i-- {
		if v.game[i].Turn() == v.side {
			v.game, v.moves = v.game[:i+1], v.moves[:i]
			v.think()
			return
		}
	}
}

func (v *playView) touch(square board.Square) {
	if v.cursor = square; v.usersTurn() {
		v.hand.touch(v.env, v.last(), square, v.try)
	}
}

func (v *playView) askMove() {
	p := v.last()
	v.env.Ask(shell.Prompt{Title: "Your move", Hint: "In SAN or UCI (Kb1, a1b1)", Suggest: suggestMoves(p), Submit: func(text string) error {
		moves, err := parseMoves(p, text)
		if err == nil && len(moves) > 1 {
			err = errors.New("one move at a time")
		}
		if err == nil {
			v.try(moves[0])
		}
		return err
	}})
}

func (v *playView) keys() []keys.Key {
	var list []keys.Key
	if v.usersTurn() {
		list = append(v.cursorKeys(&v.cursor, arrowsAndLetters),
			keys.New("t :", "type", v.askMove),
			keys.New("enter space", "pick, put", func() { v.touch(v.cursor) }),
			keys.New("i", "hint", func() { v.hints++ }))
	}
	if len(v.moves) > 0 {
		list = append(list, keys.New("r backspace", "retry", v.retry))
	}
	if v.dropped != "" {
		list = append(list, keys.New("space enter", "play on", v.think))
	}
	list = append(list,
		keys.New("s", "swap sides", func() {
			v.side = v.side.Other()
			v.restart()
		}),
		keys.New("d", "defence", func() { v.trickiest = !v.trickiest }),
		keys.New("home", "start again", v.restart).Quietly())
	if len(v.moves) > 0 {
		list = append(list, keys.New("a", "analyse", func() {
			v.strip.Current = exploring
			v.extend(v.moves, true)
		}))
	}
	return append(list, v.back(v.job)...)
}

func (v *playView) draw(c *canvas.Canvas, area canvas.Rect) {
	p, th := v.last(), c.Theme
	last := v.from.Move()
	if len(v.moves) > 0 {
		last = v.moves[len(v.moves)-1]
	}
	picture := chessboard.Of(p, last)
	picture.Picked, picture.Clicked = v.hand.holds, v.touch
	for _, move := range v.hand.moves(p) {
		picture.Marks[move.To] = chessboard.Mark{Tone: report.Muted, Symbol: th.Glyph("•", "*")}
	}
	hint := ""
	if v.usersTurn() {
		picture.Cursor = v.cursor.Bitboard()
		hint = v.hint(&picture)
	}
	under, side := v.drawBoard(c, area, picture)
	drawCaption(c, under, passage{th.Muted, "Click a move, type it, or use the arrows and enter."})

	side = drawPassages(c, side, "You play "+v.side.String(), v.status(th), passage{th.Tone(report.Teal), hint}, v.caveat(th),
		passage{th.Muted, fmt.Sprintf("Defence: %v. Slips: %d.", map[bool]string{false: "longest", true: "trickiest"}[v.trickiest], v.slips)})
	inside := c.Box(side, "Moves so far", false)
	played := newFlow(inside.W)
	if played.addMoves(v.game[0], v.moves, 0, nil); len(v.moves) == 0 {
		played.addText("You are told at once if a move throws the result away.", report.Muted)
	}
	played.draw(c, inside, max(len(played.lines)-inside.H, 0), nil)
}

// hint names the man at first, and then the move.
func (v *playView) hint(picture *chessboard.Board) string {
	if v.hints == 0 || v.thought == nil || len(v.thought.Moves) == 0 {
		return ""
	}
	p, choice, label := v.last(), v.thought.Moves[0], "Hint"
	if !choice.UnderLaws().Decided() {
		label = "Hint, unproven"
	}
	mark := chessboard.Mark{Tone: report.Teal, Symbol: "!"}
	if picture.Marks[choice.From] = mark; v.hints == 1 {
		man, _ := p.PieceAt(choice.From)
		return fmt.Sprintf("%s: move the %v on %v.", label, man.Role, choice.From)
	}
	picture.Marks[choice.To] = mark
	return label + ": " + choice.SAN
}

func (v *playView) status(th *theme.Theme) passage {
	p, ending := v.last(), v.game.Ending()
	switch {
	case v.dropped != "":
		return passage{theme.Bold + th.Tone(report.Bad), v.dropped + " Press r to try again."}
	case p.Status() == board.Checkmate && p.Turn() == v.side:
		return passage{theme.Bold + th.Tone(report.Bad), "Checkmate. You lose."}
	case p.Status() == board.Checkmate:
		return passage{theme.Bold + th.Tone(report.Good), "Checkmate. You win!"}
	case ending != "":
		return passage{theme.Bold + th.Accent, "Drawn by " + ending + "."}
	case v.waiting != board.Move{}:
		return passage{th.Muted, "Checking " + p.SAN(v.waiting) + "…"}
	case p.Turn() == v.side:
		return passage{theme.Bold, "Your move."}
	}
	return passage{th.Muted, "Thinking…"}
}

func (v *playView) caveat(th *theme.Theme) passage {
	unchecked := v.thought != nil && v.usersTurn() && v.thought.Result == endgame.Unknown
	switch {
	case unchecked:
		return passage{th.Tone(report.Warn), "Unproven: the tables do not reach here. The engine plays, and your moves are not checked."}
	case v.unproven:
		return passage{th.Tone(report.Warn), "Unproven: the last reply came from the engine."}
	}
	return passage{}
}
