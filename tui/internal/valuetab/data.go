package valuetab

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"chesslab/assets"
	"chesslab/engine/board"
	"chesslab/engine/files"
	"chesslab/stats/pieces"
	"chesslab/tui/internal/frame"
	piecereport "chesslab/tui/report/pieces"
)

// A dataset is some inputs, and what has been read of them.
type dataset struct {
	inputs  []string // none for the sample
	options pieces.ReadOptions
	variant *board.Variant // nil means the commonest

	reader *pieces.Reader
	// stopped is set if the user cut the reading short.
	stopped bool
	// read is how many games the reader last reported, and harvest the newest that a job has taken.
	read    int
	harvest harvest
}

// A harvest is a reader's games of one variant, as of when it had read so many.
type harvest struct {
	games   *pieces.Games
	variant board.Variant
	read    int
	studies map[string][]*pieces.Study // the fits to these games, by their questions
	// others has the games of the variants that a comparison has needed. Only a fit whose turn it is may use it.
	others map[board.Variant]*pieces.Games
}

// reap waits for the reader's lock, which may be held over a write to disk, so only jobs call it. A nil variant means the commonest.
func reap(reader *pieces.Reader, variant *board.Variant) harvest {
	h := harvest{variant: *cmp.Or(variant, new(reader.Commonest())), read: reader.GamesRead(), studies: map[string][]*pieces.Study{}}
	h.games = reader.Games(h.variant)
	h.others = map[board.Variant]*pieces.Games{h.variant: h.games}
	return h
}

// analyse makes a study of each selection.
func (h harvest) analyse(ctx context.Context, reader *pieces.Reader, plan pieces.Plan, selections []pieces.Selection) (studies []*pieces.Study, err error) {
	for _, s := range selections {
		if h.others[s.Variant] == nil {
			h.others[s.Variant] = reader.Games(s.Variant)
		}
		plan.Filter = s.Filter
		study, err := h.others[s.Variant].Analyse(ctx, plan)
		if err != nil {
			return nil, err
		}
		studies = append(studies, study)
	}
	return studies, nil
}

func (d *dataset) title() string {
	if len(d.inputs) == 0 {
		return assets.AtomicGamesName
	}
	return piecereport.InputsTitle(d.inputs)
}

func (d *dataset) chosenVariant() board.Variant { return *cmp.Or(d.variant, &d.harvest.variant) }

// stale reports whether the harvest lacks games, or has the wrong variant.
func (d *dataset) stale() bool {
	return d.read > d.harvest.read || d.chosenVariant() != d.harvest.variant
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
	variant := d.variant
	t.reading = frame.Start(t.env, "reading", func(ctx context.Context, feed *frame.Feed) (harvest, error) {
		done := make(chan error, 1)
		go func() { done <- d.readAll(ctx) }()
		early := sync.OnceValue(func() harvest { return reap(d.reader, variant) })
		for tick := time.Tick(pollInterval); ; {
			select {
			case err := <-done:
				return reap(d.reader, variant), err
			case <-tick:
				piecereport.Progress(feed.Progress)(d.reader.Progress())
				if read := d.reader.GamesRead(); read > 0 {
					first := early()
					feed.Show(func() { t.takeGames(first, read) })
				}
			}
		}
	}, t.finishReading)
}

func (d *dataset) readAll(ctx context.Context) error {
	if len(d.inputs) == 0 {
		return d.reader.ReadBytes(ctx, assets.AtomicGamesName, assets.AtomicGames())
	}
	return d.reader.Read(ctx, d.inputs...)
}

// takeGames brings the games read so far on screen, unless a fit is under way or has only just ended.
func (t *Tab) takeGames(first harvest, read int) {
	t.incoming.read = read
	switch {
	case t.incoming != t.data:
		t.adopt(first)
		t.settleSnapshot()
		t.refresh()
	case !t.fitting.Running() && t.stopRest == nil && t.data.stale():
		t.refresh()
	}
}

// adopt makes the incoming games the data.
func (t *Tab) adopt(h harvest) {
	t.data, t.options = t.incoming, t.incoming.options
	t.data.harvest = h
}

// settleSnapshot gives up a snapshot that the games were not read for.
func (t *Tab) settleSnapshot() {
	if !kept(t.data.harvest.games, t.snapshot) {
		t.snapshot = pieces.Random
	}
}

func (t *Tab) finishReading(last harvest, err error) {
	if last.read > 0 {
		t.adopt(last) // even without more games, there may be more warnings
	}
	if t.incoming == t.data {
		t.data.stopped = err != nil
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
	if slices.Contains(t.data.inputs, files.Stdin) {
		return errors.New("that needs the games again, and standard input cannot be read twice")
	}
	d := &dataset{inputs: t.data.inputs, options: t.data.options, variant: t.data.variant}
	change(&d.options)
	t.open(d)
	return nil
}
