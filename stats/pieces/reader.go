package pieces

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/files"
	"chesslab/engine/pgn"
	"chesslab/engine/plain"
	"chesslab/stats/report"
)

// maxExtraSnapshots is how many snapshots a [Reader] keeps besides its usual eight.
const maxExtraSnapshots = 16

// ReadOptions are the choices that cannot be changed without reading the games again.
type ReadOptions struct {
	// Seed picks the random snapshots, the held-out games and the survival sample.
	Seed uint64
	// Snapshots are kept, up to 16, as well as the published four and end-8, -4, -2 and -1.
	Snapshots []Snapshot
	Opener    files.Opener
	// Threads is the number of workers, for reading and for later fits. Zero means one a core.
	Threads int
}

// A Reader gathers games from PGN and from feature files. While one goroutine
// reads, others may ask for its progress and for the games so far.
type Reader struct {
	seed      uint64
	opener    files.Opener
	threads   int
	snapshots []Snapshot
	rules     []plyRule
	idle      chan *replayer // nil ones are made when first needed

	mu       sync.Mutex
	stores   [variants]store
	unsorted tally
	others   map[string]int
	problems []Problem
	warnings []string
	progress readProgress
}

// NewReader returns a Reader that has no games yet.
func NewReader(options ReadOptions) (*Reader, error) {
	threads := cmp.Or(max(options.Threads, 0), runtime.GOMAXPROCS(0))
	r := &Reader{
		seed: options.Seed, opener: options.Opener, threads: threads, snapshots: usualSnapshots(),
		// Spares keep the cores busy while a worker waits for its turn to commit.
		idle:   make(chan *replayer, 2*threads-1),
		stores: [variants]store{newStore(), newStore()}, others: map[string]int{},
	}
	for _, snapshot := range options.Snapshots {
		if !slices.Contains(r.snapshots, snapshot) {
			r.snapshots = append(r.snapshots, snapshot)
		}
	}
	if len(r.snapshots) > len(usualSnapshots())+maxExtraSnapshots {
		return nil, fmt.Errorf("at most %d snapshots can be added to the usual ones", maxExtraSnapshots)
	}
	for _, snapshot := range r.snapshots {
		if err := snapshot.check(); err != nil {
			return nil, err
		}
		rule, _ := snapshot.rule()
		r.rules = append(r.rules, rule)
	}
	for range cap(r.idle) {
		r.idle <- nil
	}
	return r, nil
}

// Read reads files, folders, URLs and whatever else [files.Opener.Expand] knows.
// Bad games are counted and skipped. An input that breaks off, or one of several
// that cannot be read, leaves a warning in the [Study]. Read fails if a name
// stands for nothing, if no input has any games, or if the context ends.
func (r *Reader) Read(ctx context.Context, names ...string) error {
	inputs, err := r.opener.Expand(names, ".pgn")
	if err != nil {
		return err
	}
	return r.readAll(ctx, inputs, func(name string) (*files.Stream, error) { return r.opener.Open(ctx, name) })
}

// ReadBytes is like [Reader.Read] for the content of one file.
func (r *Reader) ReadBytes(ctx context.Context, name string, data []byte) error {
	return r.readAll(ctx, []files.Input{{Name: name, Size: int64(len(data))}},
		func(name string) (*files.Stream, error) { return files.NewStream(ctx, name, data) })
}

func (r *Reader) readAll(ctx context.Context, inputs []files.Input, open func(string) (*files.Stream, error)) error {
	r.locked(func() { r.progress = readProgress{inputs: inputs, began: time.Now()} })
	var first error
	for _, input := range inputs {
		stream, err := open(input.Name)
		if err == nil {
			r.locked(func() { r.progress.stream = stream })
			err = r.readStream(files.DisplayName(input.Name), stream)
			_ = stream.Close() // it was only read
		}
		r.locked(r.progress.finishInput)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if errors.Is(err, files.ErrTruncated) {
			r.warn("%v; the whole games before that point are used", err)
		} else if err != nil {
			r.warn("%v", err)
		}
		if first == nil {
			first = err
		}
	}
	if r.GamesRead() > 0 {
		return nil
	}
	return first
}

