//go:build !linux && !darwin

package pieces

func machineMemory() int64 { return usualMachine }
