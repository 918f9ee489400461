package pieces

import (
	"errors"
	"fmt"

	"chesslab/engine/board"
	"chesslab/engine/pgn"
)

// A replayer turns the games of a chunk into a batch. It is reused, and
// allocates only for the games that join the survival sample.
type replayer struct {
	chunk pgn.Chunk
	batch batch
	rules []plyRule
	seed  uint64
	// wanted is, for each variant, the draw below which a game may yet join the survival sample.
	wanted [variants]float64

	tags tags
	// line[i] is the current game's position after i plies.
	line [MaxPlies + 1]board.Position
}

func (r *replayer) replayChunk() {
	r.batch.reset()
	for g := range r.chunk.Games() {
		r.replayGame(g)
	}
}

func (r *replayer) replayGame(g *pgn.Game) {
	b := &r.batch
	r.tags.collect(g.Tags)
	variant, supported := parseVariant(r.tags.variant.Raw)
	outcome, agreed := parseResult(r.tags.result.Raw, g.Marker)
	switch {
	case errors.Is(g.Err, pgn.ErrStrayText):
		b.locate(g.ErrLine, "text that is not PGN", "")
	case g.Unfinished:
		b.cutOff = true
		b.skip(&b.unsorted, cutOff, g.Line, "the game has no end")
	case !supported:
		b.countOther(r.tags.variant.Value())
	case g.Err != nil:
		b.skip(&b.unsorted, malformed, g.ErrLine, g.Err.Error())
	case !agreed:
		b.skip(&b.tallies[variant], conflictingResults, g.Line,
			fmt.Sprintf("the tag says %s and the moves end in %s", r.tags.result.Value(), g.Marker))
	default:
		if plies, ok := r.play(g, variant); ok {
			r.record(variant, outcome, plies)
		}
	}
}

// play fills the line with the game's positions and returns its length, or skips the game.
func (r *replayer) play(g *pgn.Game, variant board.Variant) (plies int, ok bool) {
	b, counts := &r.batch, &r.batch.tallies[variant]
	p := board.Start(variant)
	if len(r.tags.fen.Raw) > 0 {
		var err error
		if p, err = variant.ParseFEN(r.tags.fen.Value()); err != nil {
			b.skip(counts, badSetUp, g.Line, err.Error())
			return 0, false
		}
	}
	if len(g.Moves) > MaxPlies {
		b.skip(counts, tooLong, g.Line, fmt.Sprintf("%d plies, and the limit is %d", len(g.Moves), MaxPlies))
		return 0, false
	}
	r.line[0] = p
	for i, san := range g.Moves {
		if _, err := p.PlaySAN(san); err != nil {
			if p.Status() != board.Ongoing {
				counts.overrun++
				return i, true
			}
			dots := [...]string{board.White: ".", board.Black: "..."}[p.Turn()]
			detail := fmt.Sprintf("%d%s %.20s", p.MoveNumber(), dots, san)
			if !errors.Is(err, board.ErrIllegalMove) {
				detail += " (" + err.Error() + ")"
			}
			b.skip(counts, illegalMove, g.MoveLine(i), detail)
			return 0, false
		}
		r.line[i+1] = p
	}
	return len(g.Moves), true
}

// record adds the game in the line to the batch.
func (r *replayer) record(variant board.Variant, outcome result, plies int) {
	line := r.line[:plies+1]
	e := entry{
		game:    r.tags.game(),
		variant: variant,
		names:   [2]identity{identify(r.tags.players[board.White]), identify(r.tags.players[board.Black])},
	}
	e.result, e.plies = outcome, uint16(plies)
	// Lichess puts a game's own address in Site. The rest tells games from elsewhere apart.
	e.id = identify(r.tags.site).with(uint64(e.names[0])).with(uint64(e.names[1])).with(uint64(e.start)).
		with(uint64(plies)).with(uint64(line[plies/2].Occupied())).with(uint64(line[plies].Occupied()))
	if e.id.draw(r.seed, forSurvival) < r.wanted[variant] {
		e.history = historyOf(line)
	}
	r.batch.add(e)
	for _, rule := range r.rules {
		f := absent
		if ply, ok := rule.pick(e.id, r.seed, plies); ok {
			f = featuresAt(line, ply)
		}
		r.batch.snapshots = append(r.batch.snapshots, f)
	}
}

func featuresAt(line []board.Position, ply int) features {
	p := &line[ply]
	f := material(p) | passedPawns(p) | plyField(ply)
	if line[min(ply+2, len(line)-1)].Occupied().Count() == p.Occupied().Count() {
		f |= quietField
	}
	return f
}

// A history is a game's material differences at the start, and at each later
// even ply at which they have changed. The final position is left out.
type history []features

func historyOf(line []board.Position) history {
	var changes [MaxPlies/2 + 1]features
	changes[0] = material(&line[0]) & materialMask
	n := 1
	for ply := 2; ply < len(line)-1; ply += 2 {
		now, before := &line[ply], &line[ply-2]
		if now.Occupied().Count() == before.Occupied().Count() &&
			now.ByRole(board.Pawn).Count() == before.ByRole(board.Pawn).Count() {
			continue
		}
		if f := material(now) & materialMask; f != changes[n-1]&materialMask {
			changes[n] = f | plyField(ply)
			n++
		}
	}
	return append(history(nil), changes[:n]...)
}
