package endgame

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"chesslab/engine/endgame/internal/store"
	"chesslab/engine/files"
)

// DefaultCacheDir is where the user's tables are kept unless they choose otherwise.
func DefaultCacheDir() (string, error) {
	dir, err := files.CacheDir()
	if err != nil {
		return "", fmt.Errorf("find a folder for the table cache: %w", err)
	}
	return filepath.Join(dir, "tables"), nil
}

// A CacheEntry is what a cache holds of one material.
type CacheEntry struct {
	// Material is a name such as "KRPvKR". The side that tries to win comes first.
	Material string
	Tables   int
	Size     Bytes
	Modified time.Time
}

// ListCache describes the tables in a folder, which need not exist.
func ListCache(dir string) ([]CacheEntry, error) {
	holdings, err := store.List(dir)
	if err != nil {
		return nil, fmt.Errorf("list the table cache: %w", err)
	}
	entries := make([]CacheEntry, len(holdings))
	for i, h := range holdings {
		entries[i] = CacheEntry{h.Material, h.Tables, Bytes(h.Bytes), h.Modified}
	}
	return entries, nil
}

// ClearCache deletes the tables of the named materials from a folder, or all if
// none is named. It deletes nothing else, and is safe while solvers use the folder.
func ClearCache(dir string, materials ...string) (freed Bytes, err error) {
	bytes, err := store.Clear(dir, func(material string) bool {
		return len(materials) == 0 || slices.ContainsFunc(materials, func(m string) bool { return strings.EqualFold(m, material) })
	})
	if err != nil {
		err = fmt.Errorf("clear the table cache: %w", err)
	}
	return Bytes(bytes), err
}
