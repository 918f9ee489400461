// Package action ties keys to what they do and to the words that describe them.
// The dispatch, the footer, the help page, the palette and the manual all read
// the same declaration, so a key is listed exactly when it works.
package action

import (
	"cmp"
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
)

// Key is one action and the keys that start it.
type Key struct {
	key.Binding
	Quiet bool // left out of the footer

	doc  string
	ways []string // the key for each thing that it can do, if they are few
	do   func(pressed string)
}

// New returns an action. Names are Bubble Tea's, separated by spaces ("right l space", "ctrl+s",
// "shift+tab"), and the first is the label. Help is a word or two.
func New(names, help string, do func()) Key {
	k := Any(Label(first(names)), names, help, func(string) { do() })
	k.ways = []string{first(names)}
	return k
}

// Any returns an action that is told which of its keys was pressed.
func Any(label, names, help string, do func(pressed string)) Key {
	return Key{Binding: key.NewBinding(key.WithKeys(strings.Fields(names)...), key.WithHelp(label, help)), do: do}
}

// Pair returns an action with two directions: do gets -1 for less and 1 for more.
func Pair(less, more, help string, do func(step int)) Key {
	k := Any(Label(first(less))+"/"+Label(first(more)), less+" "+more, help, func(pressed string) {
		if slices.Contains(strings.Fields(less), pressed) {
			do(-1)
		} else {
			do(1)
		}
	})
	k.ways = []string{first(less), first(more)}
	return k
}

// Cycle returns an action that steps forward on its first key and back on the other.
func Cycle(forward, back, help string, do func(step int)) Key {
	k := Pair(back, forward, help, do)
	k.SetKeys(strings.Fields(forward + " " + back)...)
	k.SetHelp(Label(first(forward)), help)
	k.ways = k.ways[1:]
	return k
}

func first(names string) string {
	name, _, _ := strings.Cut(names, " ")
	return name
}

var arrows = map[string]string{"up": "↑", "down": "↓", "left": "←", "right": "→"}

// Label returns the name of a key as people read it.
func Label(name string) string {
	at := strings.LastIndex(name, "+") + 1
	return name[:at] + cmp.Or(arrows[name[at:]], name[at:])
}

// Quietly returns the key left out of the footer.
func (k Key) Quietly() Key {
	k.Quiet = true
	return k
}

// When returns the key switched off unless the condition holds. The manual lists it all the same.
func (k Key) When(condition bool) Key {
	k.SetEnabled(k.Enabled() && condition)
	return k
}

// All returns some keys, each switched off unless the condition holds.
func All(condition bool, keys ...Key) (all []Key) {
	for _, k := range keys {
		all = append(all, k.When(condition))
	}
	return all
}

// Doc returns the key with longer words for the help page, the palette and the manual.
func (k Key) Doc(words string) Key {
	k.doc = words
	return k
}

// Meaning says what the key does, in its longest words.
func (k Key) Meaning() string { return cmp.Or(k.doc, k.Help().Desc) }

// Ways returns a key's name for each direction of the action. One made by [Any] has none.
func (k Key) Ways() []string { return k.ways }

// Do runs the action as if the named key was pressed.
func (k Key) Do(name string) { k.do(name) }

// Press runs the first action that has the named key, and reports whether there was one.
func Press(list []Key, name string) bool {
	for _, k := range list {
		if k.Enabled() && slices.Contains(k.Keys(), name) {
			k.do(name)
			return true
		}
	}
	return false
}

// Reachable drops the actions that are switched off, or whose first key is taken by an earlier one.
func Reachable(list []Key) []Key {
	taken := make(map[string]bool)
	return slices.DeleteFunc(slices.Clone(list), func(k Key) bool {
		if !k.Enabled() {
			return true
		}
		hidden := taken[k.Keys()[0]]
		for _, name := range k.Keys() {
			taken[name] = true
		}
		return hidden
	})
}

// Vertical is up and down, or k and j.
func Vertical(help string, do func(step int)) Key { return Pair("up k", "down j", help, do) }

// Horizontal is left and right, or h and l.
func Horizontal(help string, do func(step int)) Key { return Pair("left h", "right l", help, do) }

// Enter opens what is selected.
func Enter(help string, do func()) Key { return New("enter", help, do) }

// Back backs out or cancels.
func Back(help string, do func()) Key { return New("esc", help, do) }

// Export saves what is showing.
func Export(do func()) Key { return New("e", "export", do).Doc("export to a file") }

// Copy copies what is showing.
func Copy(do func()) Key { return New("y", "copy", do).Doc("copy to the clipboard") }
