package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"chesslab/engine/plain"
)

// A Ledger gathers games, and then turns them into one row a player.
type Ledger struct {
	event    *Event
	players  []*ledgerPlayer
	byName   map[string][]int // namesakes differ by ID
	groups   []ledgerGroup
	byGroup  map[string]int
	games    int
	openByes tally // byes whose points the file does not give
	noRound  tally
	oddRound bool  // one of those has a round that could not be read
	rerated  tally // players whose rating changes from game to game
}

type ledgerPlayer struct {
	Row     // until Close, an Opponent is an index into Ledger.players, plus one
	group   int
	rerated bool
}

type ledgerGroup struct {
	name   string
	joined int // the earlier group that shares a player with this one, or its own index
}

// tally counts a recurring problem, so that it is reported once.
type tally struct{ count, line int }

func (t *tally) add(line int) {
	t.count++
	t.line = cmp.Or(t.line, line)
}

// NewLedger returns a ledger that fills the event.
func NewLedger(event *Event) *Ledger {
	return &Ledger{event: event, byName: map[string][]int{}, byGroup: map[string]int{}}
}

// identity drops the differences between names that no reader could see.
func identity(name string) string { return norm.NFC.String(Tidy(plain.Line(name))) }

func isBye(name string) bool {
	name = strings.Trim(name, "-()., ")
	return strings.EqualFold(name, "bye") || strings.EqualFold(name, "not paired")
}

func isNameless(name string) bool { return strings.Trim(name, "?- ") == "" }

// Add records a game, or warns that it cannot. It fails only past a limit.
func (l *Ledger) Add(game Game) error {
	if l.games++; l.games > MaxGames {
		return fmt.Errorf("line %d: %w", game.Line, ErrTooManyGames)
	}
	if game.Round == 0 {
		l.noRound.add(game.Line)
		l.oddRound = l.oddRound || game.oddRound
	}
	white, black := game.White, game.Black
	white.Name, black.Name = identity(white.Name), identity(black.Name)
	switch {
	case isNameless(white.Name) || isNameless(black.Name) || isBye(white.Name) && isBye(black.Name):
		l.event.Warnf(game.Line, "a game without both players' names was left out")
	case isBye(black.Name):
		l.addBye(game, white, game.Result.White)
	case isBye(white.Name):
		l.addBye(game, black, game.Result.Black)
	default:
		l.addGame(game, l.find(game, white), l.find(game, black))
	}
	if len(l.players) > MaxPlayers {
		return fmt.Errorf("line %d: %w", game.Line, ErrTooManyPlayers)
	}
	return nil
}

func (l *Ledger) addBye(game Game, side Side, score float64) {
	if game.Result.Kind == Pending {
		l.openByes.add(game.Line)
	}
	player := l.players[l.find(game, side)]
	player.Entries = append(player.Entries, Entry{Round: game.Round, Kind: Bye, Score: score})
}

func (l *Ledger) addGame(game Game, white, black int) {
	if white == black {
		l.event.Warnf(game.Line, "%s has both sides of a game; it was left out", Excerpt(game.White.Name))
		return
	}
	entry := Entry{Round: game.Round, Kind: game.Result.Kind, Colour: White, Opponent: black + 1, Score: game.Result.White}
	if game.NoColours {
		entry.Colour = NoColour
	}
	l.players[white].Entries = append(l.players[white].Entries, entry)
	entry.Colour, entry.Opponent, entry.Score = -entry.Colour, white+1, game.Result.Black
	l.players[black].Entries = append(l.players[black].Entries, entry)
}

// maxNamesakes keeps the search short where an ID column holds something else.
const maxNamesakes = 50

// find returns the index of a side's player. Two sides are one player if their
// names are the same and their IDs do not differ.
func (l *Ledger) find(game Game, side Side) int {
	if strings.Trim(side.ID, "0-? ") == "" {
		side.ID = ""
	}
	group := l.group(game.Group)
	namesakes := l.byName[side.Name]
	at := slices.IndexFunc(namesakes[:min(len(namesakes), maxNamesakes)], func(i int) bool {
		known := l.players[i].ID
		return side.ID == "" || known == "" || known == side.ID
	})
	if at < 0 {
		at, namesakes = len(namesakes), append(namesakes, len(l.players))
		l.byName[side.Name] = namesakes
		l.players = append(l.players, &ledgerPlayer{Row: Row{Line: game.Line, Name: side.Name}, group: group})
	}
	player := l.players[namesakes[at]]
	player.ID, player.Title = cmp.Or(player.ID, side.ID), cmp.Or(player.Title, side.Title)
	player.Before = cmp.Or(player.Before, side.Rating)
	if side.Rating.Value != 0 && side.Rating.Value != player.Before.Value && !player.rerated {
		player.rerated = true
		l.rerated.add(game.Line)
	}
	if a, b := l.root(player.group), l.root(group); a != b {
		l.groups[max(a, b)].joined = min(a, b)
	}
	return namesakes[at]
}

