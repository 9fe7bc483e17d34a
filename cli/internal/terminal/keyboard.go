package terminal

import (
	"errors"
	"io"
	"os"
	"runtime"
	"sync/atomic"
)

// The reasons that the keys cannot be had.
var (
	ErrNone    = errors.New("there is none")
	ErrClaimed = errors.New("another stage of the pipe has the terminal's keys")
)

// Exists reports whether the process has a terminal whose keys it could read.
func Exists() bool {
	tty, err := openKeys()
	return err == nil && tty.Close() == nil
}

// A Keyboard is the terminal's keys, claimed for this process.
type Keyboard struct {
	tty     *os.File
	release func()
	restore func() // nil until the mode is first changed
}

// claimed says that this process has the keys.
var claimed atomic.Bool

// IsClaimed reports whether any stage of the pipe has the keys.
func IsClaimed() bool { return claimed.Load() || isLocked() }

// Claim takes the keys, unless another stage of the pipe has them.
func Claim() (*Keyboard, error) {
	tty, err := openKeys()
	if err != nil {
		return nil, ErrNone
	}
	release, ok := lock()
	if !ok {
		_ = tty.Close()
		return nil, ErrClaimed
	}
	claimed.Store(true)
	return &Keyboard{tty: tty, release: release}, nil
}

// Listen returns the events until [Keyboard.Close]. Keys come one at a time and
// without echo, once [Keyboard.Resume] is called.
func (k *Keyboard) Listen() <-chan Event {
	reads, events := make(chan []byte), make(chan Event, 64)
	go decodeEvents(reads, events)
	go func() {
		defer close(reads)
		for {
			typed := make([]byte, 1024)
			n, err := k.tty.Read(typed)
			isCtrlZ := runtime.GOOS == "windows" && errors.Is(err, io.EOF)
			if err != nil && !isCtrlZ {
				return
			}
			reads <- typed[:n]
		}
	}()
	return events
}

// Resume puts the terminal in the mode for single keys.
func (k *Keyboard) Resume() { k.setMode(singleKeys) }

// setMode reports whether it could. Only the first mode found counts as the usual
// one: a job may be stopped before it has put that back, and find its own later.
func (k *Keyboard) setMode(change func(tty *os.File) (restore func())) bool {
	restore := change(k.tty)
	if k.restore == nil {
		k.restore = restore
	}
	return restore != nil
}

// Suspend gives the terminal its usual mode back.
func (k *Keyboard) Suspend() {
	if k.restore != nil {
		k.restore()
	}
}

// Close restores the terminal and gives up the claim.
func (k *Keyboard) Close() {
	k.Suspend()
	closeKeys(k.tty)
	k.release()
	claimed.Store(false)
}
