package tui

import (
	"strings"
	"testing"
)

func TestWhatIsTakenForKeys(t *testing.T) {
	const fen, reply = "8/8/8/3k4/8/2r5/6Q1/7K b - - 0 1", "\x1b]11;rgb:ffff/ffff/ffff\x1b\\"
	marked := func(text string) string { return "\x1b[200~" + text + "\x1b[201~" }
	game := strings.Repeat("1. e4 e5 2. Nf3\r", 100)
	for name, c := range map[string]struct{ reads, want []string }{
		"keys":                {[]string{"jj", "\x1b", "\x1b[A", "[", ":Kd2\r"}, nil},
		"a held key":          {[]string{strings.Repeat("j", 40)}, nil},
		"a marked paste":      {[]string{"\x1b[200~", fen, "\x1b[201~", "q"}, nil},
		"an unmarked paste":   {[]string{fen, "q"}, []string{marked(fen), "q"}},
		"with its line end":   {[]string{fen + "\r"}, []string{marked(fen) + "\n"}},
		"with a short tail":   {[]string{game, "1-0", "12"}, []string{marked(game), marked("1-0"), "12"}},
		"a slow reply":        {[]string{"j" + reply[:3], reply[3:12], reply[12:] + "k"}, []string{"j", "", reply + "k"}},
		"cut after its start": {[]string{reply[:1], reply[1:]}, []string{reply[:1], reply}},
		"a slow mode report":  {[]string{"\x1b[?20", "26;2$y"}, []string{"", "\x1b[?2026;2$y"}},
	} {
		if c.want == nil {
			c.want = c.reads
		}
		var k keyboard
		for i, read := range c.reads {
			if got := string(k.mend([]byte(read))); got != c.want[i] {
				t.Errorf("%s: read %d gives %q, want %q", name, i, got, c.want[i])
			}
		}
	}
}

func FuzzMendStaysInItsBuffer(f *testing.F) {
	f.Add([]byte("\x1b]11;rgb:ff"), []byte("a line of some text\r"))
	f.Fuzz(func(t *testing.T, first, second []byte) {
		var k keyboard
		for _, read := range [][]byte{first, second} {
			if got := k.mend(read); len(got) > len(read)+longestReply {
				t.Fatalf("%q grew to %q", read, got)
			}
		}
	})
}
