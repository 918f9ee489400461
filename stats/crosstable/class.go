package crosstable

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chesslab/engine/plain"
	"chesslab/stats/crosstable/internal/draft"
)

// Class is a part of the field. By rating it is "U1800", "1600-1799", "2000+" or "unrated"; by age, "U18"
// or "50+"; and otherwise "women", "men", "fed=NOR", "club=NAME" or "category=NAME".
type Class string

// ClassForms lists the ways to write a class.
const ClassForms = "U1800, 1600-1799, 2000+, unrated, U18, 50+, women, men, fed=NOR, club=NAME or category=NAME"

// oldest is the highest number that is an age and no rating.
const oldest = 99

var classRange = regexp.MustCompile(`^(?:(?:u|under|<) ?(\d{1,4})|(\d{1,4}) ?[-–] ?(\d{1,4})|[so+]?(\d{1,4})\+?)$`)

// test returns whether a player, in an event of some year, is in the class. It is nil for no class.
func (c Class) test() func(p *Player, year int) bool {
	text := strings.TrimSpace(plain.Fold(string(c)))
	if field, value, found := strings.Cut(text, "="); found {
		get := map[string]func(*Player) string{
			"fed": func(p *Player) string { return p.Region }, "club": func(p *Player) string { return p.Club },
			"category": func(p *Player) string { return p.Category },
		}[strings.TrimSpace(field)]
		if get == nil {
			return nil
		}
		return func(p *Player, _ int) bool { return plain.Fold(get(p)) == strings.TrimSpace(value) }
	}
	if sex := draft.ParseSex(text); sex != "" {
		return func(p *Player, _ int) bool { return p.Sex == string(sex) }
	}
	if text == "unrated" {
		return func(p *Player, _ int) bool { return !p.Rated() }
	}
	m := classRange.FindStringSubmatch(text)
	if m == nil || m[4] == text {
		return nil
	}
	low, _ := strconv.Atoi(m[2] + m[4])
	high, _ := strconv.Atoi(m[1] + m[3])
	if max(low, high) > oldest {
		if m[1] != "" {
			high--
		}
		return func(p *Player, _ int) bool {
			rating := int(p.Rating.Round())
			return p.Rated() && rating >= low && (rating <= high || high == 0)
		}
	}
	return func(p *Player, year int) bool {
		age := p.classAge(year)
		return age > 0 && age >= low && (age <= high || high == 0)
	}
}

var ageCategory = regexp.MustCompile(`^[USus] ?(\d\d?)$`)

// classAge is the age that FIDE's classes go by: what the player turns in the year, so that U18 is under
// 18 on 1 January. Failing a birth year it is from the age, or a category such as U12 or S50. It is 0 if unknown.
func (p *Player) classAge(year int) int {
	const juniorsUnder = 25
	switch m := ageCategory.FindStringSubmatch(p.Category); {
	case p.Born > 0 && year > 0:
		return max(0, year-p.Born)
	case p.age > 0:
		return p.age + int(oneIf(p.age < juniorsUnder)) // someone of 18 is not under 18
	case m != nil:
		age, _ := strconv.Atoi(m[1])
		return age
	}
	return 0
}

// year returns that of the event's start, or 0.
func (a *Analysis) year() int {
	if a.Options.start.IsZero() {
		return 0
	}
	return a.Options.start.Year()
}

// classTest returns whether a player is in all the classes of the options.
func (o Options) classTest() func(p *Player, year int) bool {
	var tests []func(*Player, int) bool
	for _, class := range o.Classes {
		tests = append(tests, class.test())
	}
	return func(p *Player, year int) bool {
		return !slices.ContainsFunc(tests, func(holds func(*Player, int) bool) bool { return !holds(p, year) })
	}
}

// placeInClass finds who is in the class, and their places there.
func (a *Analysis) placeInClass() {
	inClass := a.Options.classTest()
	var members []int
	for i := range a.Standings {
		if inClass(&a.Section.Players[i], a.year()) {
			members = append(members, i)
		}
	}
	place := 1
	for _, group := range splitBy(members, func(i int) float64 { return -float64(a.Standings[i].Rank) }) {
		for _, player := range group {
			a.Standings[player].ClassRank, a.Standings[player].ClassShared = place, len(group) > 1
		}
		place += len(group)
	}
	a.InClass = len(members)
}

// ClassName names the classes that the tables are limited to, or returns "".
func (o Options) ClassName() string {
	words := make([]string, len(o.Classes))
	for i, class := range o.Classes {
		words[i] = string(class)
	}
	return strings.Join(words, ", ")
}

// ClassResult is how one class did.
type ClassResult struct {
	Class   Class
	Players int
	Winners []int // who share its first place
	Best    int   // the one most over expectation, or NoOpponent
}

// classKey orders the classes.
type classKey struct {
	kind, order int
	class       Class
}

// classesOf returns the usual classes that a player is in.
func classesOf(p *Player, year int) []classKey {
	const band = 200
	keys := []classKey{{0, 0, "unrated"}}
	if from := int(p.Rating.Round()) / band * band; p.Rated() {
		keys[0] = classKey{0, -1 - from, Class(fmt.Sprintf("%d-%d", from, from+band-1))}
	}
	if p.Sex == "f" {
		keys = append(keys, classKey{1, 0, "women"})
	}
	if age := p.classAge(year); age > 0 {
		for _, limit := range []int{8, 10, 12, 14, 16, 18, 20} {
			if age <= limit {
				keys = append(keys, classKey{2, limit, Class(fmt.Sprint("U", limit))})
			}
		}
		for _, limit := range []int{50, 65} {
			if age >= limit {
				keys = append(keys, classKey{2, limit, Class(fmt.Sprint(limit, "+"))})
			}
		}
	}
	for kind, field := range [][2]string{{"category=", p.Category}, {"fed=", p.Region}, {"club=", p.Club}} {
		if field[1] != "" && (kind > 0 || !ageCategory.MatchString(field[1])) {
			keys = append(keys, classKey{3 + kind, 0, Class(field[0] + field[1])})
		}
	}
	return keys
}

// Classes returns the rating bands, and the groups by sex, age, federation and club that the
// file allows. It leaves out one that is the whole field.
func (a *Analysis) Classes() []ClassResult {
	var keys []classKey
	results := map[string]*ClassResult{}
	order := a.ByRank()
	for _, player := range order {
		st := &a.Standings[player]
		for _, key := range classesOf(&a.Section.Players[player], a.year()) {
			name := plain.Fold(string(key.class))
			r := results[name]
			if r == nil {
				r = &ClassResult{Class: key.class, Best: NoOpponent}
				results[name], keys = r, append(keys, key)
			}
			if r.Players++; r.Players == 1 || a.Standings[r.Winners[0]].Rank == st.Rank {
				r.Winners = append(r.Winners, player)
			}
			if !math.IsNaN(st.VsExpected) && (r.Best == NoOpponent || st.VsExpected > a.Standings[r.Best].VsExpected) {
				r.Best = player
			}
		}
	}
	slices.SortFunc(keys, func(x, y classKey) int { return cmp.Or(x.kind-y.kind, x.order-y.order, cmp.Compare(x.class, y.class)) })
	var classes []ClassResult
	for _, key := range keys {
		if r := results[plain.Fold(string(key.class))]; r.Players < len(order) {
			classes = append(classes, *r)
		}
	}
	return classes
}
