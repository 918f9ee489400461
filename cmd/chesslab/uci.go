package main

import (
	"github.com/spf13/cobra"

	"chesslab/engine/uci"
)

func newUCICommand(a *app) *cobra.Command {
	var solver solverFlags
	cmd := &cobra.Command{
		Use:   "uci",
		Short: "Be an endgame engine for a chess GUI",
		Long: `Speaks the Universal Chess Interface on standard input and output. Add it to a
GUI as an engine, with "uci" as its argument. Moves come from the endgame solver.
Out of its scope a small search answers, and an info string says so.`,
		Example: `  printf 'position fen 8/8/1KP5/3r4/8/8/8/k7 w - - 0 1\ngo movetime 5000\n' | chesslab uci`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := solver.config(a)
			if err != nil {
				return err
			}
			return uci.Engine{Version: version(), Config: config}.Serve(cmd.Context(), a.stdin, a.stdout)
		},
	}
	solver.register(cmd)
	return cmd
}
