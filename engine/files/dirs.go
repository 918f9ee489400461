package files

import (
	"os"
	"path/filepath"
)

// ConfigDir is chesslab's folder among the user's settings. It need not exist.
func ConfigDir() (string, error) { return userDir(os.UserConfigDir, "XDG_CONFIG_HOME", ".config") }

// CacheDir is chesslab's folder among the user's caches. It need not exist.
func CacheDir() (string, error) { return userDir(os.UserCacheDir, "XDG_CACHE_HOME", ".cache") }

// userDir ignores a relative path in the variable, as the XDG Base Directory
// Specification asks. The standard library fails on one.
func userDir(system func() (string, error), variable, usual string) (string, error) {
	dir, err := system()
	if err != nil && os.Getenv(variable) != "" {
		dir, err = os.UserHomeDir()
		dir = filepath.Join(dir, usual)
	}
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "chesslab"), nil
}
