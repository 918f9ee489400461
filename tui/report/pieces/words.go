package pieces

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chesslab/engine/board"
	"chesslab/stats/logit"
	"chesslab/stats/pieces"
	"chesslab/tui/report"
)

var labels = map[string]string{
	"elo": "rating gap", "passed234": "passed 2-4", "passed5": "passed 5", "passed6": "passed 6", "passed7": "passed 7",
	"check": "check given", "king_step": "king's step",
}

const handPrefix = "hand_"

// Label returns the name of a term as people read it.
func Label(term string) string {
	if man, held := strings.CutPrefix(term, handPrefix); held {
		return man + " in hand"
	}
	return cmp.Or(labels[term], term)
}

var tones = map[string]report.Tone{
	"pawn": report.Teal, "knight": report.Good, "bishop": report.Violet, "rook": report.Warn, "queen": report.Bad,
	"passed234": report.Teal, "passed5": report.Good, "passed6": report.Warn, "passed7": report.Bad,
}

// toneOf gives each piece the same colour in every chart.
func toneOf(term string) report.Tone {
	return cmp.Or(tones[strings.TrimPrefix(term, handPrefix)], report.Accent)
}

// family is the same for terms that share a panel.
func family(term string) string {
	for _, prefix := range []string{"passed", handPrefix} {
		if strings.HasPrefix(term, prefix) {
			return prefix
		}
	}
	return ""
}

// VariantTitle returns the name of a study's variant as people write it.
func VariantTitle(s *pieces.Study) string {
	v, _ := board.ParseVariant(s.Variant)
	return v.Title()
}

// opening returns the sentence that goes before the figure: whose games these are, and what they show.
func (f Figure) opening(s *pieces.Study) string {
	if f.finding == "" {
		return "These are " + whose(s) + "."
	}
	if f.others != "" {
		return "In " + whose(s) + " and " + f.others + ", " + f.finding + "."
	}
	return "In " + whose(s) + ", " + f.finding + "."
}

// Headline says what [Figure.opening] does for the screen: the answer, and then whose games it is from.
func (f Figure) Headline(s *pieces.Study) (answer, basis string) {
	switch {
	case f.finding == "":
		return f.opening(s), ""
	case f.others != "":
		return report.Sentence(f.finding), "From " + whose(s) + " and " + f.others + "."
	}
	return report.Sentence(f.finding), "From " + whose(s) + "."
}

// Printed returns the table with the finding as its first note, if that says more than the table does.
func (f Figure) Printed() report.Table {
	if f.answers {
		f.Table.Notes = append([]string{report.Sentence(f.finding)}, f.Table.Notes...)
	}
	return f.Table
}

// whose says whose games a study has. Where a few players have many of them, it names those.
func whose(s *pieces.Study) string {
	games, players := report.Counted(s.GamesUsed, "game"), s.Players
	var names []string
	for _, player := range players.Prominent[:min(len(players.Prominent), 2)] {
		percent := (200*player.Games + s.GamesUsed) / (2 * s.GamesUsed)
		if player.Games < s.GamesUsed {
			percent = min(percent, 99)
		}
		names = append(names, fmt.Sprintf("%d%% with %.30s", percent, player.Name))
	}
	named := ""
	if names != nil {
		named = " (" + strings.Join(names, ", ") + ")"
	}
	switch {
	case players.Count == 0:
		return games + " of unnamed players"
	case names != nil && 2*players.Prominent[0].Games > s.GamesUsed && players.Count > 3:
		return games + " that are mostly one player's" + named
	case !players.Clustered:
		return games + " of only " + report.Counted(players.Count, "player") + named
	}
	return games + " of " + report.Counted(players.Count, "player") + named
}

// playersNote says what the players mean for the errors.
func playersNote(s *pieces.Study) string {
	switch players := s.Players; {
	case players.Count == 0:
		return "Players: none is named, so the errors treat the games as independent."
	case !players.Clustered:
		return fmt.Sprintf("Players: %d. Clustering needs %d who are each in a tenth of the games at most.", players.Count, logit.MinClusters)
	case len(players.Prominent) > 0:
		return fmt.Sprintf("Players: %s. The values and their errors hold for games with these regulars, not for players at large.", report.Count(players.Count))
	}
	return fmt.Sprintf("Players: %s.", report.Count(s.Players.Count))
}

// methodNotes says what kind of errors some fits have, and what they have been corrected for.
func methodNotes(fits ...*pieces.Fit) (notes []string) {
	isClustered := func(fit *pieces.Fit) bool { return fit.Terms[0].Clustered != nil }
	switch plain := slices.DeleteFunc(slices.Clone(fits), isClustered); len(plain) {
	case 0:
		notes = []string{"Errors are clustered by player."}
	case len(fits):
		notes = []string{"Too few players to cluster on: errors treat games as independent."}
	default:
		notes = []string{fmt.Sprintf("Errors are clustered by player, but for %s with too few players.", report.Counted(len(plain), "fit"))}
	}
	if len(fits) > 0 && fits[0].Simex != nil {
		notes = append(notes, fmt.Sprintf("Corrected by SIMEX for an assumed error of %g in each rating.", fits[0].Simex.RatingNoise))
	}
	return notes
}

// worth says what the men of a linear fit are worth: in pawns, if it has a clear one.
func worth(fit *pieces.Fit) string {
	style := Style{Pawns: hasPawns(fit)}
	var parts []string
	for _, name := range []string{"pawn", "knight", "bishop", "rook", "queen", "king"} {
		switch v := style.term(fit.Term(name)); {
		case v == nil || style.Pawns && name == "pawn":
		case parts == nil:
			parts = append(parts, fmt.Sprintf("a %s is worth %s %s", name, style.round(v), style.unit()))
		default:
			parts = append(parts, fmt.Sprintf("a %s %s", name, style.round(v)))
		}
	}
	if parts == nil {
		return fmt.Sprintf("a passed pawn on the seventh rank is worth %s Elo", style.round(&fit.Term("passed7").Value))
	}
	return strings.Join(parts[:len(parts)-1], ", ") + " and " + parts[len(parts)-1]
}

// round gives a value as a sentence would.
func (s Style) round(v *pieces.Value) string {
	return report.Float(v.Estimate, s.decimals()-1).String()
}

// change says what a term is worth in two places.
func (s Style) change(term string, from, to pieces.Answer, here, there string) string {
	s.Pawns = s.Pawns && from.Pawns != nil && to.Pawns != nil
	if term == "passed7" {
		term = "passed pawn on the seventh rank"
	}
	first := fmt.Sprintf("a %s is worth %s %s %s", term, s.round(s.pick(from.Value, from.Pawns)), s.unit(), here)
	if from.Estimate == to.Estimate {
		return first
	}
	return fmt.Sprintf("%s and %s %s", first, s.round(s.pick(to.Value, to.Pawns)), there)
}

// changeOfFits says what the greatest of two linear fits' terms is worth in each.
func (s Style) changeOfFits(from, to *pieces.Fit, here, there string) string {
	a := cmp.Or(from.Term("queen"), from.Term("passed7"))
	b := to.Term(a.Name)
	return s.change(a.Name, pieces.Answer{Value: a.Value, Pawns: a.Pawns}, pieces.Answer{Value: b.Value, Pawns: b.Pawns}, here, there)
}
