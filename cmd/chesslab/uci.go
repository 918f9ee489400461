package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"chesslab/engine/uci"
)

type uciCommand struct {
	*app
	sources sourceFlags
	solver  solverFlags
}

func newUCICommand(a *app) *cobra.Command {
	u := &uciCommand{app: a}
	cmd := &cobra.Command{
		Use:   "uci",
		Short: "Be an engine for a chess GUI",
		Long: `Speaks the Universal Chess Interface on standard input and output, as chesslab
does by itself when a GUI starts it on pipes. Moves come from the solver and your
Syzygy files. Elsewhere the built-in search answers, and an info string says so.`,
		Example: `  printf 'position fen 8/8/1KP5/3r4/8/8/8/k7 w - - 0 1\ngo movetime 5000\n' | chesslab uci`,
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return u.serve(cmd.Context(), a.stdin) },
	}
	u.sources.register(cmd, false)
	u.solver.register(cmd)
	return cmd
}

func (u *uciCommand) serve(ctx context.Context, in io.Reader) error {
	solver, err := u.solver.config(u.app)
	if err != nil {
		return err
	}
	choice, err := u.sources.choose()
	if err != nil {
		return err
	}
	choice.engine = ""
	return uci.Server{Version: version(), Config: choice.config(solver)}.Serve(ctx, in, u.stdout)
}
