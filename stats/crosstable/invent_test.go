package crosstable

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"chesslab/stats/elo"
)

var update = flag.Bool("update", false, "write the built-in sample again")

// invention is a made-up section whose players' true strengths are known.
type invention struct {
	*Section
	strength  []elo.Rating
	random    *rand.Rand
	advantage elo.Rating
	evenDraws float64
}

// invent draws a field around a mean, with ratings that miss the strengths by drift.
func invent(seed uint64, players int, mean, spread, drift elo.Rating) *invention {
	v := &invention{
		Section: &Section{system: FIDE, Scoring: standardScoring, Players: make([]Player, players)},
		random:  rand.New(rand.NewPCG(seed, 1)), advantage: 30, evenDraws: 0.3,
	}
	for i := range v.Players {
		rating := max(100, mean+spread*elo.Rating(v.random.NormFloat64())).Round()
		v.Players[i] = Player{Number: i + 1, Name: fmt.Sprint("Player ", i+1), Rating: rating}
		v.strength = append(v.strength, rating+drift*elo.Rating(v.random.NormFloat64()))
	}
	return v
}

func (v *invention) enter(player int, g Game) {
	g.Round, g.Points = v.Rounds, g.Score
	v.Players[player].Games = append(v.Players[player].Games, g)
	v.Players[player].Points += g.Score
}

func (v *invention) play(white, black int, kind Kind) {
	win, draw := elo.Chances(elo.Expected(v.strength[white]+v.advantage, v.strength[black]), v.evenDraws)
	roll := v.random.Float64()
	score := (oneIf(roll < win) + oneIf(roll < win+draw)) / 2
	if kind == Forfeit {
		score = oneIf(roll < 0.5)
	}
	v.enter(white, Game{Opponent: black, Score: score, Kind: kind, Colour: White})
	v.enter(black, Game{Opponent: white, Score: 1 - score, Kind: kind, Colour: Black})
}

// swiss pairs the top half of each score group with its bottom half. A share of
// the rounds are missed, as half-point byes or forfeits.
func (v *invention) swiss(rounds int, missed float64) *invention {
	for v.Rounds < rounds {
		v.Rounds++
		var waiting []int
		for i := range v.Players {
			if v.Rounds < rounds && v.random.Float64() < missed {
				v.enter(i, Game{Opponent: NoOpponent, Kind: Bye, Score: 0.5})
			} else {
				waiting = append(waiting, i)
			}
		}
		slices.SortStableFunc(waiting, func(x, y int) int {
			return cmp.Or(cmp.Compare(v.Players[y].Points, v.Players[x].Points), cmp.Compare(v.Players[y].Rating, v.Players[x].Rating))
		})
		for len(waiting) > 1 {
			at := v.partner(waiting)
			white, black, kind := waiting[0], waiting[at], Played
			if v.colourBalance(white) > v.colourBalance(black) || v.colourBalance(white) == v.colourBalance(black) && at%2 == 0 {
				white, black = black, white
			}
			if v.random.Float64() < missed/2 {
				kind = Forfeit
			}
			v.play(white, black, kind)
			waiting = slices.Delete(waiting, at, at+1)[1:]
		}
		for _, odd := range waiting {
			v.enter(odd, Game{Opponent: NoOpponent, Kind: Bye, Score: 1})
		}
	}
	return v
}

func (v *invention) partner(waiting []int) int {
	first := v.Players[waiting[0]]
	group, _ := slices.BinarySearchFunc(waiting, first.Points, func(i int, points float64) int {
		return 1 - 2*int(oneIf(v.Players[i].Points == points))
	})
	for step := range len(waiting) - 1 {
		at := 1 + (max(group/2, 1)-1+step)%(len(waiting)-1)
		if !slices.ContainsFunc(first.Games, func(g Game) bool { return g.Opponent == waiting[at] }) {
			return at
		}
	}
	return 1
}

func (v *invention) colourBalance(player int) float64 {
	return sumOver(v.Players[player].Games, func(g Game) float64 { return float64(g.Colour) })
}

// allPlayAll pairs an even field by the circle method.
func (v *invention) allPlayAll() *invention {
	last := len(v.Players) - 1
	for round := range last {
		v.Rounds++
		for board := range len(v.Players) / 2 {
			white, black := (round+board)%last, (round+last-board)%last
			if board == 0 {
				black = last
			}
			if board == 0 && round%2 == 1 || board%2 == 1 {
				white, black = black, white
			}
			v.play(white, black, Played)
		}
	}
	v.RoundRobin = true
	return v
}

