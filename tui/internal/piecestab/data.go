package piecestab

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"chesslab/assets"
	"chesslab/engine/board"
	"chesslab/engine/source"
	"chesslab/stats/pieces"
	"chesslab/stats/pieces/figure"
	"chesslab/tui/internal/shell"
)

// A dataset is some inputs, and what has been read of them.
type dataset struct {
	inputs  []string // none for the sample
	options pieces.ReadOptions
	variant *board.Variant // nil means the commonest

	reader *pieces.Reader
	// stopped is set if the user cut the reading short.
	stopped bool
	// games is the reader's games as of when it had read so many, and studies
	// the fits to those, by their plans.
	games   *pieces.Games
	read    int
	studies map[string]*pieces.Study
}

func (d *dataset) title() string {
	if len(d.inputs) == 0 {
		return assets.AtomicGamesName
	}
	names := slices.Clone(d.inputs)
	if !source.IsURL(names[0]) && filepath.IsAbs(names[0]) {
		names[0] = filepath.Base(names[0])
	}
	return figure.InputsTitle(names)
}

func (d *dataset) chosenVariant() board.Variant { return *cmp.Or(d.variant, new(d.reader.Commonest())) }

// stale reports whether the reader has games that the fits have not seen.
func (d *dataset) stale() bool { return d.games == nil || d.reader.GamesRead() != d.read }

func (d *dataset) catchUp() {
	d.read = d.reader.GamesRead()
	d.games, d.studies = d.reader.Games(d.chosenVariant()), map[string]*pieces.Study{}
}

const pollInterval = 100 * time.Millisecond

// open starts reading. What is on screen stays until the new input has shown that it holds games.
func (t *Tab) open(d *dataset) {
	var err error
	if d.reader, err = pieces.NewReader(d.options); err != nil {
		t.env.Fail(err)
		return
	}
	if t.reading.Running() && t.incoming == t.data {
		t.data.stopped = true
	}
	t.reading.Drop()
	t.incoming, t.failure = d, nil
	t.reading = shell.Start(t.env, "reading", func(ctx context.Context, feed *shell.Feed) (struct{}, error) {
		done := make(chan error, 1)
		go func() { done <- d.readAll(ctx) }()
		for tick := time.Tick(pollInterval); ; {
			select {
			case err := <-done:
				return struct{}{}, err
			case <-tick:
				feed.Progress(d.reader.Progress())
				feed.Show(t.takeGames)
			}
		}
	}, func(_ struct{}, err error) { t.finishReading(err) })
}

func (d *dataset) readAll(ctx context.Context) error {
	if len(d.inputs) == 0 {
		return d.reader.ReadBytes(ctx, assets.AtomicGamesName, assets.AtomicGames())
	}
	return d.reader.Read(ctx, d.inputs...)
}

// takeGames brings the games read so far on screen, unless a fit is under way or has only just ended.
func (t *Tab) takeGames() {
	switch {
	case t.incoming.reader.GamesRead() == 0:
	case t.incoming != t.data:
		t.data, t.options = t.incoming, t.incoming.options
		t.data.catchUp()
		t.settleSnapshot()
		t.refresh()
	case !t.fitting.Running() && t.stopRest == nil && t.data.stale():
		t.refresh()
	}
}

// settleSnapshot gives up a snapshot that the games were not read for.
func (t *Tab) settleSnapshot() {
	if !kept(t.data.games, t.snapshot) {
		t.snapshot = pieces.Random
	}
}

func (t *Tab) finishReading(err error) {
	t.takeGames()
	if t.incoming == t.data {
		t.data.stopped = err != nil
		t.data.catchUp() // even without more games, there may be more warnings
	}
	if t.incoming = nil; t.data != nil {
		t.settleSnapshot()
		t.refresh()
	}
	switch {
	case errors.Is(err, context.Canceled):
		t.env.Notify("Stopped reading")
		t.failure = errors.New("stopped before any games were read")
	case t.data == nil:
		t.failure = err
	default:
		t.env.Fail(err)
	}
}

// reread reads the same inputs with other options. It refuses if they cannot be read twice.
func (t *Tab) reread(change func(*pieces.ReadOptions)) error {
	if slices.Contains(t.data.inputs, source.Stdin) {
		return errors.New("that needs the games again, and standard input cannot be read twice")
	}
	d := &dataset{inputs: t.data.inputs, options: t.data.options, variant: t.data.variant}
	change(&d.options)
	t.open(d)
	return nil
}
