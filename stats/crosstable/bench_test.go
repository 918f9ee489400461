package crosstable

import (
	"fmt"
	"testing"
)

// BenchmarkWorldRapid goes from the file to joint ratings with intervals.
func BenchmarkWorldRapid(b *testing.B) {
	for b.Loop() {
		withJoint(b, openReference(b, "pgn/womens-world-rapid-2024.pgn").Sections[0], Options{})
	}
}

func BenchmarkJoint(b *testing.B) {
	for _, players := range []int{200, 2000, 20000} {
		s := invent(1, players, 1600, 300, 100).swiss(11, 0.02).Section
		b.Run(fmt.Sprint(players), func(b *testing.B) {
			a := analyse(b, s, Options{})
			for b.Loop() {
				if _, err := a.WithJoint(b.Context(), nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkLuck simulates 2,000 players by 11 rounds 20,000 times.
func BenchmarkLuck(b *testing.B) {
	a, err := analyse(b, invent(1, 2000, 1600, 300, 100).swiss(11, 0.02).Section, Options{}).WithJoint(b.Context(), nil)
	for err == nil && b.Loop() {
		_, err = a.WithLuck(b.Context(), nil)
	}
	if err != nil {
		b.Fatal(err)
	}
}