// trf writes the section as a FIDE report.
func (s *Section) trf() string {
	var text strings.Builder
	text.WriteString("012 Made-up event\n")
	for _, p := range s.Players {
		fmt.Fprintf(&text, "001 %4d      %-33s %4.0f %27s%4.1f     ", p.Number, p.Name, p.Rating, "", p.Points)
		for _, g := range p.Games {
			opponent, colour := 0, "-"
			if g.Opponent != NoOpponent {
				opponent, colour = s.Players[g.Opponent].Number, g.Colour.String()[:1]
			}
			fmt.Fprintf(&text, "  %4d %s %c", opponent, colour, [...]string{Bye: "ZHU", Played: "0=1", Forfeit: "--+"}[g.Kind][int(2*g.Score)])
		}
		text.WriteString("\n")
	}
	return text.String()
}

// msa numbers the players by score and writes the section as US Chess does.
func (s *Section) msa(t *testing.T, firstID int) string {
	t.Helper()
	a := analyse(t, s, Options{System: USChess})
	order := a.OrderBy(func(i int) float64 { return 1e4*s.Players[i].Points + float64(a.Standings[i].Projected) })
	for place, i := range order {
		s.Players[i].Number = place + 1
	}
	rule := strings.Repeat("-", 47+6*s.Rounds) + "\n"
	var text strings.Builder
	text.WriteString(rule + " Pair | Player Name                     |Total|" + strings.Repeat("Round|", s.Rounds))
	text.WriteString("\n Num  | USCF ID / Rtg (Pre->Post)       | Pts |")
	for round := range s.Rounds {
		fmt.Fprintf(&text, "%3d  |", round+1)
	}
	for _, i := range order {
		p := s.Players[i]
		before, after := fmt.Sprintf("%4.0f", p.Rating), fmt.Sprintf("%4.0f", a.Standings[i].Projected)
		if !p.Rated() {
			before = "Unrated"
		}
		if p.ProvisionalOn > 0 {
			before += fmt.Sprint("P", p.ProvisionalOn)
		}
		var results, colours string
		for _, g := range p.Games {
			cell := s.Notation(g)
			results += fmt.Sprintf("%s%4s|", cell[:1], cell[1:])
			colours += fmt.Sprintf("%-5.1s|", strings.ToUpper(g.Colour.String()))
		}
		fmt.Fprintf(&text, "\n%s%5d | %-32s|%-5.1f|%s\n%5s | %08d / R: %-7s->%-9s|     |%s",
			rule, p.Number, p.Name, p.Points, results, p.Region, firstID+i, before, after, colours)
	}
	return text.String() + "\n" + rule
}

var (
	givenNames = strings.Fields(`Ada Bram Cleo Dov Esme Finn Gita Hugo Ines Jun Kira Leif Mina Nils Oda Pia Quin Rafa Suki
		Teo Una Vik Wren Xan Yara Zed Anouk Bo Cyd Dara Emil Faye Gus Hana Ivo Juno Kit Lio Moss Noor Otis Pax Rue Sol Tova Uri Vera Wim`)
	surnameStarts = strings.Fields("Rook Pawn File Rank Fork Pin Mate Check Gambit Tempo Luft Skewer")
	surnameEnds   = strings.Fields("wick by stead holm more")
)

// sampleText invents the built-in sample: an open Swiss and a closed round robin.
func sampleText(t *testing.T) string {
	t.Helper()
	open, masters := invent(11, 48, 1550, 260, 110), invent(5, 10, 2290, 90, 50)
	masters.evenDraws = 0.5
	for i, games := range map[int]int{3: 6, 17: 12, 29: 19} {
		open.Players[i].Provisional, open.Players[i].ProvisionalOn = true, games
		open.strength[i] += 120
	}
	open.Players[40].Rating = 0
	open.swiss(7, 0.04)
	masters.allPlayAll()
	named := 0
	for _, v := range []*invention{open, masters} {
		for i := range v.Players {
			v.Players[i].Name = givenNames[named%len(givenNames)] + " " +
				surnameStarts[named*7%len(surnameStarts)] + surnameEnds[named%len(surnameEnds)]
			v.Players[i].Region = []string{"OR", "WA", "ID"}[v.random.IntN(3)]
			named++
		}
	}
	return "Harbour Open (made-up sample)\nEvery name, number and result here is invented.\n\nSection 1 - Open\n" +
		open.msa(t, 1) + "\nSection 2 - Masters\n" + masters.msa(t, 101)
}

func TestSampleIsWhatItsGeneratorWrites(t *testing.T) {
	const path = "../../assets/crosstable.txt"
	text := sampleText(t)
	if *update {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	stored, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if strings.ReplaceAll(string(stored), "\r", "") != text {
		t.Errorf("%s differs from its generator's output; run this test with -update", path)
	}
}
