package files

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

const (
	settingsVersion = 1
	maxSettings     = 1 << 20
)

// Settings are the user's own defaults for the flags of the same names, and the
// look of the app. An empty one is not set.
type Settings struct {
	Version      int    `toml:"version"`
	Sources      string `toml:"sources"`
	Syzygy       string `toml:"syzygy"`
	Engine       string `toml:"engine"`
	EngineTime   string `toml:"engine-time"`
	TablebaseURL string `toml:"tablebase-url"`
	Theme        string `toml:"theme"`
	Board        string `toml:"board"`
}

// SettingsPath is where the settings are kept.
func SettingsPath() (string, error) {
	folder, err := ConfigDir()
	return filepath.Join(folder, "settings.toml"), err
}

// ReadSettings reads a settings file. One that does not exist sets nothing.
func ReadSettings(path string) (Settings, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Settings{}, nil
	case err != nil:
		return Settings{}, err
	case !info.Mode().IsRegular() || info.Size() > maxSettings:
		return Settings{}, fmt.Errorf("%s: not a file of up to %s", path, formatSize(maxSettings))
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return Settings{}, err
	}
	settings, _, err := parseSettings(data)
	if err != nil {
		return Settings{}, fmt.Errorf("%s: %w", path, err)
	}
	return settings, nil
}

func parseSettings(data []byte) (settings Settings, text string, err error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return settings, "", nil
	}
	if text, err = DecodeText(data); err != nil {
		return settings, "", err
	}
	err = toml.Unmarshal([]byte(text), &settings)
	if settings.Version > settingsVersion {
		return settings, "", fmt.Errorf("format %d needs a newer chesslab", settings.Version)
	}
	if fault := new(toml.DecodeError); errors.As(err, &fault) {
		line, _ := fault.Position()
		err = fmt.Errorf("line %d: %w", line, err)
	}
	return settings, text, err
}

// SaveSettings sets some keys of a settings file, and takes out those whose value is empty.
// Only their lines change, so that comments and the keys of later versions stay.
func SaveSettings(path string, values map[string]string) error {
	return Update(path, func(old []byte) ([]byte, error) {
		settings, text, err := parseSettings(old)
		if err != nil {
			return nil, err
		}
		// Keys at the top level come before the first table.
		top, tables := text, ""
		if at := regexp.MustCompile(`(?m)^[ \t]*\[`).FindStringIndex(text); at != nil {
			top, tables = text[:at[0]], text[at[0]:]
		}
		if top != "" && !strings.HasSuffix(top, "\n") {
			top += "\n"
		}
		if settings.Version == 0 {
			top = fmt.Sprintf("version = %d\n%s", settingsVersion, top)
		}
		for _, key := range slices.Sorted(maps.Keys(values)) {
			var line []byte
			if values[key] != "" {
				if line, err = toml.Marshal(map[string]string{key: values[key]}); err != nil {
					return nil, err
				}
			}
			if pattern := regexp.MustCompile(`(?mi)^[ \t]*` + regexp.QuoteMeta(key) + `[ \t]*=.*\n`); pattern.MatchString(top) {
				top = pattern.ReplaceAllLiteralString(top, string(line))
			} else {
				top += string(line)
			}
		}
		if _, _, err := parseSettings([]byte(top + tables)); err != nil {
			return nil, errors.New("its layout is too unusual to change here; edit it by hand")
		}
		return []byte(top + tables), nil
	})
}
