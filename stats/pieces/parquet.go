package pieces

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"strconv"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"chesslab/engine/files"
)

// A parquetSheet writes typed columns, packed with zstd. Every column may hold nulls.
type parquetSheet struct {
	writer *parquet.GenericWriter[any]
	row    parquet.Row
	// waiting is the rows before it. The library is several times as fast with many at once.
	waiting []parquet.Row
}

// parquetTypes gives each kind of column its type in Go, and the options of its field's tag.
var parquetTypes = [...]struct {
	goType  reflect.Type
	options string
}{
	wholeColumn:   {reflect.TypeFor[int32](), ",dict"},
	seedColumn:    {reflect.TypeFor[uint64](), ",dict"},
	decimalColumn: {reflect.TypeFor[float64](), ",dict"},
	textColumn:    {reflect.TypeFor[string](), ",plain"},
	timeColumn:    {reflect.TypeFor[int64](), ",timestamp(millisecond)"},
	dateColumn:    {reflect.TypeFor[int32](), ",date"},
}

// newParquetSheet returns a sheet that keeps a group of rows in about so many bytes.
func newParquetSheet(w io.Writer, columns []column, memory int64) *parquetSheet {
	const bytesPerRow, mostRows, pageBytes = 200, 1 << 20, 32 << 10
	// A schema keeps its columns in order only if it is made from a struct.
	fields := make([]reflect.StructField, len(columns))
	for i, c := range columns {
		kind := parquetTypes[c.kind]
		fields[i] = reflect.StructField{
			Name: "F" + strconv.Itoa(i), Type: kind.goType, Tag: reflect.StructTag(fmt.Sprintf(`parquet:"%s,optional%s"`, c.name, kind.options)),
		}
	}
	schema := parquet.NewSchema("features", parquet.SchemaOf(reflect.New(reflect.StructOf(fields)).Interface()))
	return &parquetSheet{waiting: make([]parquet.Row, 0, 256), writer: parquet.NewGenericWriter[any](w, schema, parquet.Compression(&parquet.Zstd), parquet.PageBufferSize(pageBytes),
		parquet.ColumnPageBuffers(parquet.NewChunkBufferPool(pageBytes)), parquet.MaxRowsPerRowGroup(min(memory/bytesPerRow+1, mostRows)))}
}

func (s *parquetSheet) add(v parquet.Value) { s.row = append(s.row, v.Level(0, 1, len(s.row))) }

func (s *parquetSheet) missing()          { s.row = append(s.row, parquet.NullValue().Level(0, 0, len(s.row))) }
func (s *parquetSheet) whole(n int)       { s.add(parquet.Int32Value(int32(n))) }
func (s *parquetSheet) seed(n uint64)     { s.add(parquet.Int64Value(int64(n))) }
func (s *parquetSheet) decimal(v float64) { s.add(parquet.DoubleValue(v)) }
func (s *parquetSheet) time(t time.Time)  { s.add(parquet.Int64Value(t.UnixMilli())) }
func (s *parquetSheet) date(t time.Time) {
	s.whole(int(t.Truncate(24*time.Hour).Unix() / secondsInDay))
}
func (s *parquetSheet) close() error { return cmp.Or(s.flush(), s.writer.Close()) }

func (s *parquetSheet) text(text string) {
	if text == "" {
		s.missing()
	} else {
		s.add(parquet.ByteArrayValue([]byte(text)))
	}
}

func (s *parquetSheet) endRow() error {
	s.waiting, s.row = append(s.waiting, s.row), make(parquet.Row, 0, len(s.row))
	if len(s.waiting) < cap(s.waiting) {
		return nil
	}
	return s.flush()
}

func (s *parquetSheet) flush() error {
	_, err := s.writer.WriteRows(s.waiting)
	s.waiting = s.waiting[:0]
	return err
}

// readParquet reads a feature file in that format, which is read from its end and so must be a local file.
func (r *Reader) readParquet(ctx context.Context, path string) (err error) {
	if files.IsURL(path) {
		return fmt.Errorf("%s: download a Parquet file before opening it", files.DisplayName(path))
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	defer func() {
		if fault := recover(); fault != nil { // the library's answer to some kinds of damage
			err = fmt.Errorf("%s: the Parquet file is damaged: %v", path, fault)
		}
	}()
	opened, err := parquet.OpenFile(file, info.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	rows := &parquetRows{ctx: ctx, path: path, reader: parquet.MultiRowGroup(opened.RowGroups()...).Rows(), row: make([]parquet.Row, 1)}
	defer rows.reader.Close()
	var names []string
	for _, path := range opened.Schema().Columns() {
		leaf, _ := opened.Schema().Lookup(path...)
		names, rows.types = append(names, columnName(path[0])), append(rows.types, leaf.Node.Type())
	}
	return r.readRows(path, names, rows)
}

// parquetRows gives a Parquet file's rows as text. Their numbers stand for lines.
type parquetRows struct {
	ctx    context.Context
	path   string
	reader parquet.Rows
	types  []parquet.Type
	row    []parquet.Row
	read   int
}

func (r *parquetRows) line() int { return r.read }

func (r *parquetRows) next() ([]string, error) {
	if err := r.ctx.Err(); err != nil {
		return nil, err
	}
	if n, err := r.reader.ReadRows(r.row); n == 0 && (err == nil || errors.Is(err, io.EOF)) {
		return nil, io.EOF
	} else if n == 0 {
		return nil, fmt.Errorf("%s: %w", r.path, err)
	}
	r.read++
	fields := make([]string, len(r.types))
	for _, v := range r.row[0] {
		if !v.IsNull() {
			fields[v.Column()] = parquetText(v, r.types[v.Column()])
		}
	}
	return fields, nil
}

func parquetText(v parquet.Value, t parquet.Type) string {
	switch logical := cmp.Or(t.LogicalType(), new(format.LogicalType)).Value.(type) {
	case *format.TimestampType:
		return time.Unix(v.Int64()/int64(time.Second/logical.Unit.Value.Duration()), 0).UTC().Format(time.RFC3339)
	case *format.IntType:
		if !logical.IsSigned && v.Kind() == parquet.Int64 {
			return strconv.FormatUint(v.Uint64(), 10)
		}
	}
	return v.String()
}
