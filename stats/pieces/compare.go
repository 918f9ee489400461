package pieces

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"chesslab/engine/board"
)

// A Selection is the games that a study is of.
type Selection struct {
	Variant board.Variant
	Filter  Filter
}

// Change returns the selection with some things changed: "variant=atomic", "time-control=bullet,blitz",
// or "rating=1800-2199", in which either end may be left out and "2200+" will do.
func (s Selection) Change(changes ...string) (_ Selection, err error) {
	for _, change := range changes {
		if s, err = s.change(change); err != nil {
			break
		}
	}
	return s, err
}

func (s Selection) change(change string) (Selection, error) {
	what, value, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(change, " ", "")), "=")
	switch what {
	case "variant":
		var known bool
		if s.Variant, known = board.ParseVariant(value); !known {
			return s, fmt.Errorf("unknown variant %q: choose from %s", value, strings.Join(board.VariantNames(), ", "))
		}
	case "time-control":
		s.Filter.Speeds = nil
		for speed := range strings.SplitSeq(value, ",") {
			s.Filter.Speeds = append(s.Filter.Speeds, Speed(speed))
		}
	case "rating":
		low, high, _ := strings.Cut(strings.TrimSuffix(value, "+"), "-")
		var lowErr, highErr error
		s.Filter.MinElo, lowErr = strconv.Atoi(cmp.Or(low, "0"))
		s.Filter.MaxElo, highErr = strconv.Atoi(cmp.Or(high, "0"))
		if lowErr != nil || highErr != nil || value == "" {
			return s, fmt.Errorf("write a band of ratings as 1800-2199 or 2200+, not %q", value)
		}
	default:
		return s, fmt.Errorf("%q is none of variant=NAME, rating=LOW-HIGH and time-control=LIST", change)
	}
	return s, s.Filter.Validate()
}

// A Difference is by how much a term of a second study exceeds that of a first.
type Difference struct {
	Model    Model    `json:"model"`
	Snapshot Snapshot `json:"snapshot"`
	Name     string   `json:"name"`
	Answer
}

// Disjoint reports whether no game can be in both studies.
func Disjoint(a, b *Study) bool {
	f, g := a.Filter, b.Filter
	sharesSpeed := len(f.Speeds) == 0 || len(g.Speeds) == 0 || slices.ContainsFunc(f.Speeds, func(s Speed) bool { return slices.Contains(g.Speeds, s) })
	return a.Variant != b.Variant || !sharesSpeed || f.highest() < g.MinElo || g.highest() < f.MinElo
}

// Differences compares the fits of Material, Passed and Both that two studies have in common. Their errors are
// taken to be independent, so there are no differences unless the studies are [Disjoint].
func Differences(first, second *Study) []Difference {
	differences := []Difference{}
	for _, fit := range first.Fits {
		other, err := second.Fit(fit.Model, fit.Snapshot)
		if err != nil || !fit.Model.IsLinear() || !Disjoint(first, second) {
			continue
		}
		for _, a := range fit.Terms {
			if b := other.Term(a.Name); b != nil {
				differences = append(differences, Difference{fit.Model, fit.Snapshot, a.Name, Answer{*less(&b.Value, &a.Value), less(b.Pawns, a.Pawns)}})
			}
		}
	}
	return differences
}

func less(b, a *Value) *Value {
	if a == nil || b == nil {
		return nil
	}
	v := &Value{Estimate: b.Estimate - a.Estimate, StdError: math.Hypot(a.StdError, b.StdError)}
	if a.Clustered != nil || b.Clustered != nil {
		v.Clustered = new(math.Hypot(a.Best().StdError, b.Best().StdError))
	}
	return v
}
