package endgame

import (
	"sync"
	"time"

	"chesslab/engine/endgame/internal/schedule"
)

const reportEvery = 100 * time.Millisecond

// A meter gathers progress from the workers, and reports it at a steady pace.
type meter struct {
	threads int
	began   time.Time
	done    chan struct{}
	ended   sync.WaitGroup

	mu        sync.Mutex
	progress  Progress
	status    schedule.Status
	whole     schedule.Status // where the batch starts in a larger step, if it is part of one
	stepBegan time.Time
}

func startMeter(report func(Progress), threads int) *meter {
	m := &meter{threads: threads, began: time.Now(), done: make(chan struct{})}
	if report == nil {
		return m
	}
	m.ended.Go(func() {
		ticker := time.NewTicker(reportEvery)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				report(m.read())
			case <-m.done:
				return
			}
		}
	})
	return m
}

// stop returns after the last report.
func (m *meter) stop() {
	close(m.done)
	m.ended.Wait()
}

func (m *meter) update(change func(*Progress)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change(&m.progress)
}

func (m *meter) count(status schedule.Status) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.status = status; status.Done == 0 {
		m.stepBegan = time.Now()
	}
}

// within says that the next batch is part of a larger step, or with the zero Status that it is not.
func (m *meter) within(whole schedule.Status) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.whole = whole; whole.Total > 0 {
		m.status, m.stepBegan = schedule.Status{}, time.Now()
	}
}

func (m *meter) read() Progress {
	m.mu.Lock()
	defer m.mu.Unlock()
	p, s := m.progress, m.status
	// The pace starts as the cost model's, and moves to the measured one.
	const prior = float64(time.Second)
	pace := (float64(time.Since(m.stepBegan)) + prior/float64(m.threads)) / (float64(s.Spent) + prior)
	if whole := m.whole; whole.Total > 0 {
		whole.Done, whole.Spent = whole.Done+s.Done, min(whole.Spent+s.Spent, whole.Planned)
		s = whole
	}
	p.Slices, p.TotalSlices, p.Space, p.Elapsed = s.Done, s.Total, Bytes(s.Space), time.Since(m.began)
	if s.Planned > 0 {
		p.Fraction, p.Remaining = float64(s.Spent)/float64(s.Planned), time.Duration(pace*float64(s.Planned-s.Spent))
	}
	return p
}
