//go:build unix

package terminal

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"

	"golang.org/x/sys/unix"
)

func enableEscapes(*os.File) bool { return true }

// control runs use with a file's descriptor. File.Fd would stop Close from
// interrupting a Read.
func control(file *os.File, use func(fd int)) {
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { use(int(fd)) }) // fails only once it is closed
	}
}

// inForeground reports whether this job may use the terminal without being stopped.
func inForeground(tty *os.File) (yes bool) {
	control(tty, func(fd int) {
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

// singleKeys leaves signals on, so that Ctrl-C still reaches every stage.
func singleKeys(tty *os.File) (restore func()) {
	if !inForeground(tty) {
		return nil
	}
	control(tty, func(fd int) {
		usual, err := unix.IoctlGetTermios(fd, getMode)
		if err != nil {
			return
		}
		mode := *usual
		mode.Lflag &^= unix.ICANON | unix.ECHO
		mode.Cc[unix.VMIN], mode.Cc[unix.VTIME] = 1, 0
		if unix.IoctlSetTermios(fd, setMode, &mode) == nil {
			restore = func() { control(tty, func(fd int) { _ = unix.IoctlSetTermios(fd, setMode, usual) }) }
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

// IsClaimed reports whether another stage has the keys. A stage that has them
// itself must not ask, since closing the file would drop its lock.
func IsClaimed() bool {
	file, claim, err := lockFile(0)
	if err != nil {
		return false
	}
	defer file.Close()
	return unix.FcntlFlock(file.Fd(), unix.F_GETLK, claim) == nil && claim.Type != unix.F_UNLCK
}

// Follow calls the hooks until stop is called.
func (h Hooks) Follow() (stop func()) {
	// Each signal has its own channel, so that a burst of one cannot crowd out another.
	follow := func(which os.Signal) chan os.Signal {
		c := make(chan os.Signal, 1)
		signal.Notify(c, which)
		return c
	}
	suspended, resumed, resized := follow(unix.SIGTSTP), follow(unix.SIGCONT), follow(unix.SIGWINCH)
	done := make(chan struct{})
	go func() {
		for {
			select {
			case <-suspended:
				h.Suspend()
				if len(resumed) > 0 { // from before, so it must not undo this
					<-resumed
				}
				_ = unix.Kill(os.Getpid(), unix.SIGSTOP) // cannot fail for this process
			case <-resumed:
				h.Resume()
			case <-resized:
				h.Resize()
			case <-done:
				return
			}
		}
	}()
	return func() {
		signal.Stop(suspended)
		signal.Stop(resumed)
		signal.Stop(resized)
		close(done)
	}
}

// StopJob does what Ctrl-Z would, for a program that reads it as a key.
func StopJob() { _ = unix.Kill(0, unix.SIGTSTP) }

// IgnoreBrokenPipes makes a write to a closed pipe fail, instead of ending the process.
func IgnoreBrokenPipes() { signal.Ignore(unix.SIGPIPE) }

// IsBrokenPipe reports whether err says that a pipe's reader has left.
func IsBrokenPipe(err error) bool { return errors.Is(err, unix.EPIPE) }

// ReaderLeft reports whether nothing reads from a pipe any more. A stage that
// is not writing would never learn that otherwise.
func ReaderLeft(pipe *os.File) (left bool) {
	control(pipe, func(fd int) {
		fds := []unix.PollFd{{Fd: int32(fd), Events: unix.POLLOUT}}
		n, err := unix.Poll(fds, 0)
		left = err == nil && n > 0 && fds[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0
	})
	return left
}
