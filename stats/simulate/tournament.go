package simulate

import (
	"fmt"
	"slices"

	"chesslab/stats/crosstable"
	"chesslab/stats/elo"
	"chesslab/stats/report"
)

// A seat is one player of a tournament.
type seat struct {
	section *crosstable.Section
	index   int
}

// FromPlayers returns the record of one or more players of a section, given by
// their indices in its Players. Byes and forfeits are not games. Games within
// the group are left out, since they give it one point whatever its strength.
func FromPlayers(section *crosstable.Section, player int, more ...int) Record {
	seats := []seat{{section, player}}
	for _, index := range more {
		seats = append(seats, seat{section, index})
	}
	return recordOf(seats)
}

func recordOf(seats []seat) Record {
	inGroup := make(map[seat]bool)
	seats = slices.DeleteFunc(seats, func(s seat) bool {
		repeated := inGroup[s]
		inGroup[s] = true
		return repeated
	})
	var record Record
	var ratings []elo.Rating
	var unplayed, unrated, within int
	for _, s := range seats {
		player := &s.section.Players[s.index]
		entrant := Entrant{Name: player.Label()}
		for _, game := range player.Games {
			switch {
			case game.Kind != crosstable.Played || game.Unrated:
				unplayed++
			case inGroup[seat{s.section, game.Opponent}]:
				within++
			case !s.section.Players[game.Opponent].Rated():
				unrated++
			default:
				entrant.Opponents = append(entrant.Opponents, s.section.Players[game.Opponent].Rating)
				record.Score += game.Score
				record.Draws += fewestDraws(game.Score)
			}
		}
		record.Entrants = append(record.Entrants, entrant)
		if len(entrant.Opponents) > 0 {
			ratings = append(ratings, player.Rating)
		}
	}
	record.Name = groupName(record.Entrants)
	if len(ratings) > 0 && !slices.Contains(ratings, 0) {
		record.Rating = elo.Mean(ratings)
	}
	if unplayed > 0 {
		record.Notes = append(record.Notes, fmt.Sprintf("Left out: %s without a game played, such as a bye or forfeit.", report.Counted(unplayed, "round")))
	}
	record.noteLeftOut(unrated, "against unrated opponents")
	record.noteLeftOut(within/2, "within the group")
	return record
}

func (f *File) tournamentRecord(queries []string) (Record, error) {
	if len(queries) == 0 {
		return Record{}, ErrNoPlayer
	}
	var seats []seat
	for _, query := range queries {
		section, index, err := f.tournament.FindPlayer(query)
		if err != nil {
			return Record{}, err
		}
		seats = append(seats, seat{section, index})
	}
	record := recordOf(seats)
	if problems := f.tournament.Problems; len(problems) > 0 {
		record.Notes = append(record.Notes, fmt.Sprintf("The file has %s; the first: %s", report.Counted(len(problems), "problem"), problems[0]))
	}
	return record, nil
}
