package board

const hill Bitboard = 1<<D4 | 1<<E4 | 1<<D5 | 1<<E5

// In King of the Hill a king that reaches one of the four central squares also wins.
var kingOfTheHill = rules{
	title: "King of the Hill", key: "kingOfTheHill", aliases: []string{"koth"},
	ending: func(p Position) Status {
		return p.statusIf(p.Pieces(White, King)&hill != 0, p.Pieces(Black, King)&hill != 0)
	},
}
