package pieces

import (
	"cmp"
	"context"

	"chesslab/stats/logit"
	"chesslab/stats/pieces/internal/spill"
)

// A standing is what the other games tell about one.
type standing struct {
	// players are numbered in the order of their identities, so that no number depends on the order of reading.
	players [2]logit.Player
	// earlier is how many games the newer player had behind them.
	earlier uint16
}

func (s *standing) pair() logit.Pair {
	return logit.Pair{min(s.players[0], s.players[1]), max(s.players[0], s.players[1])}
}

// A roll is the standings of all games. It is made by two sorts, and so takes no memory for the players.
type roll struct {
	standings        spill.Table[standing]
	numbers          logit.Player // all are below it
	repeats, undated int
}

// An appearance is one player's part in one game.
type appearance struct {
	id    identity
	start moment
	// seat is four times the game's index, plus 2 for Black, plus 1 if it adds to the player's earlier games.
	seat uint32
}

func byTime(a, b *appearance) int {
	if a.start != b.start {
		return cmp.Compare(a.start, b.start)
	}
	return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.seat, b.seat))
}

// A seating is half of a standing.
type seating struct {
	player  logit.Player
	earlier uint16
}

// prepare does the work that all uses of these games share, unless it has been done.
func (g *Games) prepare(ctx context.Context) error {
	g.preparing.Lock()
	defer g.preparing.Unlock()
	if g.roll != nil {
		return nil
	}
	r := &roll{numbers: logit.FirstPlayer}
	appearances := spill.NewSorter(g.space, g.scratch/2, 2*g.count, byTime)
	seatings := spill.NewSorter[seating](g.space, g.scratch/2, 2*g.count, nil)
	err := r.listAppearances(ctx, g, appearances)
	if err == nil {
		err = r.countExperience(ctx, appearances, seatings)
	}
	if err == nil {
		err = r.joinSeatings(ctx, g, seatings)
	}
	if err == nil {
		g.roll = r
	}
	return err
}

// checkEvery is how many rows pass between two looks at the context.
const checkEvery = 1 << 14

// going reports whether a loop may go on to row i.
func going(ctx context.Context, i int) bool { return i%checkEvery != 0 || ctx.Err() == nil }

func (r *roll) listAppearances(ctx context.Context, g *Games, appearances *spill.Sorter[appearance]) (err error) {
	games := g.games.Cursor(&err)
	for i := 0; i < g.count && going(ctx, i); i++ {
		game := games.At(i)
		if game.earlier == uncounted && game.start == 0 {
			r.undated++
		}
		for side, player := range game.players {
			seat := uint32(4*i + 2*side)
			// A game against oneself counts once.
			if game.earlier == uncounted && game.givesExperience() && player != nobody && (side == 1 || player != game.players[1]) {
				seat++
			}
			appearances.Add(uint64(player), appearance{game.id, game.start, seat})
		}
	}
	return cmp.Or(err, ctx.Err())
}

// countExperience goes through each player's games in the order of time.
func (r *roll) countExperience(ctx context.Context, appearances *spill.Sorter[appearance], seatings *spill.Sorter[seating]) error {
	var (
		first     spill.Item[appearance] // the player's, which waits until it is known whether there are more
		seen      int
		now       seating
		lastWhite identity
	)
	endPlayer := func() {
		if seen == 1 && now.player != logit.Unnamed {
			now.player = logit.Lone
		}
		if seen > 0 {
			seatings.Add(uint64(first.Row.seat), seating{player: now.player})
		}
	}
	err := appearances.Drain(ctx, func(a *spill.Item[appearance]) {
		if seen == 0 || a.Key != first.Key {
			endPlayer()
			first, seen, now = *a, 0, seating{player: r.numbers}
			if identity(a.Key) == nobody {
				now.player = logit.Unnamed
			}
		} else {
			seatings.Add(uint64(a.Row.seat), now)
		}
		if seen++; seen == 2 && now.player != logit.Unnamed {
			r.numbers++
		}
		now.earlier = min(now.earlier+uint16(a.Row.seat&1), maxEarlier)
		if a.Row.seat&2 == 0 {
			if a.Row.id == lastWhite {
				r.repeats++
			}
			lastWhite = a.Row.id
		}
	})
	endPlayer()
	return err
}

func (r *roll) joinSeatings(ctx context.Context, g *Games, seatings *spill.Sorter[seating]) (readErr error) {
	games, out := g.games.Cursor(&readErr), spill.NewWriter[standing](g.space)
	var white seating
	sortErr := seatings.Drain(ctx, func(s *spill.Item[seating]) {
		if s.Key&2 == 0 {
			white = s.Row
			return
		}
		earlier := games.At(int(s.Key / 4)).earlier
		if earlier == uncounted {
			earlier = min(white.earlier, s.Row.earlier)
		}
		out.Add(standing{[2]logit.Player{white.player, s.Row.player}, earlier})
	})
	var writeErr error
	r.standings, writeErr = out.Table()
	return cmp.Or(sortErr, readErr, writeErr)
}

// each visits the games in the order of reading. They must have been prepared.
func (g *Games) each(ctx context.Context, visit func(i int, g *game, s *standing)) (err error) {
	games, standings := g.games.Cursor(&err), g.roll.standings.Cursor(&err)
	for i := 0; i < g.count && going(ctx, i); i++ {
		visit(i, games.At(i), standings.At(i))
	}
	return cmp.Or(err, ctx.Err())
}
