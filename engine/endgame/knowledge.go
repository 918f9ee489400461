package endgame

import "chesslab/engine/board"

// unshown is weaker than any basis.
const unshown = Constrained + 1

// knowledge holds the best basis on which each claim has been shown for one
// position. The zero knowledge is none.
type knowledge struct{ strength [2][2]Basis }

func (k *knowledge) basis(c claim) Basis { return unshown - k.strength[c.attacker][c.prover()] }

func (k *knowledge) add(c claim, basis Basis) {
	strength := &k.strength[c.attacker][c.prover()]
	*strength = max(*strength, unshown-basis)
	if c.wins {
		k.add(claim{c.attacker.Other(), false}, basis)
	}
}

func (k *knowledge) join(other knowledge) {
	for attacker, strengths := range other.strength {
		for prover, strength := range strengths {
			k.strength[attacker][prover] = max(k.strength[attacker][prover], strength)
		}
	}
}

// believed is the basis of a claim, unless its opposite has as good a one. They
// can clash only where an adjudication has erred.
func (k *knowledge) believed(c claim) Basis {
	if basis := k.basis(c); basis < k.basis(claim{c.attacker, !c.wins}) {
		return basis
	}
	return unshown
}

// addObvious adds what the board shows without tables.
func (k *knowledge) addObvious(pos *board.Position) {
	status := pos.Status()
	if status == board.Checkmate {
		k.add(claim{pos.Turn().Other(), true}, Proven)
	}
	for side := board.White; side <= board.Black; side++ {
		if status == board.Stalemate || pos.ByColor(side).Count() == 1 || pos.InsufficientMaterial() {
			k.add(claim{side, false}, Proven)
		}
	}
}

func (k *knowledge) value() Value {
	whiteFails, blackFails := k.believed(claim{board.White, false}), k.believed(claim{board.Black, false})
	for _, v := range [...]Value{
		{Result: WhiteWins, Basis: k.believed(claim{board.White, true})},
		{Result: BlackWins, Basis: k.believed(claim{board.Black, true})},
		{Result: Draw, Basis: max(whiteFails, blackFails)},
		{Result: WhiteOrDraw, Basis: blackFails},
		{Result: BlackOrDraw, Basis: whiteFails},
	} {
		if v.Basis != unshown {
			return v
		}
	}
	return Value{}
}

// settles reports whether it is known, on a good enough basis, if a side wins.
func (k *knowledge) settles(attacker board.Color, enough Basis) bool {
	return min(k.believed(claim{attacker, true}), k.believed(claim{attacker, false})) <= enough
}
