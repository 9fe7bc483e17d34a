package stdio

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// IgnoreBrokenPipes does nothing, because Windows has no signal for a broken pipe.
func IgnoreBrokenPipes() {}

// IsBrokenPipe reports whether err says that a pipe's reader has left.
func IsBrokenPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA)
}

// ReaderLeft always reports false. On Windows only a write finds that the reader has left.
func ReaderLeft(*os.File) bool { return false }
