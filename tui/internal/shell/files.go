package shell

import (
	"errors"
	"os"
	"path/filepath"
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
}

// AskFile opens a prompt that lists and completes file names.
func (e *Env) AskFile(p FilePrompt) {
	submit := func(text string) error {
		name := ExpandPath(text)
		switch name {
		case "":
			return errors.New("type a name, or choose one with the arrow keys")
		case files.Stdin:
			return errors.New("standard input can be named only on the command line")
		}
		return p.Open(name)
	}
	descend := func(text string) (string, bool) {
		info, err := os.Stat(ExpandPath(text))
		if err != nil || !info.IsDir() {
			return "", false
		}
		text = unquote(text) // a separator after the closing quote would name nothing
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
