package frame

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"chesslab/engine/files"
)

// FilePrompt asks for something to open.
type FilePrompt struct {
	Title, Hint string
	// Folders lets a folder be the answer, by a second enter once its files are listed.
	Folders bool
	// Open gets what was typed, with ~ expanded and quotes removed. It may be
	// a URL or nothing that exists. An error keeps the prompt open.
	Open func(name string) error
	// Read, if set, takes pasted text that names no file.
	Read func(text string) error
}

// AskFile opens the file picker. It lists the tab's recent files and the
// folder that is typed, and completes names.
func (e *Env) AskFile(p FilePrompt) {
	const separator = string(filepath.Separator)
	picker, recent := &prompt{centred: true}, e.recentFiles()
	picker.Prompt = Prompt{Title: p.Title, Hint: p.Hint, Suggest: func(text string) []Choice {
		if text == "" {
			return slices.Concat(recent, SuggestFiles(""), []Choice{{Name: ".." + separator}})
		}
		return SuggestFiles(text)
	}, Submit: func(text string) error {
		matches, chosen := picker.suggestions.choices, picker.suggestions.selected
		if _, err := os.Stat(ExpandPath(text)); err != nil && text != "" && len(matches) == 1 {
			text, chosen = matches[0].Name, true
		}
		if info, err := os.Stat(ExpandPath(text)); err == nil && info.IsDir() {
			folder := unquote(text) // a separator after the closing quote would name nothing
			listed := os.IsPathSeparator(folder[len(folder)-1])
			if !listed {
				folder += separator
			}
			if !p.Folders || !listed || chosen {
				picker.set(folder)
				e.Open(picker)
				return nil
			}
		}
		return e.openFile(p, ExpandPath(text))
	}}
	e.ask(picker)
}

func (e *Env) openFile(p FilePrompt, name string) error {
	switch name {
	case "":
		return errors.New("type a name, or choose one with the arrow keys")
	case files.Stdin:
		return errors.New("standard input can be named only on the command line")
	}
	err := p.Open(name)
	if err == nil {
		e.Remember(name)
	}
	return err
}

// openPasted opens what a paste names, as when a file is dropped on the terminal, or else reads the text itself.
func (e *Env) openPasted(p FilePrompt, text string) error {
	name := ExpandPath(text)
	switch _, missing := os.Stat(name); {
	case name == "":
		return nil
	case missing == nil || files.IsURL(name):
		return e.openFile(p, name)
	case p.Read == nil:
		return errors.New("the pasted text names no file")
	}
	return p.Read(text)
}

// Remember adds a file to the tab's recent ones. An address is left out, for it may hold a secret, and so is standard input.
func (e *Env) Remember(name string) {
	path, err := filepath.Abs(name)
	if _, missing := os.Stat(name); err != nil || missing != nil || name == files.Stdin {
		return
	}
	e.recent = slices.Insert(e.recent, 0, path)
	if store := e.model.config.Recent; store != "" {
		// The list is a convenience: a failure to keep it should not spoil the opening.
		e.model.workers.Go(func() { _ = files.AddRecent(store, e.page.Title, path) })
	}
}

// recentFiles lists those that still exist, by their shortest names.
func (e *Env) recentFiles() (choices []Choice) {
	const most = 5
	stored, _ := files.ReadRecent(e.model.config.Recent, e.page.Title)
	here, _ := os.Getwd()
	home, _ := os.UserHomeDir()
	for _, path := range slices.Concat(e.recent, stored) {
		choice := Choice{Name: path, Detail: "recent"}
		if name, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(name) {
			choice.Name = name
		} else if name, err := filepath.Rel(home, path); err == nil && filepath.IsLocal(name) {
			choice.Name = filepath.Join("~", name)
		}
		if _, err := os.Stat(path); err == nil && len(choices) < most && !slices.ContainsFunc(choices, choice.same) {
			choices = append(choices, choice)
		}
	}
	return choices
}

// ExpandPath undoes what shells and file managers do to a path: quotes around
// it, a backslash before each space, and ~ for the home folder.
func ExpandPath(text string) string {
	text = unquote(text)
	if rest, ok := strings.CutPrefix(text, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		if home, err := os.UserHomeDir(); err == nil {
			return home + rest
		}
	}
	return text
}

func unquote(text string) string {
	text = strings.TrimSpace(text)
	if n := len(text); n >= 2 && text[0] == text[n-1] && strings.ContainsRune(`'"`, rune(text[0])) {
		text = text[1 : n-1]
	} else if filepath.Separator == '/' {
		text = strings.ReplaceAll(text, `\ `, " ")
	}
	return text
}

// SuggestFiles lists the entries of the typed folder that start with the typed name, folders first.
func SuggestFiles(text string) []Choice {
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
			files = append(files, Choice{Name: folder + name, Detail: humanize.Bytes(uint64(info.Size()))})
		}
		if len(folders)+len(files) == most {
			break
		}
	}
	return append(folders, files...)
}
