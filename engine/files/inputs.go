package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// ErrIsInput means that a file was not replaced, because the program has read it.
var ErrIsInput = errors.New("the file is also an input, and what it holds would be lost; choose another name")

// inputs holds every file that any [Opener] has opened. It belongs to the
// process, so that no writer has to be told what some reader has read.
var inputs sync.Map // absolute path -> fs.FileInfo

// noteInput remembers r, if it is a regular file.
func noteInput(r io.Reader) {
	file, ok := r.(*os.File)
	if !ok {
		return
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		path, _ := filepath.Abs(followLinks(file.Name())) // without a path it is still known by its info
		inputs.Store(path, info)
	}
}

// IsInput reports whether path leads to a file that the program has opened, by
// whatever name or link, or as standard input.
func IsInput(path string) bool {
	target, err := os.Stat(path)
	if err != nil {
		return false
	}
	for name, value := range inputs.Range {
		// A file may have been saved anew under its name, or moved. The number
		// of a deleted file is given out again, so that alone proves nothing.
		then := value.(fs.FileInfo)
		if isFile(name.(string), target) ||
			os.SameFile(then, target) && then.Size() == target.Size() && then.ModTime().Equal(target.ModTime()) {
			return true
		}
	}
	return false
}
