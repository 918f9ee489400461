package pieces

import "golang.org/x/sys/unix"

func machineMemory() int64 {
	memory, err := unix.SysctlUint64("hw.memsize")
	if err != nil {
		return usualMachine
	}
	return int64(memory)
}
