package terminal

import (
	"os"
	"syscall"
	"time"
)

// Install calls Resize until stop is called. Windows has no job control, and no
// signal for a new size.
func (h Hooks) Install() (stop func()) {
	console, err := os.OpenFile(screenDevice, os.O_RDWR, 0)
	if err != nil {
		return func() {}
	}
	done := make(chan struct{})
	go func() {
		defer console.Close()
		for cols, rows := Size(console); ; {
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

func hasJobControl() bool { return false }

func stopJob() {}
