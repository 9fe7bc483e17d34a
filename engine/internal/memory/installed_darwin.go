package memory

import "golang.org/x/sys/unix"

func installed() int64 {
	size, _ := unix.SysctlUint64("hw.memsize") // 0, for unknown, on failure
	return int64(size)
}
