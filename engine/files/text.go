package files

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
)

// readText reads a whole file, URL or standard input, unpacks it, and decodes it
// as [DecodeText] does. It fails with [ErrTooLarge] past limit unpacked bytes,
// and with [ErrEmpty], [ErrNotText] or [ErrTruncated].
func (o Opener) readText(ctx context.Context, name string, limit int64) (string, error) {
	stream, err := o.Open(ctx, name)
	if err != nil {
		return "", err
	}
	defer func() { _ = stream.Close() }()

	data, err := io.ReadAll(io.LimitReader(stream, limit+1))
	if err != nil {
		return "", err
	}
	if int64(len(data)) > limit {
		return "", named(name, fmt.Errorf("%w: the limit is %s", ErrTooLarge, formatSize(limit)))
	}
	text, err := DecodeText(data)
	if err != nil {
		return "", named(name, err)
	}
	return text, nil
}

// ReadStored returns the text of a file that the program keeps, or "" if that is missing or empty.
func ReadStored(path string, limit int64) (string, error) {
	path, err := filepath.Abs(path) // which cannot pass for a URL or standard input
	if err != nil {
		return "", err
	}
	text, err := Opener{}.readText(context.Background(), path, limit)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrEmpty) {
		return "", nil
	}
	return text, err
}

// tidy unifies line ends, and drops byte order marks and the DOS end-of-file mark.
var tidy = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "")

// encodingOf is the one choice of an encoding: UTF-8, or what a byte order mark names.
func encodingOf(head []byte) (e encoding.Encoding, name string) {
	e, name, _ = charset.DetermineEncoding(head, "text/plain; charset=utf-8")
	return e, name
}

// DecodeText returns valid UTF-8 with "\n" line ends and no byte order mark. Bytes that
// are not of the encoding become U+FFFD. It fails with [ErrEmpty] or [ErrNotText].
func DecodeText(data []byte) (string, error) {
	e, _ := encodingOf(data)
	decoded, err := e.NewDecoder().Bytes(data)
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrNotText, err)
	}
	if IsWorkbook(data) {
		return "", fmt.Errorf("%w: it is an Office document; save it as text", ErrNotText)
	}
	if err := checkText(decoded); err != nil {
		return "", err
	}
	text := tidy.Replace(string(decoded))
	if strings.TrimSpace(text) == "" {
		return "", ErrEmpty
	}
	return text, nil
}

// DecodeString returns b as valid UTF-8, with U+FFFD for bytes that are not.
func DecodeString(b []byte) string { return strings.ToValidUTF8(string(b), "\ufffd") }

// sniffUTF16 returns the encoding of a stream that has to be turned into UTF-8, or nil.
func sniffUTF16(head []byte) encoding.Encoding {
	if e, name := encodingOf(head); name != "utf-8" {
		return e
	}
	return nil
}

// IsWorkbook reports whether data starts like an xlsx file: a zip archive whose first
// entry is one of its parts. A [Stream] passes such a file on unchanged.
func IsWorkbook(head []byte) bool {
	const nameOffset = 30
	return len(head) > nameOffset && bytes.HasPrefix(head, []byte("PK\x03\x04")) &&
		slices.ContainsFunc([]string{"[Content_Types]", "_rels/", "docProps/", "xl/", "customXml/"}, func(part string) bool {
			return bytes.HasPrefix(head[nameOffset:], []byte(part))
		})
}

// binaryKinds are the files that people most often take for text.
var binaryKinds = []struct{ magic, advice string }{
	{"PK\x03\x04", "it is a zip archive or an Office document; unpack it, or save it as text"},
	{"\xd0\xcf\x11\xe0", "it is an old Office document; save it as xlsx or as text"},
	{"%PDF-", "it is a PDF"},
	{"\x89PNG", "it is a picture"},
	{"\xff\xd8\xff", "it is a picture"},
	{"\xfd7zXZ", "it is packed with xz; unpack it first"},
	{"7z\xbc\xaf", "it is a 7-Zip archive; unpack it first"},
	{"Rar!\x1a", "it is a RAR archive; unpack it first"},
}

func checkText(data []byte) error {
	if IsWorkbook(data) {
		return nil
	}
	for _, kind := range binaryKinds {
		if bytes.HasPrefix(data, []byte(kind.magic)) {
			return fmt.Errorf("%w: %s", ErrNotText, kind.advice)
		}
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return fmt.Errorf("%w; text must be UTF-8, or UTF-16 with a byte order mark", ErrNotText)
	}
	return nil
}

func formatSize(n int64) string { return humanize.IBytes(uint64(n)) }
