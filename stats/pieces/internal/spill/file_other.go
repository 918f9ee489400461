//go:build !windows

package spill

import "os"

func createNameless(folder string) (*os.File, error) {
	file, err := os.CreateTemp(folder, filePattern)
	if err == nil {
		_ = os.Remove(file.Name()) // if this fails, the next space removes it
	}
	return file, err
}
