package spill

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
)

// deleteOnClose is FILE_FLAG_DELETE_ON_CLOSE. Windows cannot unlink a file that is open.
const deleteOnClose = 0x04000000

func createNameless(folder string) (*os.File, error) {
	name := filepath.Join(folder, strings.Replace(filePattern, "*", rand.Text(), 1))
	return os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL|deleteOnClose, 0o600)
}
