// Package interrupt catches Ctrl-C and the other signals that would end the process.
package interrupt

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// A Catcher hands signals to a function, between Start and Stop. Until it is
// started, signals have their usual effect. It may be used by several goroutines.
type Catcher struct {
	handle func(syscall.Signal)

	signals chan os.Signal
	flushes chan chan struct{} // Each request is closed when no signal waits any more.
	stopped chan struct{}

	mu    sync.Mutex
	state state
}

type state int

const (
	notStarted state = iota
	catching
	stopped
)

// NewCatcher returns a catcher that will call handle with one signal at a time.
func NewCatcher(handle func(syscall.Signal)) *Catcher {
	return &Catcher{
		handle:  handle,
		signals: make(chan os.Signal, 2), // There is room for two quick Ctrl-Cs.
		flushes: make(chan chan struct{}),
		stopped: make(chan struct{}),
	}
}

// Start begins to catch signals. Only its first call has an effect.
func (c *Catcher) Start() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.state != notStarted {
		return
	}
	c.state = catching
	for _, which := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		// Catching a signal that is ignored would undo nohup.
		if !signal.Ignored(which) {
			signal.Notify(c.signals, which)
		}
	}
	go c.serve()
}

func (c *Catcher) serve() {
	for {
		select {
		case which := <-c.signals:
			c.handle(which.(syscall.Signal))
		case flushed := <-c.flushes:
			for len(c.signals) > 0 {
				which := <-c.signals
				c.handle(which.(syscall.Signal))
			}
			close(flushed)
		case <-c.stopped:
			return
		}
	}
}

// Flush returns when the signals already sent to the process have been handled.
// A signal takes several threads to reach the handler, so other news of the same
// Ctrl-C, such as a closed pipe, can overtake it.
func (c *Catcher) Flush() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.state != catching {
		return
	}
	awaitDelivery()
	flushed := make(chan struct{})
	c.flushes <- flushed
	<-flushed
}

// Stop gives signals their usual effect again. It must be called only once.
func (c *Catcher) Stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.state = stopped
	signal.Stop(c.signals)
	close(c.stopped)
}
