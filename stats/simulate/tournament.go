package simulate

import (
	"fmt"
	"slices"

	"chesslab/stats/crosstable"
	"chesslab/stats/elo"
)

// FromPlayers returns the record of one or more people, each given by their seats: one, or in a
// season one for each event. Byes and forfeits are not games. Games within the group are left
// out, since they give it one point whatever its strength. If no opponent is rated, each counts
// as 0, so that a rating is a difference from them.
func FromPlayers(people ...[]crosstable.Seat) Record {
	inGroup := make(map[crosstable.Seat]bool)
	people = slices.DeleteFunc(slices.Clone(people), func(seats []crosstable.Seat) bool {
		repeated := inGroup[seats[0]]
		for _, seat := range seats {
			inGroup[seat] = true
		}
		return repeated
	})
	record := gather(people, inGroup, false)
	if len(record.Opponents()) == 0 {
		record = gather(people, inGroup, true)
	}
	return record
}

func gather(people [][]crosstable.Seat, inGroup map[crosstable.Seat]bool, relative bool) Record {
	var record Record
	var ratings []elo.Rating
	var unplayed, unrated, within int
	met := map[string]bool{}
	for _, seats := range people {
		first := &seats[0].Section.Players[seats[0].Player]
		entrant := Entrant{Name: first.Label()}
		for _, seat := range seats {
			players := seat.Section.Players
			for _, game := range players[seat.Player].Games {
				switch {
				case game.Kind != crosstable.Played || game.Unrated:
					unplayed++
				case inGroup[crosstable.Seat{Section: seat.Section, Player: game.Opponent}]:
					within++
				case !players[game.Opponent].Rated() && !relative:
					unrated++
				default:
					met[players[game.Opponent].Label()] = true
					entrant.Opponents = append(entrant.Opponents, players[game.Opponent].Rating)
					record.Score += game.Score
					record.Draws += fewestDraws(game.Score)
				}
			}
		}
		record.Entrants = append(record.Entrants, entrant)
		if len(entrant.Opponents) > 0 {
			ratings = append(ratings, first.Rating)
		}
	}
	record.Name = groupName(record.Entrants)
	if relative {
		record.noteRelative(met)
	} else if len(ratings) > 0 && !slices.Contains(ratings, 0) {
		record.Rating = elo.Mean(ratings)
	}
	if unplayed > 0 {
		record.Notes = append(record.Notes, fmt.Sprintf("Left out: %s without a game played, such as a bye or forfeit.", counted(unplayed, "round")))
	}
	record.noteLeftOut(unrated, "against unrated opponents")
	record.noteLeftOut(within/2, "within the group")
	return record
}

func (r *Record) noteRelative(opponents map[string]bool) {
	from := fmt.Sprintf("the %d opponents, who are taken to be equal and count", len(opponents))
	if len(opponents) == 1 {
		for name := range opponents {
			from = name + ", who counts"
		}
	}
	if len(opponents) > 0 {
		r.Notes = append(r.Notes, "No opponent is rated, so each rating here is a difference from "+from+" as 0.")
	}
}

func (f *File) tournamentRecord(queries []string) (Record, error) {
	if len(queries) == 0 {
		return Record{}, ErrNoPlayer
	}
	var people [][]crosstable.Seat
	for _, query := range queries {
		seats, err := f.tournament.FindPlayer(query)
		if err != nil {
			return Record{}, err
		}
		people = append(people, seats)
	}
	record := FromPlayers(people...)
	if problems := f.tournament.Problems; len(problems) > 0 {
		record.Notes = append(record.Notes, fmt.Sprintf("The file has %s; the first: %s", counted(len(problems), "problem"), problems[0]))
	}
	return record, nil
}
