package match

// alone is the partner of a game that has none.
const alone = -1

// A pairKey is what the two games of a pair have in common.
type pairKey struct {
	engines [2]string
	round   int
	opening uint64
}

// pairKeys are the ways in which programs number a pair, the usual one first.
var pairKeys = []func(*game) pairKey{
	// fastchess, and cutechess with -games 2, give both games one round.
	func(g *game) pairKey { return pairKey{g.engines(), g.roundNumber(), g.start} },
	// cutechess with -repeat alone plays a game a round. Rounds then say nothing
	// of pairs, so the openings must be seen to agree.
	func(g *game) pairKey { return pairKey{g.engines(), (g.roundNumber() + 1) / 2, g.firstMoves} },
}

func (g *game) engines() [2]string { return [2]string{min(g.white, g.black), max(g.white, g.black)} }

// side is 1 or -1, and differs between the games of a pair.
func (g *game) side() int {
	if g.white < g.black {
		return 1
	}
	return -1
}

// findPartners returns the index of each game's partner. Unfinished games take
// part, so that their partners are not paired with others. If the match was not
// played in pairs, whatever pairs chance made are ignored.
func findPartners(games []*game) []int {
	partners := make([]int, len(games))
	unpair := func() {
		for i := range partners {
			partners[i] = alone
		}
	}
	unpair()
	single := len(games)
	for _, key := range pairKeys {
		groups := make(map[pairKey][]int, single/2)
		for i, g := range games {
			if partners[i] == alone {
				k := key(g)
				groups[k] = append(groups[k], i)
			}
		}
		for _, group := range groups {
			single -= 2 * pairUp(games, group, partners)
		}
		if single <= len(games)/10 {
			return partners
		}
	}
	// Early in a match, many games wait for a partner that is still being played.
	const inPlay = 100
	if single > min(inPlay, len(games)-single) {
		unpair()
	}
	return partners
}

// pairUp pairs games of one key, and returns the number of pairs. There are more
// than two where runs were joined, or a resumed run played a round again. A game
// takes the latest one that waits with the other colours, unless there is one of
// those to spare and the next is nearer.
func pairUp(games []*game, group, partners []int) (pairs int) {
	spare := 0
	for _, i := range group {
		spare += games[i].side()
	}
	var waiting []int
	for at, i := range group {
		side := games[i].side()
		if len(waiting) == 0 || games[waiting[0]].side() == side {
			waiting = append(waiting, i)
			continue
		}
		latest := waiting[len(waiting)-1]
		if next := at + 1; spare*side < 0 && next < len(group) && games[group[next]].side() != side && group[next]-i < i-latest {
			spare += side * len(waiting)
			waiting = append(waiting[:0], i)
			continue
		}
		partners[i], partners[latest] = latest, i
		waiting = waiting[:len(waiting)-1]
		pairs++
	}
	return pairs
}

// restarts returns the lines at which a game of the first round is played again
// after later rounds. Coming late is not enough, for games are written as they end.
func restarts(games []*game) (lines []int) {
	opened, movedOn := map[[2]string]bool{}, false
	for _, g := range games {
		if g.roundNumber() != 1 {
			movedOn = true
			continue
		}
		colours := [2]string{g.white, g.black}
		if movedOn && opened[colours] {
			lines, movedOn = append(lines, g.line), false
			clear(opened)
		}
		opened[colours] = true
	}
	return lines
}
