//go:build unix

package terminal

import (
	"os"
	"os/signal"
	"syscall"
	"time"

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
	resumed, resized := notify(unix.SIGCONT), notify(unix.SIGWINCH)
	suspended := make(chan os.Signal, 1)
	if hasJobControl() { // otherwise the system discards Ctrl-Z
		signal.Notify(suspended, unix.SIGTSTP)
	}
	done := make(chan struct{})
	go func() {
		for {
			select {
			case <-suspended:
				h.Suspend()
				if len(resumed) > 0 { // from before, so it must not undo this
					<-resumed
				}
				// Go keeps its handler for SIGTSTP once it was caught, so that cannot stop us.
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

// hasJobControl reports whether a shell could continue this process if it
// stopped. None can if it is in the first group of its session, as under ssh -t.
func hasJobControl() bool {
	session, _ := unix.Getsid(0) // cannot fail for this process
	return session != processGroup()
}

// Raise ends the process by a signal that it caught. It returns if the signal
// is ignored, or is one that Go would answer with a trace.
func Raise(which syscall.Signal) {
	if (which == unix.SIGINT || which == unix.SIGTERM || which == unix.SIGHUP) && !signal.Ignored(which) {
		signal.Reset(which)
		_ = unix.Kill(os.Getpid(), which)
		time.Sleep(time.Second) // it may be another thread that takes it
	}
}

func stopJob() { _ = unix.Kill(0, unix.SIGTSTP) }
