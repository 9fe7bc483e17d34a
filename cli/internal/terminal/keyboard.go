package terminal

import (
	"errors"
	"io"
	"os"
	"runtime"
	"sync/atomic"
)

// The reasons why a stage cannot read the terminal's keys.
var (
	ErrNone    = errors.New("there is none")
	ErrClaimed = errors.New("another stage of the pipe has the terminal's keys")
)

// Exists reports whether the process has a terminal whose keys it could read.
// A job in the background has none.
func Exists() bool {
	tty, err := openKeys()
	return err == nil && tty.Close() == nil
}

// A Keyboard is the terminal's keys, claimed for this process.
type Keyboard struct {
	tty     *os.File
	release func() // gives up the claim
	restore func() // puts the usual mode back; nil until the mode is first changed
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

// Listen returns the keys that are typed, until [Keyboard.Close]. They come one at
// a time and without echo once [Keyboard.Resume] has been called.
func (k *Keyboard) Listen() <-chan Key {
	reads := make(chan []byte)
	keys := make(chan Key, 64)
	go k.read(reads)
	go decodeKeys(reads, keys)
	return keys
}

func (k *Keyboard) read(reads chan<- []byte) {
	defer close(reads)
	for {
		typed := make([]byte, 1024)
		size, err := k.tty.Read(typed)
		// The Windows console reports Ctrl-Z as the end of the file, but more keys can follow.
		isCtrlZ := runtime.GOOS == "windows" && errors.Is(err, io.EOF)
		if err != nil && !isCtrlZ {
			return
		}
		reads <- typed[:size]
	}
}

// Resume puts the terminal in the mode for single keys.
func (k *Keyboard) Resume() {
	restore := singleKeys(k.tty)
	// Only the first mode found is the usual one. A job may be stopped before it
	// has put that back, and then it finds its own mode when it is continued.
	if k.restore == nil {
		k.restore = restore
	}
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
