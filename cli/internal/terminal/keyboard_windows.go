package terminal

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/windows"
)

const screenDevice = "CONOUT$"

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

// closeKeys does not wait, since Close waits for a read of the console, and one
// that begins just after the cancelling lasts until the next key.
func closeKeys(tty *os.File) {
	_ = windows.CancelIoEx(windows.Handle(tty.Fd()), nil) // fails if there is no read
	go tty.Close()
}

func singleKeys(tty *os.File) (restore func()) {
	return changeMode(tty, windows.ENABLE_VIRTUAL_TERMINAL_INPUT, windows.ENABLE_LINE_INPUT|windows.ENABLE_ECHO_INPUT)
}

// rawKeys takes Ctrl-C and the mouse from the console too.
func rawKeys(tty *os.File) (restore func()) {
	return changeMode(tty, windows.ENABLE_VIRTUAL_TERMINAL_INPUT|windows.ENABLE_EXTENDED_FLAGS,
		windows.ENABLE_LINE_INPUT|windows.ENABLE_ECHO_INPUT|windows.ENABLE_PROCESSED_INPUT|windows.ENABLE_QUICK_EDIT_MODE)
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

func isLocked() bool {
	mutex, err := windows.OpenMutex(windows.SYNCHRONIZE, false, lockName())
	return err == nil && windows.CloseHandle(mutex) == nil
}
