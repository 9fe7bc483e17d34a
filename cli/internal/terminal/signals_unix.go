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
		signals := make(chan os.Signal, 1)
		signal.Notify(signals, which)
		return signals
	}
	resumed := notify(unix.SIGCONT)
	resized := notify(unix.SIGWINCH)
	suspended := make(chan os.Signal, 1)
	if HasJobControl() { // Without job control, the system discards Ctrl-Z.
		signal.Notify(suspended, unix.SIGTSTP)
	}
	done := make(chan struct{})
	go func() {
		for {
			select {
			case <-suspended:
				h.Suspend()
				// A SIGCONT that is still waiting belongs to an earlier stop, and must not undo this one.
				if len(resumed) > 0 {
					<-resumed
				}
				// Once Go has caught SIGTSTP it keeps its handler, so only SIGSTOP can stop the process.
				_ = unix.Kill(os.Getpid(), unix.SIGSTOP) // A process can always signal itself.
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

// HasJobControl reports whether a shell could continue this process if it
// stopped. None can if it is in the first group of its session, as under ssh -t.
func HasJobControl() bool {
	session, _ := unix.Getsid(0) // A process can always ask about itself.
	return session != processGroup()
}

// Raise ends the process by a signal that it caught. It returns if the signal
// is ignored, or is one that Go would answer with a trace.
func Raise(which syscall.Signal) {
	endsQuietly := which == unix.SIGINT || which == unix.SIGTERM || which == unix.SIGHUP
	if endsQuietly && !signal.Ignored(which) {
		signal.Reset(which)
		_ = unix.Kill(os.Getpid(), which)
		time.Sleep(time.Second) // Another thread may take the signal, and needs time to do so.
	}
}

// StopJob stops every process of the job, as Ctrl-Z does. It is for a program that reads Ctrl-Z as a key.
func StopJob() { _ = unix.Kill(0, unix.SIGTSTP) }
