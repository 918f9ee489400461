package crosstable

import (
	"fmt"
	"strings"
	"testing"
)

func pgnGame(tags, moves string) string {
	var game strings.Builder
	for tag := range strings.SplitSeq(tags, ";") {
		name, value, _ := strings.Cut(tag, "=")
		fmt.Fprintf(&game, "[%s %q]\n", name, value)
	}
	return game.String() + "\n" + moves + "\n\n"
}

func trfRow(number int, points, rounds string) string {
	return fmt.Sprintf("001 %4d      %-33s %4d %27s%4s       %s\n", number, fmt.Sprint("P", number), 2100-100*number, "", points, rounds)
}

// These are the kinds of the files in testdata/cases, written in other ways.
func TestOtherFilesOfTheSameKinds(t *testing.T) {
	const double = "W2 D2 L3 W3, L1 D1 W3 W3, W1 L1 L2 L2"
	played := strings.Repeat(pgnGame("White=A;Black=B", "1. e4 e5 1-0"), 3)
	twoRounds := trfRow(1, "", "   2 w 1     3 b =") + trfRow(2, "", "   1 b 0  0000 - U") + trfRow(3, "", "             1 w =")
	for name, c := range map[string]struct {
		text     string
		reading  Reading
		want     answers
		problems []string
	}{
		"two columns under a colspan": {
			text: "<table><tr><th>Name<th colspan=2>1<th colspan=2>2<th colspan=2>3<th>Pts<tr><td>A<td colspan=2><td>1<td>½<td>0<td>1<td>2½" +
				"<tr><td>B<td>0<td>½<td colspan=2><td>1<td>1<td>2½<tr><td>C<td>1<td>0<td>0<td>0<td colspan=2><td>1</table>",
			want: answers{"results": double},
		},
		"two rows under a rowspan": {
			text: "<table><tr><th>Name<th>1<th>2<th>3<tr><td rowspan=2>A<td rowspan=2>X<td>1<td>0<tr><td>½<td>1" +
				"<tr><td rowspan=2>B<td>0<td rowspan=2>X<td>1<tr><td>½<td>1<tr><td rowspan=2>C<td>1<td>0<td rowspan=2>X<tr><td>0<td>0</table>",
			want: answers{"results": double},
		},
		"titles repeated, decimals, and each row's game with White first": {
			text: "Name;1;1;2;2;3;3\nA;;;1,0;0,5;0,0;1,0\nB;0,5;0,0;;;1,0;1,0\nC;0,0;1,0;0,0;0,0\n", want: answers{"results": double},
		},
		"a matrix sorted by points": {text: "No,Name,1,2,3\n2,B,1,*,1\n1,A,*,0,1\n3,C,0,0,*\n", want: answers{"results": "W1 W3, L2 W3, L1 L2"}},
		"a typed double round robin": {
			text: "          1   2   3\n1. GM Ada Quill NOR 2500  * * 1 = 0 1  2.5\n2. Bo Tern 2400  0 = * * 1 1 2.5\n3. Cyd Reed  1 0 0 0 * * 1\n",
			want: answers{"results": double, "name": "Ada Quill, Bo Tern, Cyd Reed", "rating": "2500, 2400, 0"},
		},
		"a typed grid with points after the ones": {
			text: "No Name Elo 1 2 3 Pts\n1 Ada 1900 X 1. = 1.5\n2 Bo 1800 0. X 1. 1.\n3 Cyd 1700 = 0. X 0.5\n", want: answers{"points": "1.5, 1, 0.5", "played": "3"},
		},
		"two games added up in each cell": {
			text: "Name,1,2,3\nA,X,1.5,1\nB,½,X,2\nC,1,0,X\n", want: answers{"results": "W2 D2 W3 L3, L1 D1 W3 W3, L1 W1 L2 L2"}, problems: []string{"adds up 2 games"},
		},
		"a header of two rows":     {text: "Open\nNo,Name,Rounds,,Pts\n,,1,2,\n1,A,W2,D2,1.5\n2,B,L1,D1,0.5\n", want: answers{"results": "W2 D2, L1 D1"}},
		"a round in three columns": {text: "No,Name,R1,,,R2,,\n1,A,2,w,1,2,b,½\n2,B,1,b,0,1,w,½\n", want: answers{"results": "W2 D2, L1 D1", "colours": "wb, bw"}},
		"two games a round":        {text: "No,Name,R1,R2\n1,A,W2 D2,B\n2,B,L1 D1,U\n", want: answers{"results": "W2 D2 B, L1 D1 U"}},
		"a cell of two lines":      {text: "No,Name,R1\n1,\"Ada Q\n1900\",\"W\n2\"\n2,\"Bo\n1750\",\"L\n1\"\n", want: answers{"rating": "1900, 1750", "name": "Ada Q, Bo", "played": "1"}},
		"the surname first":        {text: "Surname,Name,R1\nQuill,Ada,W2\nTern,Bo,L1\n", want: answers{"name": "Ada Quill, Bo Tern"}},
		"German":                   {text: "Rg.;Nachname;Vorname;DWZ;Runde 1\n1;Q;A;1900;2s1\n2;T;B;1700;1w0\n3;R;C;;spielfrei\n", want: answers{"colours": "b, w, -", "points": "1, 0, 1"}},
		"Spanish":                  {text: "No.,Nombre,Elo,1.Rd\n1,A,1900,2b1\n2,B,1700,1n0\n", want: answers{"colours": "w, b"}},
		"Papi's forfeits":          {text: "Pl;Nom;Rapide;R 1\n1;A;1900 R;> 2B\n2;B;1199 E;< 1N\n", want: answers{"results": "X2, F1", "rating": "1900, 1199"}},
		"opponents by place, beside the starting numbers": {
			text: "Rk.,No.,Name,R1,R2\n1,3,A,3w1,2b1\n2,1,B,4w1,1w0\n2,4,C,1b0,4b1\n4,2,D,2b0,3w0\n", want: answers{"played": "4", "rank": "1, 2, 2, 4"},
		},
		"an empty column of ratings": {text: "Name,RtgI,RtgN,R1\nA,0,1500,W2\nB,0,1400,L1\n", want: answers{"rating": "1500, 1400"}},
		"ratings under a title that is named": {
			text: "Name,Styrke,R1\nA,1500,W2\nB,1400,L1\n", reading: Reading{Ratings: "styrke"}, want: answers{"rating": "1500, 1400"},
		},
		"pairings that call both sides Name": {
			text: "Round 1\nBo.,Name,Rtg,Result,Name,Rtg\n1,A,1900,1 - 0,B,1700\n2,C,1500,½,not paired,\nRound 2\n1,B,1700,- - +,C,1500\n",
			want: answers{"results": "W2, L1 F3, H X2", "rating": "1900, 1700, 1500"},
		},
		"a round merged over its games": {text: "Round,White,Black,Result\n1,A,B,1-0\n,C,D,1-0\n2,A,C,0:1\n,B,D,1F-0F\n", want: answers{"results 1": "W2 L3", "played": "3"}},
		"results as dates in other places": {
			text: "White,Black,Result\nA,B,01.01.2000\nA,B,janv.-00\nA,B,36526\nA,B,2-Jan\nA,B,00:01\n", want: answers{"points": "3.5, 1.5"}, problems: []string{"restored (5 in all)"},
		},
		"results as broken formulas": {text: "No,Name,R1,R2\n1,A,#NAME?,W2\n2,B,#NAME?,L1\n", problems: []string{"for formulas"}},
		"many problems of one kind":  {text: "Name,R1\n" + "A,?!\nB,?!\nC,?!\nD,?!\n", problems: []string{"(4 like this in all, on lines 2, 3, 4, 5)"}},
		"a table of games, newest first": {
			text: "Date,White,White Elo,Black,Black Elo,Result\n5/14/2026,A,1510,B,1490,1-0\n5/3/2026,A,1500,B,1500,1-0\n",
			want: answers{"rating": "1500, 1500"}, problems: []string{"earliest"},
		},
		"dates that could be either": {text: "Date,White,Black,Result\n05/03/2026,A,B,1-0\n", problems: []string{"--month-first"}},
		"bytes that are not UTF-8":   {text: "Name,R1\nZo\xeb,B\n", problems: []string{"line 2: some characters are not UTF-8"}},

		"a bye in PGN":         {text: pgnGame("White=A;Black=SPIELFREI", "1-0") + played, want: answers{"games": "3, 3", "points": "4, 0"}},
		"only White moved":     {text: pgnGame("White=A;Black=B", "1. e4 1-0") + played, want: answers{"played": "3"}},
		"no moves anywhere":    {text: pgnGame("White=A;Black=B;Termination=Abandoned", "1-0") + pgnGame("White=A;Black=B", "1-0"), want: answers{"played": "2"}},
		"one game of no moves": {text: pgnGame("White=A;Black=B", "1-0") + played, want: answers{"played": "3"}, problems: []string{"--moveless played"}},
		"which was played":     {text: pgnGame("White=A;Black=B", "1-0") + played, reading: Reading{Moveless: MovelessPlayed}, want: answers{"played": "4"}},
		"many games of no moves": {
			text: strings.Repeat(pgnGame("White=A;Black=B", "1-0"), 2) + played, want: answers{"played": "5"}, problems: []string{"--moveless forfeit"},
		},

		"a bye that follows the win's points": {text: "162  W 3.0    D 1.0\n" + twoRounds, want: answers{"points": "4, 3, 1"}},
		"points for an unknown result": {
			text: "162  X 0.0\n" + trfRow(1, "0.0", "   2 w ?") + trfRow(2, "0.0", "   1 b ?"), want: answers{"results": "v2, v1", "played": "0"},
		},
		"an absence that was a forfeit": {text: trfRow(1, "", "   2 w +     3 w +") + trfRow(2, "", "0000 - Z") + trfRow(3, "", ""), want: answers{"results": "X2 X3, F1, F1"}},
		"a bye in record 240":           {text: twoRounds + "240 H 001 0003\n", want: answers{"points": "1.5, 1, 1"}},
		"other points for a draw":       {text: twoRounds + "299 D         0.0  002    3\n", want: answers{"points": "1.5, 1, 0"}},
		"a bonus in no round":           {text: twoRounds + "299           0.5         2    3\n", want: answers{"points": "1.5, 1.5, 1"}},
		"national ratings": {
			text: twoRounds + strings.Replace(trfRow(2, "", ""), "001", "NOR", 1), reading: Reading{Ratings: "nor"}, want: answers{"rating": "0, 1900, 0"},
		},
		"tie-breaks with modifiers": {
			text: "202 PS/C1, ARO/M1/U1400, KS/L-1, DE/P, TPN/R\n" + twoRounds,
			want: answers{"rules": "2026 [progressive_cut1 aro_median1_unrated1400 koya_limit-1 direct_encounter_forfeits pairing_number_reverse]"},
		},
		"the rarer tie-breaks": {text: twoRounds, want: answers{
			"progressive": "2.5, 1, 0.5", "progressive_cut1": "1.5, 1, 0.5", "games_won": "1, 0, 0", "games_with_black": "1, 1, 0",
			"rounds_elected": "2, 2, 1", "standard_points": "1.5, 1, 0.5", "buchholz": "1.5, 2.5, 2", "opponents_buchholz": "2.25, 1.5, 1.5",
			"opponents_tpr 2": "2043", "koya": "1, 0, 0.5", "koya_limit-1": "1.5, 0, 0.5",
		}},
		"a last round that counts as drawn": {
			text: trfRow(1, "", "   2 w 1     3 b 1") + trfRow(2, "", "   1 b 0  0000 - U") + trfRow(3, "", "0000 - U     1 w 0"),
			want: answers{"buchholz 1": "2", "fore_buchholz 1": "2.5"},
		},
		"a tie-break that is not known": {text: "202 WIN,XYZ,BH\n" + twoRounds, want: answers{"rules": "2026 [wins]"}, problems: []string{`"XYZ" is not known`}},
	} {
		t.Run(name, func(t *testing.T) {
			tournament, err := read(t, c.text).With(c.reading)
			if err != nil {
				t.Fatal(err)
			}
			wantProblems(t, tournament, c.problems...)
			wantAnswers(t, tournament.Sections[0], c.want)
		})
	}
}

func TestAReadingMustFitTheFile(t *testing.T) {
	tournament := openCase(t, "two-rating-columns.csv", Reading{})
	for want, reading := range map[string]Reading{
		`no ratings under "DWZ"; it has RtgI; RtgN`: {Ratings: "DWZ"},
		`no player called "Nobody"`:                 {Merge: []Pair{{First: "Nobody", Second: "Tilda Ashgrobe"}}},
	} {
		if _, err := tournament.With(reading); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}
