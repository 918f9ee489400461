// Package refdata finds third-party reference files for tests.
//
// The files are not ours to distribute. They live beside the module, in
// ../shared/data, or in the folder named by CHESSLAB_REFDATA.
//
// This package is no part of the module's API. It lies under testdata, which
// the go command leaves out of ./..., because the tests of every layer use it
// and no internal folder is within reach of them all.
package refdata

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns the path of the reference file or folder rel, given with
// forward slashes. It skips the test where the reference folder is absent, and
// fails it where the folder is there but rel is not.
func Path(t testing.TB, rel string) string {
	t.Helper()
	root := os.Getenv("CHESSLAB_REFDATA")
	if root == "" {
		root = filepath.Join(moduleRoot(t), "..", "shared", "data")
	}
	if _, err := os.Stat(root); err != nil {
		t.Skipf("third-party reference data is absent: %v", err)
	}
	path := filepath.Join(root, filepath.FromSlash(rel))
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("reference file: %v", err)
	}
	return path
}

func moduleRoot(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatalf("find the module root: %v", err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			t.Skip("third-party reference data is absent: not inside the module")
		}
		dir = parent
	}
}
