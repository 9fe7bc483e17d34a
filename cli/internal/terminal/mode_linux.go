package terminal

import "golang.org/x/sys/unix"

// The ioctl requests that read and write a terminal's mode.
const (
	getModeRequest = unix.TCGETS
	setModeRequest = unix.TCSETS
)
