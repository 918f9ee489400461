package board

// In Racing Kings no move may give check, and the first king on the eighth rank wins. Black, who
// moved second, draws by arriving on the very next move.
var racingKings = rules{
	title: "Racing Kings", key: "racingKings",
	start:   "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1",
	ending:  raceEnding,
	forbids: givesCheck,
}

func raceEnding(p Position) Status {
	white, black := p.Pieces(White, King)&Rank8 != 0, p.Pieces(Black, King)&Rank8 != 0
	if white && !black && p.turn == Black {
		from := p.King(Black)
		for to := range (KingAttacks(from) & Rank8 &^ p.ByColor(Black)).Squares() {
			if p.attackersAmong(to, White, p.ByColor(White), p.Occupied()&^from.bit()) == 0 && !givesCheck(p, King, from, to) {
				return Ongoing
			}
		}
	}
	return p.statusIf(white, black)
}

func givesCheck(p Position, role Role, from, to Square) bool {
	p.apply(role, Move{From: from, To: to})
	return p.InCheck()
}