func (l *Ledger) group(name string) int {
	index, known := l.byGroup[name]
	if !known {
		index = len(l.groups)
		l.byGroup[name] = index
		l.groups = append(l.groups, ledgerGroup{name: name, joined: index})
	}
	return index
}

func (l *Ledger) root(group int) int {
	for l.groups[group].joined != group {
		parent := l.groups[group].joined
		l.groups[group].joined, group = l.groups[parent].joined, parent
	}
	return group
}

// Close adds the sections to the event. Groups that share a player are one
// section, and players are numbered by rating.
func (l *Ledger) Close() error {
	members := make([][]*ledgerPlayer, len(l.groups))
	for _, player := range l.players {
		root := l.root(player.group)
		members[root] = append(members[root], player)
	}
	for group, players := range members {
		if len(players) == 0 {
			continue
		}
		if err := l.closeSection(l.groups[group].name, players); err != nil {
			return err
		}
	}
	if sections := l.event.Sections; len(sections) == 1 {
		l.event.Name, sections[0].Name = cmp.Or(l.event.Name, sections[0].Name), ""
	}
	if joined := len(l.groups) - len(l.event.Sections); joined > 0 {
		l.event.Warnf(0, "games under %d event names share players, and were read as %d",
			len(l.groups), len(l.event.Sections))
	}
	if l.oddRound || l.noRound.count > 0 && l.noRound.count < l.games {
		l.event.Warnf(l.noRound.line, "games with no round number (%d in all) leave their section's rounds unknown", l.noRound.count)
	}
	if l.openByes.count > 0 {
		l.event.Warnf(l.openByes.line, "byes with no result count as no points (%d in all)", l.openByes.count)
	}
	if l.rerated.count > 0 {
		l.event.Warnf(l.rerated.line, "a rating changes between games; each player's first was used (%d in all)", l.rerated.count)
	}
	return nil
}

func (l *Ledger) closeSection(name string, players []*ledgerPlayer) error {
	slices.SortStableFunc(players, func(a, b *ledgerPlayer) int {
		return cmp.Or(cmp.Compare(b.Before.Value, a.Before.Value), cmp.Compare(a.Name, b.Name))
	})
	for i, player := range players {
		player.Number = i + 1
		slices.SortStableFunc(player.Entries, func(a, b Entry) int { return a.Round - b.Round })
	}
	section := l.event.NewSection(name)
	section.FromGames, section.Unordered = true, !l.checkRounds(players)
	for _, player := range players {
		for i := range player.Entries {
			entry := &player.Entries[i]
			if entry.Opponent > 0 {
				entry.Opponent = l.players[entry.Opponent-1].Number
			}
			if section.Unordered {
				entry.Round = 0
			}
		}
		if err := l.event.Add(section, player.Row); err != nil {
			return err
		}
	}
	return nil
}

// checkRounds reports whether the round numbers make a schedule. Two games a
// round are usual in some events; where they are the exception, it warns.
func (l *Ledger) checkRounds(players []*ledgerPlayer) bool {
	const mostInOneRound = 4
	type booking struct {
		player *ledgerPlayer
		round  int
	}
	var doubles []booking
	entries := 0
	for _, player := range players {
		entries += len(player.Entries)
		for i, entry := range player.Entries {
			if entry.Round < 1 || entry.Round > MaxRounds ||
				i >= mostInOneRound && player.Entries[i-mostInOneRound].Round == entry.Round {
				return false
			}
			if i > 0 && player.Entries[i-1].Round == entry.Round {
				doubles = append(doubles, booking{player, entry.Round})
			}
		}
	}
	if 4*len(doubles) <= entries {
		for _, double := range doubles {
			l.event.Warnf(double.player.Line, "%s has more than one game in round %d; all were counted",
				Excerpt(double.player.Name), double.round)
		}
	}
	return true
}
