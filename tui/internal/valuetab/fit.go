package valuetab

import (
	"context"
	"errors"
	"time"

	"chesslab/stats/pieces"
	"chesslab/tui/internal/frame"
	piecereport "chesslab/tui/report/pieces"
)

// shown is a question with its answer.
type shown struct {
	question
	title   string // of the data
	studies []*pieces.Study
	study   *pieces.Study // the first of them
	figure  piecereport.Figure
	err     error // why there is no figure
}

const (
	// maxStudies bounds the cache of fits to the same games.
	maxStudies = 256
	// While games come in, fitting rests this many times as long as it works, to leave the cores to the reading.
	restFactor = 3
	minRest    = 200 * time.Millisecond
)

// refresh answers the current question on all the games so far: at once if it
// has been answered before, and otherwise in the background.
func (t *Tab) refresh() {
	d := t.data
	if d == nil {
		return
	}
	t.fitting.Drop()
	q := t.question()
	plan, key, began := q.plan(), q.key(), time.Now()
	h, stale, variant := d.harvest, d.stale(), d.variant
	if studies := h.studies[key]; studies != nil && !stale {
		t.show(q, studies)
		return
	}
	if t.reading.Running() && t.incoming != d && !kept(h.games, q.snapshot) {
		return // the games are being read again for this snapshot
	}
	t.fitting = frame.Start(t.env, "fitting", func(ctx context.Context, feed *frame.Feed) ([]*pieces.Study, error) {
		// A dropped fit takes a moment to stop, and may hold hundreds of megabytes until it does.
		t.fitTurn.Lock()
		defer t.fitTurn.Unlock()
		if stale && ctx.Err() == nil {
			h = reap(d.reader, variant)
		}
		selections, err := q.selections(h.variant)
		if err != nil {
			return nil, err
		}
		plan.Progress = piecereport.Progress(feed.Progress)
		return h.analyse(ctx, d.reader, plan, selections)
	}, func(studies []*pieces.Study, err error) {
		if errors.Is(err, context.Canceled) {
			t.env.Notify("Stopped fitting")
			return
		} else if err != nil {
			t.env.Fail(err)
			return
		}
		if len(h.studies) == maxStudies {
			clear(h.studies)
		}
		d.harvest, h.studies[key] = h, studies
		t.show(q, studies)
		t.rest(max(restFactor*time.Since(began), minRest))
	})
}

func (t *Tab) rest(duration time.Duration) {
	if t.stopRest != nil {
		t.stopRest()
	}
	if t.stopRest = nil; t.reading.Running() {
		t.stopRest = t.env.After(duration, func() { t.stopRest = nil })
	}
}

func (t *Tab) show(q question, studies []*pieces.Study) {
	if q.name != t.shown.name {
		t.table.Reset()
	}
	t.shown = shown{question: q, title: t.data.title(), studies: studies, study: studies[0]}
	t.shown.figure, t.shown.err = q.answer(studies, t.style)
	t.table.Set(t.shown.figure.Table)
}
