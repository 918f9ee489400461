package files

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// ReadText reads a whole file, URL or standard input, unpacks it, and decodes it
// as [DecodeText] does. It fails with [ErrTooLarge] past limit unpacked bytes,
// and with [ErrEmpty], [ErrNotText] or [ErrTruncated].
func (o Opener) ReadText(ctx context.Context, name string, limit int64) (string, error) {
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

// tidy unifies line ends, and drops byte order marks and the DOS end-of-file mark.
var tidy = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "")

// DecodeText turns UTF-8, UTF-16 or Windows-1252 (and so Latin-1) into valid
// UTF-8 with "\n" line ends and no byte order mark. It fails with [ErrEmpty] or
// [ErrNotText].
func DecodeText(data []byte) (string, error) {
	if utf16 := sniffUTF16(data); utf16 != nil {
		decoded, err := utf16.NewDecoder().Bytes(data)
		if err != nil {
			return "", fmt.Errorf("%w: %w", ErrNotText, err)
		}
		data = decoded
	}
	if err := checkText(data); err != nil {
		return "", err
	}
	// Line by line, because files that were joined may differ in encoding.
	var decoded strings.Builder
	decoded.Grow(len(data))
	for line := range bytes.Lines(bytes.TrimPrefix(data, []byte("\ufeff"))) {
		decoded.WriteString(DecodeString(line))
	}
	text := tidy.Replace(decoded.String())
	if strings.TrimSpace(text) == "" {
		return "", ErrEmpty
	}
	return text, nil
}

// DecodeString returns b as it is if it is valid UTF-8, and otherwise reads it
// as Windows-1252.
func DecodeString(b []byte) string {
	if utf8.Valid(b) {
		return string(b)
	}
	runes := make([]rune, len(b))
	for i, c := range b {
		runes[i] = charmap.Windows1252.DecodeByte(c)
	}
	return string(runes)
}

// sniffUTF16 knows UTF-16 by its byte order mark, or by two leading ASCII
// characters. It returns nil for anything else.
func sniffUTF16(head []byte) encoding.Encoding {
	printable := func(c byte) bool { return c == '\t' || c == '\n' || c == '\r' || ' ' <= c && c <= '~' }
	long := len(head) >= 4
	switch {
	case bytes.HasPrefix(head, []byte("\xff\xfe")),
		long && printable(head[0]) && head[1] == 0 && printable(head[2]) && head[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(head, []byte("\xfe\xff")),
		long && head[0] == 0 && printable(head[1]) && head[2] == 0 && printable(head[3]):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

// binaryKinds are the files that people most often take for text.
var binaryKinds = []struct{ magic, advice string }{
	{"PK\x03\x04", "it is a zip archive or an Office document; unpack it, or save it as text"},
	{"\xd0\xcf\x11\xe0", "it is an Office document; save it as text"},
	{"%PDF-", "it is a PDF"},
	{"\x89PNG", "it is a picture"},
	{"\xff\xd8\xff", "it is a picture"},
	{"\xfd7zXZ", "it is packed with xz; unpack it first"},
	{"7z\xbc\xaf", "it is a 7-Zip archive; unpack it first"},
	{"Rar!\x1a", "it is a RAR archive; unpack it first"},
}

func checkText(data []byte) error {
	for _, kind := range binaryKinds {
		if bytes.HasPrefix(data, []byte(kind.magic)) {
			return fmt.Errorf("%w: %s", ErrNotText, kind.advice)
		}
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return ErrNotText
	}
	return nil
}

func formatSize(n int64) string {
	switch {
	case n >= 1<<30:
		return fmt.Sprintf("%.4g GiB", float64(n)/(1<<30))
	case n >= 1<<20:
		return fmt.Sprintf("%.4g MiB", float64(n)/(1<<20))
	case n >= 1<<10:
		return fmt.Sprintf("%.4g KiB", float64(n)/(1<<10))
	}
	return fmt.Sprintf("%d bytes", n)
}
