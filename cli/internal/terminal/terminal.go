// Package terminal is what the stages of a pipe need to share one terminal: its
// modes, its signals, and its keys, which only one stage may own.
package terminal

import (
	"os"

	"github.com/mattn/go-isatty"
	"golang.org/x/term"
)

// ClearLine goes before a message, to wipe what a drawing left on its line.
const ClearLine = "\r\x1b[K"

// Is reports whether a standard stream is a terminal.
func Is(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && (isatty.IsTerminal(file.Fd()) || isatty.IsCygwinTerminal(file.Fd()))
}

// IsCapable reports whether a stream is a terminal that takes escape codes.
func IsCapable(stream any) bool {
	return Is(stream) && os.Getenv("TERM") != "dumb" && enableEscapes(stream.(*os.File))
}

// Size returns the size of a stream's terminal, or 80 by 24 if that is not known.
func Size(stream any) (cols, rows int) {
	if file, ok := stream.(*os.File); ok {
		if cols, rows, err := term.GetSize(int(file.Fd())); err == nil && cols > 0 && rows > 0 {
			return cols, rows
		}
	}
	return 80, 24
}
