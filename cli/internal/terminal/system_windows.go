package terminal

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/windows"
)

func changeMode(file *os.File, set, unset uint32) (restore func()) {
	var usual uint32
	console := windows.Handle(file.Fd())
	if windows.GetConsoleMode(console, &usual) != nil || windows.SetConsoleMode(console, usual&^unset|set) != nil {
		return nil
	}
	return func() { _ = windows.SetConsoleMode(console, usual) }
}

func enableEscapes(file *os.File) bool {
	return changeMode(file, windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING, 0) != nil
}

func openKeys() (*os.File, error) { return os.OpenFile("CONIN$", os.O_RDWR, 0) }

func singleKeys(tty *os.File) (restore func()) {
	return changeMode(tty, 0, windows.ENABLE_LINE_INPUT|windows.ENABLE_ECHO_INPUT)
}

// The stages of a pipe share a parent. The claim is a mutex named after it.
func lockName() *uint16 {
	return windows.StringToUTF16Ptr(fmt.Sprintf(`Local\life-keys-%d`, os.Getppid()))
}

func lock() (release func(), ok bool) {
	mutex, err := windows.CreateMutex(nil, false, lockName())
	release = func() { _ = windows.CloseHandle(mutex) }
	if errors.Is(err, windows.ERROR_ALREADY_EXISTS) {
		release()
		return nil, false
	}
	return release, true
}

// IsClaimed reports whether a stage has the keys.
func IsClaimed() bool {
	mutex, err := windows.OpenMutex(windows.SYNCHRONIZE, false, lockName())
	return err == nil && windows.CloseHandle(mutex) == nil
}

// Follow does nothing: Windows has no job control, and each drawing asks the size anew.
func (Hooks) Follow() (stop func()) { return func() {} }

// StopJob does nothing.
func StopJob() {}

// IgnoreBrokenPipes does nothing: there is no signal for them.
func IgnoreBrokenPipes() {}

// IsBrokenPipe reports whether err says that a pipe's reader has left.
func IsBrokenPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA)
}

// ReaderLeft reports false: only a write finds out.
func ReaderLeft(*os.File) bool { return false }
