package terminal

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// Hooks are called as the process is stopped and continued, and as its window changes.
type Hooks struct{ Suspend, Resume, Resize func() }

// CatchSignals calls caught with the first signal that would have ended the
// process, unless ctx ends first. A second signal has its usual effect.
func CatchSignals(ctx context.Context, caught func(syscall.Signal)) {
	signals := make(chan os.Signal, 1)
	for _, which := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(which) { // Catching an ignored signal would undo nohup.
			signal.Notify(signals, which)
		}
	}
	go func() {
		defer signal.Stop(signals)
		select {
		case which := <-signals:
			caught(which.(syscall.Signal))
		case <-ctx.Done():
		}
	}()
}
