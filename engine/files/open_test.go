package files

import (
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// helloBzip2 is "hello\n" as packed by bzip2, for which Go has no writer.
const helloBzip2 = "425a6839314159265359c1c080e2000001410000100244a00030cd00c3462997177245385090c1c080e2"

func zstdOf(data []byte) []byte { return zstd.EncodeTo(nil, data) }

func gzipOf(data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}

func numberedLines(n int) []byte {
	var text []byte
	for i := range n {
		text = fmt.Appendf(text, "line %d\n", i*i)
	}
	return text
}

func readBytes(t *testing.T, data []byte, limit int64) (string, error) {
	t.Helper()
	return Opener{Stdin: bytes.NewReader(data)}.readText(t.Context(), Stdin, limit)
}

func TestPackingAndEncodingAreKnownByContent(t *testing.T) {
	hello := []byte("hello\n")
	bzipped, _ := hex.DecodeString(helloBzip2)
	skippable := []byte("\x50\x2a\x4d\x18\x04\x00\x00\x00size")
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"plain":          {hello, "hello\n"},
		"zstd":           {zstdOf(hello), "hello\n"},
		"pzstd":          {slices.Concat(skippable, zstdOf(hello[:2]), skippable, zstdOf(hello[2:])), "hello\n"},
		"gzip":           {gzipOf(hello), "hello\n"},
		"bzip2":          {slices.Concat(bzipped, bzipped), "hello\nhello\n"},
		"packed twice":   {gzipOf(zstdOf(hello)), "hello\n"},
		"BOM, line ends": {[]byte("\ufeffa\r\nb\rc\n\x1a"), "a\nb\nc\n"},
		"not UTF-8":      {[]byte("Zo\xeb\nZoë\n"), "Zo\ufffd\nZoë\n"},
		"UTF-16 LE":      {[]byte("\xff\xfeZ\x00\xeb\x00\r\x00\n\x00"), "Zë\n"},
		"UTF-16 BE":      {[]byte("\xfe\xff\x00Z\x00\xeb"), "Zë"},
	} {
		if got, err := readBytes(t, c.data, 100); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestUnusableText(t *testing.T) {
	for data, want := range map[string]error{
		"":                       ErrEmpty,
		"\ufeff \r\n":            ErrEmpty,
		"\x7fELF\x02\x00\x00":    ErrNotText,
		"PK\x03\x04":             ErrNotText,
		"\x1f\x8b\x08":           ErrTruncated,
		strings.Repeat("x", 101): ErrTooLarge,
	} {
		if _, err := readBytes(t, []byte(data), 100); !errors.Is(err, want) || !strings.HasPrefix(err.Error(), "standard input: ") {
			t.Errorf("%q: got %v, want %v", data, err, want)
		}
	}
	if _, err := (Opener{}).readText(t.Context(), filepath.Join(t.TempDir(), "none"), 1); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("missing file: %v", err)
	}
	if _, err := (Opener{}).readText(t.Context(), t.TempDir(), 1); err == nil || !strings.Contains(err.Error(), "folder") {
		t.Errorf("folder: %v", err)
	}
}

func TestCutOffStreamGivesWhatItHas(t *testing.T) {
	text := numberedLines(60000)
	for name, packed := range map[string][]byte{"zstd": zstdOf(text), "gzip": gzipOf(text)} {
		stream, err := NewStream(t.Context(), name, packed[:len(packed)*3/4])
		if err != nil {
			t.Fatal(err)
		}
		got, err := io.ReadAll(stream)
		if !errors.Is(err, ErrTruncated) || len(got) < len(text)/2 || !bytes.HasPrefix(text, got) {
			t.Errorf("%s: %d of %d bytes, then %v", name, len(got), len(text), err)
		}
		if read, total := stream.Progress(); read != total {
			t.Errorf("%s: progress %d of %d", name, read, total)
		}
	}
}

func TestCancelEndsAWaitOnStandardInput(t *testing.T) {
	silent, w := io.Pipe()
	defer func() { _ = w.Close() }()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = w.Write([]byte("x"))
		cancel()
	}()
	if _, err := (Opener{Stdin: silent}).readText(ctx, Stdin, 10); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestExpandFolders(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"b.PGN", "a.pgn.zst", "notes.txt", "._a.pgn", "sub/c.pgn.bz2", ".git/d.pgn"} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte("x"), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	got, err := Opener{}.Expand([]string{dir, dir + "/sub/../b.PGN", Stdin}, ".pgn")
	want := []Input{
		{filepath.Join(dir, "a.pgn.zst"), 1}, {filepath.Join(dir, "b.PGN"), 1},
		{filepath.Join(dir, "sub", "c.pgn.bz2"), 1}, {Stdin, 0},
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestExpandRefuses(t *testing.T) {
	for name, want := range map[string]string{
		t.TempDir():                       "no .pgn files",
		"lichess:atomic":                  "write a month as",
		"lichess:atomic/2021-13":          "write a month as",
		"lichess:shogi/2021-01":           "must be one of standard, atomic",
		"lichess:atomic/2021-02..2021-01": "backwards",
		"lichess:atomic/1021-02..2021-01": "at most 600",
	} {
		if _, err := (Opener{}).Expand([]string{name}, ".pgn"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func FuzzReadText(f *testing.F) {
	for _, seed := range [][]byte{[]byte("Zo\xeb\r\n"), []byte("\xff\xfea\x00"), zstdOf([]byte("a")), gzipOf([]byte("a"))} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, err := readBytes(t, data, 1<<16); err == nil && (!utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00")) {
			t.Errorf("unclean text %q", text)
		}
	})
}
