package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"chesslab/engine/atomicfile"
	"chesslab/engine/source"
	"chesslab/stats/report"
)

// FilePrompt asks for something to open.
type FilePrompt struct {
	Title, Hint string
	// Folders lets a folder be the answer, by a second enter once its files are listed.
	Folders bool
	// Open gets what was typed, with ~ expanded and quotes removed. It may be
	// a URL or nothing that exists. An error keeps the prompt open.
	Open func(name string) error
}

// AskFile opens a prompt that lists and completes file names.
func (e *Env) AskFile(p FilePrompt) {
	submit := func(text string) error {
		switch text {
		case "":
			return errors.New("type a name, or choose one with the arrow keys")
		case source.Stdin:
			return errors.New("standard input can be named only on the command line")
		}
		return p.Open(ExpandPath(text))
	}
	descend := func(text string) (string, bool) {
		info, err := os.Stat(ExpandPath(text))
		if err != nil || !info.IsDir() {
			return "", false
		}
		listed := os.IsPathSeparator(text[len(text)-1])
		if !listed {
			text += string(filepath.Separator)
		}
		prompt, _ := e.model.dialog.(*promptDialog)
		return text, !p.Folders || !listed || prompt.suggestions.cursor >= 0
	}
	e.ask(Prompt{Title: p.Title, Hint: p.Hint, Submit: submit, Suggest: suggestFiles}, descend)
}

// ExpandPath undoes what shells and file managers do to a path: quotes around
// it, a backslash before each space, and ~ for the home folder.
func ExpandPath(text string) string {
	text = strings.TrimSpace(text)
	if n := len(text); n >= 2 && text[0] == text[n-1] && strings.ContainsRune(`'"`, rune(text[0])) {
		text = text[1 : n-1]
	} else if filepath.Separator == '/' {
		text = strings.ReplaceAll(text, `\ `, " ")
	}
	if rest, ok := strings.CutPrefix(text, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		if home, err := os.UserHomeDir(); err == nil {
			return home + rest
		}
	}
	return text
}

// suggestFiles lists the entries of the typed folder that start with the typed name, folders first.
func suggestFiles(text string) []Choice {
	const most = 500
	folder, start := filepath.Split(text)
	entries, _ := os.ReadDir(filepath.Clean(ExpandPath(folder))) // what cannot be listed has no suggestions
	var folders, files []Choice
	for _, entry := range entries {
		name := entry.Name()
		if name[0] == '.' && start == "" || !strings.HasPrefix(strings.ToLower(name), strings.ToLower(start)) {
			continue
		}
		switch info, err := os.Stat(ExpandPath(folder) + name); {
		case err != nil:
		case info.IsDir():
			folders = append(folders, Choice{Name: folder + name + string(filepath.Separator)})
		default:
			files = append(files, Choice{folder + name, humanize.Bytes(uint64(info.Size()))})
		}
		if len(folders)+len(files) == most {
			break
		}
	}
	return append(folders, files...)
}

// Export is one file that a tab can save.
type Export struct {
	Name string // such as "Standings as CSV"
	File string // the suggested file name; the one typed must keep its extension
	// Write runs in the background, so it must read nothing that the tab may change.
	Write func(io.Writer) error
	Saved func() // if set, is called once the file is in place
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
	exports = slices.Clone(exports)
	choices := make([]Choice, len(exports))
	for i, export := range exports {
		choices[i] = Choice{export.Name, export.File}
	}
	e.Choose("Export", choices, 0, func(i int) { e.askDestination(exports[i]) })
}

func (e *Env) askDestination(export Export) {
	folder, _ := os.Getwd() // only for the hint
	e.Ask(Prompt{Title: "Save " + export.Name, Hint: "In " + folder, Text: export.File, Submit: func(text string) error {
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
		if _, err := os.Lstat(path); err == nil {
			e.Confirm(path+" exists. Overwrite it?", func() { e.save(export, path, true) })
		} else {
			e.save(export, path, false)
		}
		return nil
	}})
}

func (e *Env) save(export Export, path string, overwrite bool) {
	Load(e, "saving", func(ctx context.Context, feed *Feed) (struct{}, error) {
		return struct{}{}, atomicfile.Write(path, overwrite, func(file io.Writer) error {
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
