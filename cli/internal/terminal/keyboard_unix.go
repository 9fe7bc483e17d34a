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
	if !inForeground(tty) {
		return nil
	}
	stdio.WithDescriptor(tty, func(fd int) {
		usual, err := unix.IoctlGetTermios(fd, getMode)
		if err != nil {
			return
		}
		mode := *usual
		mode.Lflag &^= unix.ICANON | unix.ECHO
		mode.Cc[unix.VMIN], mode.Cc[unix.VTIME] = 1, 0
		if unix.IoctlSetTermios(fd, setMode, &mode) == nil {
			restore = func() { stdio.WithDescriptor(tty, func(fd int) { _ = unix.IoctlSetTermios(fd, setMode, usual) }) }
		}
	})
	return restore
}

// rawKeys turns signals off too. The system stops a job that asks for this in the
// background, until it is in the foreground.
func rawKeys(tty *os.File) (restore func()) {
	stdio.WithDescriptor(tty, func(fd int) {
		if usual, err := term.MakeRaw(fd); err == nil {
			restore = func() { stdio.WithDescriptor(tty, func(fd int) { _ = term.Restore(fd, usual) }) }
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
