package match

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const maxEngines = 500

var errNoEngine = errors.New("no engine is called")

// enginesOf lists the engines in the order in which they appear.
func enginesOf(games []*game) ([]string, error) {
	var engines []string
	known := map[string]bool{}
	for _, g := range games {
		for _, name := range [...]string{g.white, g.black} {
			if !known[name] {
				known[name], engines = true, append(engines, name)
			}
		}
		if len(engines) > maxEngines {
			return nil, fmt.Errorf("line %d: more than %d engines, which is the limit", g.line, maxEngines)
		}
	}
	return engines, nil
}

// findEngine takes a whole name, or a part that only one engine's has, in any letter case.
func findEngine(engines []string, name string) (string, error) {
	if slices.Contains(engines, name) {
		return name, nil
	}
	for _, fits := range []func(string, string) bool{strings.EqualFold, strings.Contains} {
		found := slices.DeleteFunc(slices.Clone(engines), func(engine string) bool { return !fits(strings.ToLower(engine), strings.ToLower(name)) })
		if len(found) == 1 {
			return found[0], nil
		} else if len(found) > 1 {
			return "", fmt.Errorf("%q may be any of %s", name, quoted(found))
		}
	}
	return "", fmt.Errorf("%w %q; there are %s", errNoEngine, name, quoted(engines))
}

func quoted(names []string) string {
	const most = 10
	var words []string
	for _, name := range names[:min(len(names), most)] {
		words = append(words, strconv.Quote(name))
	}
	if len(names) > most {
		words = append(words, "and more")
	}
	return strings.Join(words, ", ")
}

// firstNamed returns the engine that came first on the match's command line,
// which has White in the game of a pair that starts first. fastchess writes games
// as they end, so the file's first game decides only if start times do not.
func firstNamed(games []*game) string {
	first := games[0]
	theirs := slices.DeleteFunc(slices.Clone(games), func(g *game) bool { return g.engines() != first.engines() })
	votes := 0
	for i, partner := range findPartners(theirs) {
		if g := theirs[i]; partner != alone && g.started != "" && g.started < theirs[partner].started {
			votes += g.side() * first.side()
		}
	}
	if votes < 0 {
		return first.black
	}
	return first.white
}
