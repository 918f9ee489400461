package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

func TestImportsRunOneWay(t *testing.T) {
	terminal := []string{"chesslab/tui", "github.com/charmbracelet/", "charm.land/", "golang.org/x/term"}
	for layer, banned := range map[string][]string{
		"stats":  terminal,
		"engine": append([]string{"chesslab/stats"}, terminal...),
		"assets": {"chesslab/"},
	} {
		err := filepath.WalkDir(filepath.Join("..", "..", layer), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
			if err != nil {
				return err
			}
			for _, imported := range file.Imports {
				for _, prefix := range banned {
					if strings.HasPrefix(imported.Path.Value, `"`+prefix) {
						t.Errorf("%s imports %s", path, imported.Path.Value)
					}
				}
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	}
}
