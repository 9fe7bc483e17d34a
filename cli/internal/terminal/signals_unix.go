//go:build unix

package terminal

import (
	"os"
	"os/signal"

	"golang.org/x/sys/unix"
)

// Install calls the hooks until stop is called.
func (h Hooks) Install() (stop func()) {
	// Each signal has its own channel, so that a burst of one cannot crowd out another.
	notify := func(which os.Signal) chan os.Signal {
		c := make(chan os.Signal, 1)
		signal.Notify(c, which)
		return c
	}
	suspended, resumed, resized := notify(unix.SIGTSTP), notify(unix.SIGCONT), notify(unix.SIGWINCH)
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
