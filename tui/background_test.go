package tui

import (
	"slices"
	"testing"
)

func TestTheBackgroundAnswerNeverBecomesKeys(t *testing.T) {
	var reports []bool
	reader := backgroundReader{report: func(dark bool) { reports = append(reports, dark) }}
	var keys string
	for _, read := range []string{"a\x1b]11;rgb:ffff/ffff/dddd\x1b\\b", "\x1b", "\x1b]11;rgb:1e/", "1e/1e\a\x1b[A", "\x1b]11;?\aq"} {
		keys += string(reader.strip([]byte(read)))
	}
	if keys != "ab\x1b\x1b[Aq" || !slices.Equal(reports, []bool{false, true}) {
		t.Errorf("keys %q, reports %v", keys, reports)
	}
}
