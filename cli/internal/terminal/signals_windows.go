package terminal

import (
	"os"
	"syscall"
	"time"
)

// Install calls Resize until stop is called. Windows has no job control, and no
// signal for a new size, so the size is polled.
func (h Hooks) Install() (stop func()) {
	console, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		return func() {}
	}
	done := make(chan struct{})
	go func() {
		defer console.Close()
		cols, rows := Size(console)
		for {
			select {
			case <-done:
				return
			case <-time.After(time.Second / 4):
			}
			if newCols, newRows := Size(console); newCols != cols || newRows != rows {
				cols, rows = newCols, newRows
				h.Resize()
			}
		}
	}()
	return func() { close(done) }
}

// Raise does nothing: a process can only exit.
func Raise(syscall.Signal) {}

// HasJobControl reports false: Windows cannot stop and continue a job.
func HasJobControl() bool { return false }

// StopJob does nothing.
func StopJob() {}
