package stdio

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// IgnoreBrokenPipes does nothing: there is no signal for them.
func IgnoreBrokenPipes() {}

// IsBrokenPipe reports whether err says that a pipe's reader has left.
func IsBrokenPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA)
}

// ReaderLeft reports false: only a write finds out.
func ReaderLeft(*os.File) bool { return false }
