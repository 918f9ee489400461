package kernel_test

import (
	"flag"
	"reflect"
	"runtime"
	"testing"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/kernel"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/schedule"
)

var long = flag.Bool("long", false, "also solve five-man endings")

func TestLongestMates(t *testing.T) {
	runner := newRunner(t, runtime.GOMAXPROCS(0))
	for _, ending := range []struct {
		name  string
		roots []string
		plies kernel.Plies
	}{
		{"KQvK", []string{"7k/8/8/8/8/8/8/KQ6 w"}, 19},
		{"KRvK", []string{"7k/8/8/8/8/8/8/KR6 w"}, 31},
		{"KPvK", []string{"7k/8/8/8/8/8/P7/K7 w", "7k/8/8/8/8/8/1P6/K7 w", "7k/8/8/8/8/8/2P5/K7 w", "7k/8/8/8/8/8/3P4/K7 w"}, 55},
		{"KBNvK", []string{"7k/8/8/8/8/8/8/KBN5 w"}, 65},
		{"KQvKR", []string{"6rk/8/8/8/8/8/8/KQ6 w"}, 69},
		{"KRBvKR", []string{"6rk/8/8/8/8/8/8/KRB5 w"}, 129},
	} {
		t.Run(ending.name, func(t *testing.T) {
			if len(ending.name) > len("KQvKR") && !*long {
				t.Skip("a long solve: run with -long")
			}
			var longest kernel.Plies
			for _, root := range ending.roots {
				tables := tablesOf(t, runner, root)
				for i, node := range tables.Nodes {
					if node.Slice.Material().String() == ending.name {
						longest = max(longest, deepest(tables.get(plan.Index(i), schedule.ToMate)))
					}
				}
			}
			if longest != ending.plies {
				t.Errorf("the longest mate takes %d plies, want %d", longest, ending.plies)
			}
		})
	}
}

func deepest(table *kernel.Table) kernel.Plies {
	for _, plies := range table.DeepestFirst(board.White) {
		return plies
	}
	return 0
}

// A slice of three pieces is large enough to be shared among the threads.
func TestTablesDoNotDependOnThreads(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow with -short")
	}
	var solved [2]*kernel.Table
	for i, threads := range []int{1, 3} {
		tables := tablesOf(t, newRunner(t, threads), "6nk/8/8/8/8/8/8/KNN5 w")
		solved[i] = tables.get(tables.Root(), schedule.Results)
	}
	if !reflect.DeepEqual(solved[0], solved[1]) {
		t.Error("one thread and three give different tables")
	}
}
