package pieces

import (
	"fmt"
	"time"

	"chesslab/engine/files"
)

// Progress says how far reading, fitting or writing has come.
type Progress struct {
	Label       string // such as "fitting"
	Done, Total int64  // Total is 0 when unknown
	Unit        string // "bytes", "games" or "models"
	Elapsed     time.Duration
}

// readProgress follows one call to [Reader.Read] through its inputs.
type readProgress struct {
	inputs    []files.Input
	began     time.Time
	finished  int
	doneBytes int64         // of the finished inputs
	stream    *files.Stream // of the current input, once it is open
}

func (p *readProgress) finishInput() {
	if p.stream != nil {
		read, _ := p.stream.Progress()
		p.doneBytes += read
	}
	p.finished, p.stream = p.finished+1, nil
}

func (p *readProgress) report(games int) Progress {
	progress := Progress{Label: "reading", Done: p.doneBytes, Unit: "bytes"}
	if p.began.IsZero() {
		return progress
	}
	progress.Elapsed = time.Since(p.began)
	if len(p.inputs) > 1 {
		progress.Label += fmt.Sprintf(" %d of %d", min(p.finished+1, len(p.inputs)), len(p.inputs))
	}
	progress.Label += ", " + withCommas(games) + " games"

	waiting := p.inputs[p.finished:]
	var size int64
	if p.stream != nil {
		var read int64
		read, size = p.stream.Progress()
		progress.Done += read
		waiting = waiting[1:]
	}
	if size > 0 {
		progress.Total = p.doneBytes + size
		for _, input := range waiting {
			// A download's size is unknown until it starts: take it to be like this one.
			if progress.Total += input.Size; input.Size == 0 && files.IsURL(input.Name) {
				progress.Total += size
			}
		}
	}
	return progress
}
