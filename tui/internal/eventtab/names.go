package eventtab

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"chesslab/engine/files"
	"chesslab/stats/crosstable"
	"chesslab/tui/internal/frame"
	"chesslab/tui/report"
)

// A verdict is what the user once said of two names.
type verdict struct {
	First  string `json:"first"`
	Second string `json:"second"`
	Same   bool   `json:"same"`
}

func (v verdict) pair() crosstable.Pair { return crosstable.Pair{First: v.First, Second: v.Second} }

// storedVerdicts is the file of [Options.Names].
type storedVerdicts struct {
	Version int       `json:"version"`
	Pairs   []verdict `json:"pairs"`
}

const verdictsVersion, largestVerdicts = 1, 4 << 20

func parseVerdicts(text string) (stored storedVerdicts, err error) {
	if text == "" {
		return stored, nil
	}
	if err = json.Unmarshal([]byte(text), &stored); err == nil && stored.Version != verdictsVersion {
		err = fmt.Errorf("it has format %d, and this chesslab reads %d", stored.Version, verdictsVersion)
	}
	return stored, err
}

// earlierVerdicts returns those that settle a present doubt. They are offered and never
// just applied, since the same two names may be other people, and a command knows nothing of them.
func (t *Tab) earlierVerdicts() ([]verdict, error) {
	if t.names == "" {
		return nil, nil
	}
	text, err := files.ReadStored(t.names, largestVerdicts)
	if err != nil {
		return nil, err
	}
	stored, err := parseVerdicts(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.names, err)
	}
	return slices.DeleteFunc(stored.Pairs, func(v verdict) bool {
		return !slices.ContainsFunc(t.tournament.Choices.Doubts, func(d crosstable.Doubt) bool { return d.Pair == v.pair() })
	}), nil
}

// keepVerdict adds a verdict to the file, in place of an earlier one on the same names.
func keepVerdict(path string, v verdict) error {
	return files.UpdateText(path, func(old string) (string, error) {
		stored, err := parseVerdicts(old)
		if err != nil {
			return "", err
		}
		others := slices.DeleteFunc(stored.Pairs, func(other verdict) bool { return other.pair() == v.pair() })
		data, err := json.MarshalIndent(storedVerdicts{verdictsVersion, append(others, v)}, "", "  ")
		return string(data), err
	})
}

func (t *Tab) applyVerdicts(verdicts ...verdict) {
	t.reread(func(r *crosstable.Reading) {
		for _, v := range verdicts {
			if v.Same {
				r.Merge = append(slices.Clip(r.Merge), v.pair())
			} else {
				r.Apart = append(slices.Clip(r.Apart), v.pair())
			}
		}
	})
}

// chooseDoubt lists the names that may be one person, or asks for two.
func (t *Tab) chooseDoubt() {
	earlier, err := t.earlierVerdicts()
	t.env.Fail(err)
	var choices []frame.Choice
	if len(earlier) > 0 {
		choices = append(choices, frame.Choice{Name: "As you settled them before", Detail: report.Counted(len(earlier), "pair"), Do: func() { t.applyVerdicts(earlier...) }})
	}
	for _, doubt := range t.tournament.Choices.Doubts {
		choice := frame.Choice{Name: doubt.First + " and " + doubt.Second, Detail: doubt.Reason, Do: func() { t.settle(doubt) }}
		if at := slices.IndexFunc(earlier, func(v verdict) bool { return v.pair() == doubt.Pair }); at >= 0 {
			choice.Detail = "before: " + map[bool]string{true: "one person", false: "two people"}[earlier[at].Same]
		}
		choices = append(choices, choice)
	}
	t.env.Choose("Who is who?", 0, append(choices, frame.Choice{Name: "Merge two names that you type", Do: t.askMerge})...)
}

func (t *Tab) askMerge() {
	t.env.Ask(frame.Prompt{Title: "Merge", Hint: "Two names with = between them. The second is kept.", Submit: func(text string) error {
		pair, err := crosstable.ParsePair(text)
		if err != nil {
			return errors.New("type two names with = between them")
		}
		t.applyVerdicts(verdict{pair.First, pair.Second, true})
		return nil
	}})
}

func (t *Tab) settle(doubt crosstable.Doubt) {
	choice := func(name, flag string, same bool) frame.Choice {
		return frame.Choice{Name: name, Do: func() {
			v, path := verdict{doubt.First, doubt.Second, same}, t.names
			t.applyVerdicts(v)
			t.env.Notify("Settled. On the command line: %s %q", flag, doubt.First+"="+doubt.Second)
			if path != "" {
				frame.Load(t.env, "saving", func(context.Context, *frame.Feed) (struct{}, error) { return struct{}{}, keepVerdict(path, v) }, func(struct{}) {})
			}
		}}
	}
	t.env.Choose(doubt.First+" and "+doubt.Second, 0, choice("One person", "--merge", true), choice("Two people", "--apart", false))
}
