package simulate

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// inParallel calls do for 0 to n-1, until one call fails or ctx ends.
func inParallel(ctx context.Context, n, threads int, do func(i int) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(workers(threads))
	for i := 0; i < n && running.Err() == nil; i++ {
		group.Go(func() error { return do(i) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

func workers(threads int) int {
	if threads > 0 {
		return threads
	}
	return runtime.GOMAXPROCS(0)
}
