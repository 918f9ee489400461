package draft

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Problem is something wrong on one line, or in the whole file if Line is 0.
type Problem struct {
	Line int
	Text string

	kind string // the format of its text, if it may be summed up with others
}

const (
	maxProblems = 1000 // bounds the list that a hopeless file can produce
	fewAlike    = 3    // more problems of one kind than this become one
	linesNamed  = 12
)

type problems struct {
	list     []Problem
	unlisted int
	alike    map[string]recurrence
}

// recurrence counts the problems of one kind.
type recurrence struct {
	count int
	lines []int // the first few
}

// Warnf records a problem. Many with the same format are reported as one.
func (p *problems) Warnf(line int, format string, args ...any) {
	if p.alike == nil {
		p.alike = map[string]recurrence{}
	}
	r := p.alike[format]
	if r.count++; len(r.lines) <= linesNamed && !slices.Contains(r.lines, line) {
		r.lines = append(slices.Clip(r.lines), line)
	}
	if p.alike[format] = r; r.count <= fewAlike {
		p.list = append(p.list, Problem{line, fmt.Sprintf(format, args...), format})
	}
}

// Listf records a problem that has to be seen on its own, however many are like it.
func (p *problems) Listf(line int, format string, args ...any) {
	if len(p.list) >= maxProblems {
		p.unlisted++
		return
	}
	p.list = append(p.list, Problem{Line: line, Text: fmt.Sprintf(format, args...)})
}

// Problems returns the problems in order of line.
func (p *problems) Problems() []Problem {
	var list []Problem
	told := map[string]bool{}
	for _, problem := range p.list {
		if r := p.alike[problem.kind]; r.count > fewAlike {
			if told[problem.kind] {
				continue
			}
			told[problem.kind] = true
			problem.Text += r.String()
		}
		list = append(list, problem)
	}
	slices.SortStableFunc(list, func(a, b Problem) int { return a.Line - b.Line })
	if p.unlisted > 0 {
		list = append(list, Problem{Text: fmt.Sprintf("%d more problems are not listed", p.unlisted)})
	}
	return list
}

func (r recurrence) String() string {
	var lines []string
	for _, line := range r.lines {
		lines = append(lines, strconv.Itoa(line))
	}
	if len(lines) > linesNamed {
		lines[linesNamed] = "..."
	}
	if len(lines) == 1 {
		return fmt.Sprintf(" (%d like this in all)", r.count)
	}
	return fmt.Sprintf(" (%d like this in all, on lines %s)", r.count, strings.Join(lines, ", "))
}

// Tally counts the cases of one cause, so that it is reported once.
type Tally struct {
	Count int
	Line  int // of the first
}

// Add counts a case.
func (t *Tally) Add(line int) {
	if t.Count++; t.Count == 1 {
		t.Line = line
	}
}
