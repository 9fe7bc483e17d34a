// Package terminal is what the stages of a pipe need to share one terminal:
// the keys, which only one may own, and drawing that spares others' messages.
package terminal

import (
	"errors"
	"os"

	"github.com/mattn/go-isatty"
	"golang.org/x/term"
)

// The reasons that the keys cannot be had.
var (
	ErrNone    = errors.New("there is none")
	ErrClaimed = errors.New("another stage of the pipe has the terminal's keys")
)

// Is reports whether a standard stream is a terminal.
func Is(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && (isatty.IsTerminal(file.Fd()) || isatty.IsCygwinTerminal(file.Fd()))
}

// IsCapable reports whether a stream is a terminal that takes escape codes.
func IsCapable(stream any) bool {
	return Is(stream) && os.Getenv("TERM") != "dumb" && enableEscapes(stream.(*os.File))
}

// Size returns the size of a stream's terminal, or the usual one.
func Size(stream any) (cols, rows int) {
	if file, ok := stream.(*os.File); ok {
		if cols, rows, err := term.GetSize(int(file.Fd())); err == nil && cols > 0 && rows > 0 {
			return cols, rows
		}
	}
	return 80, 24
}

// Exists reports whether the process has a terminal whose keys it could read.
func Exists() bool {
	tty, err := openKeys()
	return err == nil && tty.Close() == nil
}

// A Keyboard is the terminal's keys, claimed for this process.
type Keyboard struct {
	tty     *os.File
	release func()
	restore func() // nil while the terminal is in its usual mode
}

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
	return &Keyboard{tty: tty, release: release}, nil
}

// Listen calls press, on a goroutine of its own, with each key until [Keyboard.Close].
// The keys come one at a time and without echo, once [Keyboard.Resume] is called.
func (k *Keyboard) Listen(press func(key byte)) {
	go func() {
		var keys [64]byte
		for {
			n, err := k.tty.Read(keys[:])
			if err != nil {
				return
			}
			for _, key := range keys[:n] {
				press(key)
			}
		}
	}()
}

// Resume puts the terminal in the mode for single keys.
func (k *Keyboard) Resume() {
	if k.restore == nil {
		k.restore = singleKeys(k.tty)
	}
}

// Suspend gives the terminal its usual mode back.
func (k *Keyboard) Suspend() {
	if k.restore != nil {
		k.restore()
		k.restore = nil
	}
}

// Close restores the terminal and gives up the claim.
func (k *Keyboard) Close() {
	k.Suspend()
	_ = k.tty.Close()
	k.release()
}

// Hooks are called as the process is stopped and continued, and as its window changes.
type Hooks struct{ Suspend, Resume, Resize func() }
