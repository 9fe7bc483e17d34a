package memorycap

import "golang.org/x/sys/unix"

// installed returns the machine's memory in bytes, or 0 if that is not known.
func installed() int64 {
	size, _ := unix.SysctlUint64("hw.memsize") // A failure returns 0.
	return int64(size)
}
