// Package keys ties keys to what they do and to the words that describe them.
// The footer, the help page and the dispatch all read the same list, so a key
// is listed exactly when it works.
package keys

import (
	"slices"
	"strings"
)

// Key is one action and the keys that start it.
type Key struct {
	Label string // the keys as people read them
	Help  string // a word or two, in lower case
	Quiet bool   // listed on the help page but not in the footer
	names []string
	do    func(pressed string)
}

var arrows = strings.NewReplacer("up", "↑", "down", "↓", "left", "←", "right", "→")

// New returns an action. Names are Bubble Tea's, apart by spaces ("right l space",
// "ctrl+s", "shift+tab"), and the first is the label.
func New(names, help string, do func()) Key {
	return Any(label(names), names, help, func(string) { do() })
}

// Any returns an action that is told which of its keys was pressed.
func Any(label, names, help string, do func(pressed string)) Key {
	return Key{Label: label, Help: help, names: strings.Fields(names), do: do}
}

// Pair returns an action with two directions: do gets -1 for less and 1 for more.
func Pair(less, more, help string, do func(step int)) Key {
	return Any(label(less)+"/"+label(more), less+" "+more, help, func(pressed string) {
		if slices.Contains(strings.Fields(less), pressed) {
			do(-1)
		} else {
			do(1)
		}
	})
}

func label(names string) string {
	first, _, _ := strings.Cut(names, " ")
	if strings.HasPrefix(first, "pg") {
		return first
	}
	return arrows.Replace(first)
}

// Cycle returns an action that steps forward on its first key and back on the other.
func Cycle(forward, back, help string, do func(step int)) Key {
	key := Pair(back, forward, help, do)
	key.Label = label(forward)
	return key
}

// Quietly returns the key left out of the footer.
func (k Key) Quietly() Key {
	k.Quiet = true
	return k
}

// Names returns the names of the keys.
func (k Key) Names() []string { return k.names }

// Press runs the first action that has the named key, and reports whether there was one.
func Press(list []Key, name string) bool {
	for _, k := range list {
		if slices.Contains(k.names, name) {
			k.do(name)
			return true
		}
	}
	return false
}

// Reachable drops the actions whose first key is taken by an earlier one.
func Reachable(list []Key) []Key {
	var reachable []Key
	taken := make(map[string]bool)
	for _, k := range list {
		if !taken[k.names[0]] {
			reachable = append(reachable, k)
		}
		for _, name := range k.names {
			taken[name] = true
		}
	}
	return reachable
}

// Vertical is up and down, or k and j.
func Vertical(help string, do func(step int)) Key { return Pair("up k", "down j", help, do) }

// Horizontal is left and right, or h and l.
func Horizontal(help string, do func(step int)) Key { return Pair("left h", "right l", help, do) }

// Enter opens what is selected.
func Enter(help string, do func()) Key { return New("enter", help, do) }

// Back backs out or cancels.
func Back(help string, do func()) Key { return New("esc", help, do) }

// Open opens a file.
func Open(do func()) Key { return New("o", "open", do) }

// Export saves what is showing.
func Export(do func()) Key { return New("e", "export", do) }

// Copy copies what is showing.
func Copy(do func()) Key { return New("y", "copy", do) }