// readStream reads one input of either format.
func (r *Reader) readStream(name string, stream io.Reader) error {
	text := bufio.NewReaderSize(stream, headSize)
	// An error comes back from the next read.
	head, _ := text.Peek(headSize)
	if layout, found := findFeatureHeader(head); found {
		return r.readFeatures(name, text, layout)
	}
	before, problems := r.GamesRead(), 0
	r.locked(func() { problems = len(r.problems) })
	if err := r.readPGN(name, text); err != nil || r.GamesRead() > before {
		return err
	}
	r.locked(func() { r.problems = r.problems[:problems] }) // the error says it all
	if _, err := files.DecodeText(head); errors.Is(err, files.ErrEmpty) && len(head) < headSize {
		return fmt.Errorf("%s: %w", name, err)
	}
	return fmt.Errorf("%s: no games found: this is neither PGN nor a feature file", name)
}

// readPGN replays chunks side by side, and commits them in the order of the input.
func (r *Reader) readPGN(name string, text io.Reader) error {
	splitter := pgn.NewSplitter(text)
	previous := make(chan struct{})
	close(previous)
	for {
		worker := r.idleReplayer()
		if err := splitter.Next(&worker.chunk); err != nil {
			r.idle <- worker
			<-previous
			switch {
			case errors.Is(err, io.EOF):
				return nil
			case errors.Is(err, pgn.ErrTooLong):
				return fmt.Errorf("%s: %w", name, err)
			}
			return err
		}
		committed := make(chan struct{})
		go func(turn <-chan struct{}) {
			worker.replayChunk()
			<-turn
			r.commit(name, &worker.batch)
			r.idle <- worker
			close(committed)
		}(previous)
		previous = committed
	}
}

func (r *Reader) idleReplayer() *replayer {
	worker := <-r.idle
	if worker == nil {
		worker = &replayer{rules: r.rules, seed: r.seed}
	}
	r.locked(func() {
		for v := range r.stores {
			worker.wanted[v] = r.stores[v].sample.bar()
		}
	})
	return worker
}

func (r *Reader) commit(name string, b *batch) {
	if b.cutOff {
		r.warn("%s: the last game is cut off; the whole games before it are used", name)
	}
	before := r.GamesRead()
	r.keep(name, b)
	if after := r.GamesRead(); after/tidyEvery > before/tidyEvery {
		makeRoom(after)
	}
}

// tidyEvery is how many games may leave their garbage, such as a feature file's rows, before it is freed.
const tidyEvery = 1 << 18

func (r *Reader) keep(name string, b *batch) {
	r.mu.Lock()
	defer r.mu.Unlock()
	kinds := len(r.snapshots)
	for i := range b.entries {
		r.stores[b.entries[i].variant].keep(&b.entries[i], b.snapshots[i*kinds:][:kinds], r.seed)
	}
	for v := range r.stores {
		r.stores[v].tally.add(&b.tallies[v])
	}
	r.unsorted.add(&b.unsorted)
	for _, variant := range slices.Sorted(maps.Keys(b.others)) {
		n := b.others[variant]
		if r.others[variant] == 0 && len(r.others) >= maxVariantNames {
			variant = "other"
		}
		r.others[variant] += n
	}
	for _, problem := range b.problems[:min(len(b.problems), maxProblems-len(r.problems))] {
		problem.Input = plain.Line(name)
		r.problems = append(r.problems, problem)
	}
}

func (r *Reader) warn(format string, args ...any) {
	r.locked(func() { r.warnings = append(r.warnings, plain.Line(fmt.Sprintf(format, args...))) })
}

func (r *Reader) locked(do func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	do()
}

// GamesRead counts the games so far, of every variant, good or bad.
func (r *Reader) GamesRead() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.gamesRead()
}

func (r *Reader) gamesRead() int {
	n := r.unsorted.games + r.stores[board.Standard].games + r.stores[board.Atomic].games
	for _, games := range r.others {
		n += games
	}
	return n
}

// Commonest returns the one of the two variants that has more games so far.
func (r *Reader) Commonest() board.Variant {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stores[board.Atomic].games > r.stores[board.Standard].games {
		return board.Atomic
	}
	return board.Standard
}

// Progress says how far the current call to Read has come, in stored bytes.
func (r *Reader) Progress() report.Progress {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.progress.report(r.gamesRead())
}
