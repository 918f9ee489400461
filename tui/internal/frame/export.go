package frame

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"chesslab/engine/files"
	"chesslab/engine/movetree"
	"chesslab/tui/report"
)

// Export is one file that a tab can save.
type Export struct {
	Name string // such as "Standings as CSV"
	File string // the suggested file name; the one typed must keep its extension
	// Write runs in the background, so it must read nothing that the tab may change.
	Write func(io.Writer) error
	// WriteLong takes the place of Write for work that can say how far it has come.
	WriteLong func(context.Context, io.Writer, func(report.Progress)) error
	Saved     func() // if set, is called once the file is in place

	game *movetree.Snapshot // takes the place of Write
}

// GameExport offers a game, as it is now, as PGN. It can be put back into the file that it came from.
func GameExport(name, stem string, game *movetree.Game) Export {
	return Export{Name: name + " as PGN", File: stem + ".pgn", game: new(game.Snapshot())}
}

// TableExport offers a table as CSV. Stem is the file name without its extension.
func TableExport(name, stem string, table report.Table) Export {
	return Export{Name: name + " as CSV", File: stem + ".csv", Write: table.WriteCSV}
}

// JSONExport offers a value as JSON.
func JSONExport(name, stem string, value any) Export {
	return Export{Name: name + " as JSON", File: stem + ".json", Write: func(w io.Writer) error { return report.WriteJSON(w, value) }}
}

// ChartExports offers a chart as PNG and as SVG.
func ChartExports(name, stem string, chart report.Chart) []Export {
	return []Export{
		{Name: name + " as PNG", File: stem + ".png", Write: chart.WritePNG},
		{Name: name + " as SVG", File: stem + ".svg", Write: chart.WriteSVG},
	}
}

// Export asks which of the exports to save and where, and before it replaces a file.
func (e *Env) Export(exports ...Export) {
	if len(exports) == 1 {
		e.askDestination(exports[0])
		return
	}
	choices := make([]Choice, len(exports))
	for i, export := range exports {
		choices[i] = Choice{export.Name, export.File, func() { e.askDestination(export) }}
	}
	e.Choose("Export", 0, choices...)
}

func (e *Env) askDestination(export Export) {
	folder, _ := os.Getwd() // only for the hint
	e.Ask(Prompt{Title: "Save: " + export.Name, Hint: "In " + folder, Text: export.File, Submit: func(text string) error {
		path, extension := ExpandPath(text), filepath.Ext(export.File)
		if path == "" {
			return errors.New("type a file name")
		}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			path = filepath.Join(path, export.File)
		}
		if filepath.Ext(path) == "" {
			path += extension
		}
		if !strings.EqualFold(filepath.Ext(path), extension) {
			return fmt.Errorf("the name must end in %s", extension)
		}
		if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("there is no folder %s", filepath.Dir(path))
		}
		overwrite := func() { e.save(export, path, true) }
		switch _, err := os.Lstat(path); {
		case err != nil:
			e.save(export, path, false)
		case !files.IsInput(path):
			e.Confirm(path+" exists. Overwrite it?", overwrite)
		case export.game != nil:
			e.Confirm("Put this game back in its place in "+path+"?\nThe rest of the file stays.", overwrite)
		default:
			return files.ErrIsInput
		}
		return nil
	}})
}

func (e *Env) save(export Export, path string, overwrite bool) {
	Load(e, "saving", func(ctx context.Context, feed *Feed) (struct{}, error) {
		if export.game != nil {
			return struct{}{}, export.game.Save(path, overwrite)
		}
		return struct{}{}, files.Write(path, overwrite, func(file io.Writer) error {
			if export.WriteLong != nil {
				return export.WriteLong(ctx, file, feed.Progress)
			}
			return export.Write(&watchedWriter{ctx: ctx, feed: feed, file: file})
		})
	}, func(struct{}) {
		e.Notify("Saved %s", path)
		if export.Saved != nil {
			export.Saved()
		}
	})
}

// A watchedWriter reports the bytes written, and fails once its job is cancelled.
type watchedWriter struct {
	ctx     context.Context
	feed    *Feed
	file    io.Writer
	written int64
}

func (w *watchedWriter) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	w.written += int64(len(p))
	w.feed.Progress(report.Progress{Done: w.written, Unit: "bytes"})
	return w.file.Write(p)
}
