//go:build unix

package terminal

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"life/cli/internal/stdio"
)

// enableEscapes has nothing to do, since a Unix terminal always takes escape codes.
func enableEscapes(*os.File) bool { return true }

// inForeground reports whether this job may use the terminal without being stopped.
func inForeground(tty *os.File) (foreground bool) {
	stdio.WithDescriptor(tty, func(fd int) {
		group, err := unix.IoctlGetInt(fd, unix.TIOCGPGRP)
		foreground = err == nil && int32(group) == int32(processGroup())
	})
	return foreground
}

func processGroup() int {
	group, _ := unix.Getpgid(0) // A process can always ask about itself.
	return group
}

func openKeys() (*os.File, error) {
	tty, err := os.Open("/dev/tty")
	if err == nil && !inForeground(tty) {
		return nil, errors.Join(ErrNone, tty.Close())
	}
	return tty, err
}

func closeKeys(tty *os.File) { _ = tty.Close() }

// singleKeys makes keys arrive one at a time and without echo. It leaves signals
// on, so that Ctrl-C still reaches every stage. It returns nil if it changed nothing.
func singleKeys(tty *os.File) (restore func()) {
	var usual *unix.Termios
	var err error
	stdio.WithDescriptor(tty, func(fd int) { usual, err = unix.IoctlGetTermios(fd, getModeRequest) })
	if usual == nil || err != nil {
		return nil
	}
	mode := *usual
	mode.Lflag &^= unix.ICANON | unix.ECHO
	mode.Cc[unix.VMIN] = 1
	mode.Cc[unix.VTIME] = 0
	if !setMode(tty, &mode) {
		return nil
	}
	return func() { setMode(tty, usual) }
}

// setMode reports whether it could set the mode. It does not try in the background,
// where the mode is the shell's and the system would stop a job that sets it.
func setMode(tty *os.File, mode *unix.Termios) (done bool) {
	if inForeground(tty) {
		stdio.WithDescriptor(tty, func(fd int) { done = unix.IoctlSetTermios(fd, setModeRequest, mode) == nil })
	}
	return done
}

// lockFile opens the file in which stages claim the keys, and describes this pipe's claim.
//
// The stages of a pipe share a process group. A claim is a lock on one byte of an
// empty file, at the offset of the group's number. The system drops the lock if its holder dies.
func lockFile(flags int) (*os.File, *unix.Flock_t, error) {
	name := filepath.Join(os.TempDir(), fmt.Sprintf("life-keys-%d.lock", os.Getuid()))
	file, err := os.OpenFile(name, flags|os.O_RDWR|unix.O_NOFOLLOW, 0o600)
	claim := &unix.Flock_t{Type: unix.F_WRLCK, Start: int64(processGroup()), Len: 1}
	return file, claim, err
}

func lock() (release func(), ok bool) {
	file, claim, err := lockFile(os.O_CREATE)
	if err != nil {
		// Without the file the stages cannot agree, so each one reads the keys.
		return func() {}, true
	}
	release = func() { _ = file.Close() }
	err = unix.FcntlFlock(file.Fd(), unix.F_SETLK, claim)
	heldByAnother := errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EACCES)
	if heldByAnother {
		release()
		return nil, false
	}
	return release, true
}

// isLocked must not be called by the stage that has the lock, since closing the
// file would drop it.
func isLocked() bool {
	file, claim, err := lockFile(0)
	if err != nil {
		return false
	}
	defer file.Close()
	return unix.FcntlFlock(file.Fd(), unix.F_GETLK, claim) == nil && claim.Type != unix.F_UNLCK
}
