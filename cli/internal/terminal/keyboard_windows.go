package terminal

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/windows"
)

// changeMode sets and unsets bits of a console's mode. It returns nil if it changed nothing.
func changeMode(file *os.File, set, unset uint32) (restore func()) {
	var usual uint32
	console := windows.Handle(file.Fd())
	if windows.GetConsoleMode(console, &usual) != nil {
		return nil
	}
	if windows.SetConsoleMode(console, usual&^unset|set) != nil {
		return nil
	}
	return func() { _ = windows.SetConsoleMode(console, usual) }
}

func enableEscapes(file *os.File) bool {
	return changeMode(file, windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING, 0) != nil
}

func openKeys() (*os.File, error) { return os.OpenFile("CONIN$", os.O_RDWR, 0) }

// closeKeys closes the console in the background, because Close waits for any read
// of it. A read that begins just after the cancelling lasts until the next key.
func closeKeys(tty *os.File) {
	_ = windows.CancelIoEx(windows.Handle(tty.Fd()), nil) // It fails only if no read is waiting.
	go tty.Close()
}

func singleKeys(tty *os.File) (restore func()) {
	return changeMode(tty, windows.ENABLE_VIRTUAL_TERMINAL_INPUT, windows.ENABLE_LINE_INPUT|windows.ENABLE_ECHO_INPUT)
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
