package files

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

const (
	recentVersion = 1
	mostRecent    = 10
)

// recent is the stored form of the lists of recent files, each newest first.
type recent struct {
	Version int                 `json:"version"`
	Lists   map[string][]string `json:"lists"`
}

// RecentPath is where the names of recent files are kept.
func RecentPath() (string, error) {
	folder, err := ConfigDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(folder, "recent.json"), nil
}

// ReadRecent returns one list of recent files, newest first.
func ReadRecent(path, list string) ([]string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	stored, err := parseRecent(data)
	return stored.Lists[list], err
}

// parseRecent takes a damaged file as empty, so that the lists can start again.
func parseRecent(data []byte) (recent, error) {
	var stored recent
	err := json.Unmarshal(data, &stored)
	if stored.Version > recentVersion {
		return recent{}, fmt.Errorf("format %d needs a newer chesslab", stored.Version)
	}
	if err != nil || stored.Lists == nil {
		stored.Lists = map[string][]string{}
	}
	stored.Version = recentVersion
	return stored, nil
}

// AddRecent puts a file at the head of one list.
func AddRecent(path, list, file string) error {
	return Update(path, func(old []byte) ([]byte, error) {
		stored, err := parseRecent(old)
		if err != nil {
			return nil, err
		}
		others := slices.DeleteFunc(stored.Lists[list], func(other string) bool { return other == file })
		stored.Lists[list] = slices.Insert(others[:min(len(others), mostRecent-1)], 0, file)
		return json.MarshalIndent(stored, "", "  ")
	})
}
