//go:build unix

package terminal

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"life/cli/internal/stdio"
)

const screenDevice = "/dev/tty"

func enableEscapes(*os.File) bool { return true }

// inForeground reports whether this job may use the terminal without being stopped.
func inForeground(tty *os.File) (yes bool) {
	stdio.WithDescriptor(tty, func(fd int) {
		group, err := unix.IoctlGetInt(fd, unix.TIOCGPGRP)
		yes = err == nil && int32(group) == int32(processGroup())
	})
	return yes
}

func processGroup() int {
	group, _ := unix.Getpgid(0) // cannot fail for this process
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

// singleKeys leaves signals on, so that Ctrl-C still reaches every stage.
func singleKeys(tty *os.File) (restore func()) {
	return changeMode(tty, func(fd int) error {
		mode, err := unix.IoctlGetTermios(fd, getMode)
		if err != nil {
			return err
		}
		mode.Lflag &^= unix.ICANON | unix.ECHO
		mode.Cc[unix.VMIN], mode.Cc[unix.VTIME] = 1, 0
		return unix.IoctlSetTermios(fd, setMode, mode)
	})
}

// rawKeys turns signals off too.
func rawKeys(tty *os.File) (restore func()) {
	return changeMode(tty, func(fd int) error {
		_, err := term.MakeRaw(fd)
		return err
	})
}

// changeMode returns nil if it changed nothing. In the background the mode is the
// shell's, and the system would stop a job that sets it.
func changeMode(tty *os.File, change func(fd int) error) (restore func()) {
	ifInForeground := func(act func(fd int)) {
		if inForeground(tty) {
			stdio.WithDescriptor(tty, act)
		}
	}
	ifInForeground(func(fd int) {
		if usual, err := term.GetState(fd); err == nil && change(fd) == nil {
			restore = func() { ifInForeground(func(fd int) { _ = term.Restore(fd, usual) }) }
		}
	})
	return restore
}

// The stages of a pipe share a process group. The claim is a lock on that
// group's byte of an empty file, which the system drops if its holder dies.
func lockFile(flags int) (*os.File, *unix.Flock_t, error) {
	name := filepath.Join(os.TempDir(), fmt.Sprintf("life-keys-%d.lock", os.Getuid()))
	file, err := os.OpenFile(name, flags|os.O_RDWR|unix.O_NOFOLLOW, 0o600)
	return file, &unix.Flock_t{Type: unix.F_WRLCK, Start: int64(processGroup()), Len: 1}, err
}

func lock() (release func(), ok bool) {
	file, claim, err := lockFile(os.O_CREATE)
	if err != nil {
		return func() {}, true // with nowhere to agree, each stage goes ahead
	}
	release = func() { _ = file.Close() }
	if err := unix.FcntlFlock(file.Fd(), unix.F_SETLK, claim); errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EACCES) {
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
