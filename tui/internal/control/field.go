// Package control holds the parts that the tabs share: the table, and the fields
// that declare an option once for the mouse, the keys and a dialog.
package control

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"chesslab/tui/internal/action"
	"chesslab/tui/internal/frame"
)

// Field is an option, declared once: it is a control that the mouse can click,
// a line of a [Dialog], and a key. Fields are made afresh for each frame, so they show what holds.
type Field struct {
	Label, Value string
	Note         string // follows the control in a dialog
	Edit         func() // if set, opens a prompt or a menu for the value

	options      []string
	current      int
	pick         func(int)
	step         func(int)
	tick, button bool
	key          action.Key
	off          bool
}

// OneOf shows all of some items, by their names, and marks the current one.
func OneOf[T comparable](label string, items []T, current T, name func(T) string, set func(T)) Field {
	f := Field{Label: label, Value: name(current), current: max(slices.Index(items, current), 0), pick: func(i int) { set(items[i]) }}
	for _, item := range items {
		f.options = append(f.options, name(item))
	}
	f.step = func(step int) { f.pick((f.current + step + len(items)) % len(items)) }
	return f
}

// Named is like [OneOf] for items that are their own names.
func Named[T ~string](label string, items []T, current T, set func(T)) Field {
	return OneOf(label, items, current, func(item T) string { return string(item) }, set)
}

// Either is like [OneOf] for two names, of which the second stands for true.
func Either(label, no, yes string, current bool, set func(bool)) Field {
	return Named(label, []string{no, yes}, map[bool]string{false: no, true: yes}[current], func(name string) { set(name == yes) })
}

// InMenu returns a choice that shows only its current item, and on a click offers them all.
func (f Field) InMenu(env *frame.Env) Field {
	f.Edit = func() { env.Choose(f.Label, f.current, frame.Choices(f.options, f.pick)...) }
	return f
}

// AsDial returns a choice that shows only its current item, between two arrows.
func (f Field) AsDial() Field {
	f.options = nil
	return f
}

// Tick is a box that is ticked or not.
func Tick(label string, on bool, set func(bool)) Field {
	f := Either(label, "off", "on", on, set)
	f.tick = true
	return f
}

// Dial is a value between two arrows, which a click or the wheel turns.
func Dial(label, value string, step func(int)) Field {
	return Field{Label: label, Value: value, step: step}
}

// Button is an action to click.
func Button(label string, do func()) Field { return Field{Value: label, Edit: do, button: true} }

type number interface{ ~int | ~uint64 | ~float64 }

// Number is a value to type. If unset is not empty, it is the word for 0.
func Number[N number](env *frame.Env, label, hint string, current N, unset string, set func(N) error) Field {
	value := fmt.Sprint(current)
	if current == 0 {
		value = cmp.Or(unset, value)
	} else if unset != "" {
		hint += " Type 0 for: " + unset + "."
	}
	return Field{Label: label, Value: value, Edit: func() { AskNumber(env, label, hint+" Now: "+value+".", set) }}
}

// AskNumber opens a prompt for a finite number.
func AskNumber[N number](env *frame.Env, title, hint string, set func(N) error) {
	format, kind := "%g\n", "number"
	if N(1)/2 == 0 {
		format, kind = "%d\n", "whole number"
	}
	env.Ask(frame.Prompt{Title: title, Hint: hint, Submit: func(text string) error {
		var n N
		if _, err := fmt.Sscanf(text, format, &n); err != nil || math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
			return errors.New("type a " + kind)
		}
		return set(n)
	}})
}

// Noted returns the field with a note.
func (f Field) Noted(note string) Field {
	f.Note = note
	return f
}

// When returns the field hidden, and its key switched off, unless the condition holds.
func (f Field) When(condition bool) Field {
	f.off = f.off || !condition
	return f
}

// On returns the field with keys that do what enter does in a dialog.
func (f Field) On(keys, help, doc string) Field {
	f.key = action.New(keys, help, f.change).Doc(doc)
	return f
}

// Stepped returns the field with keys that step through its values. Way is [action.Cycle] or [action.Pair].
func (f Field) Stepped(way func(first, second, help string, do func(int)) action.Key, first, second, help, doc string) Field {
	f.key = way(first, second, help, f.step).Doc(doc)
	return f
}

func (f Field) change() {
	if f.Edit != nil {
		f.Edit()
	} else {
		f.step(1)
	}
}

// Keys lists the keys of some fields.
func Keys(fields ...Field) (keys []action.Key) {
	for _, f := range fields {
		if f.key.Enabled() {
			keys = append(keys, f.key.When(!f.off))
		}
	}
	return keys
}
