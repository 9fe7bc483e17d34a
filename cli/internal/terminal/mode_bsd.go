//go:build darwin || dragonfly || freebsd || netbsd || openbsd

package terminal

import "golang.org/x/sys/unix"

// The ioctl requests that read and write a terminal's mode.
const (
	getModeRequest = unix.TIOCGETA
	setModeRequest = unix.TIOCSETA
)
