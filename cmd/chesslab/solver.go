package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"chesslab/engine/endgame"
	"chesslab/engine/study"
	"chesslab/tui"
)

// endgameDefaults gives the Endgames tab its usual folders, whichever command opens the app.
// Where the system has none, tables are not kept and positions cannot be saved.
func (a *app) endgameDefaults(o *tui.EndgameOptions) {
	if dir, err := endgame.DefaultCacheDir(); err == nil && !a.keepsNoTables {
		o.Solver.CacheDir = cmp.Or(o.Solver.CacheDir, dir)
	}
	if shelf, err := study.DefaultShelf(); err == nil {
		o.Shelf = cmp.Or(o.Shelf, shelf)
	}
}

// solverFlags are the flags of every command that opens the solver.
type solverFlags struct {
	memory, cacheLimit, cacheDir string
	noCache                      bool
}

func (f *solverFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.memory, "memory", "4GiB", "keep to this `SIZE` of memory, by spilling tables to disk")
	flags.StringVar(&f.cacheLimit, "cache-limit", "16GiB", "keep the cache to this `SIZE`")
	flags.BoolVar(&f.noCache, "no-cache", false, "neither use nor keep tables from other runs")
	cacheDirFlag(cmd, &f.cacheDir)
	cmd.MarkFlagsMutuallyExclusive("no-cache", "cache-dir")
}

func cacheDirFlag(cmd *cobra.Command, dir *string) {
	cmd.PersistentFlags().StringVar(dir, "cache-dir", "", "keep tables in `DIR` (default: in your cache folder)")
	_ = cmd.MarkPersistentFlagDirname("cache-dir") // fails only if the flag is missing
}

func (f *solverFlags) config(a *app) (config endgame.Config, err error) {
	config = endgame.Config{Threads: a.threads, CacheDir: f.cacheDir}
	if config.Memory, err = endgame.ParseBytes(f.memory); err != nil {
		return config, usagef("--memory: %w", err)
	}
	if config.CacheLimit, err = endgame.ParseBytes(f.cacheLimit); err != nil {
		return config, usagef("--cache-limit: %w", err)
	}
	if f.cacheDir == "" && !f.noCache {
		if config.CacheDir, err = endgame.DefaultCacheDir(); err != nil {
			config.CacheDir = ""
			a.warnf("tables will not be kept: %v", err)
		}
	}
	return config, nil
}
