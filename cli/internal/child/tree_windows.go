package child

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// isolate keeps Ctrl-C from reaching a program before its parent has dealt with it.
func isolate(process *exec.Cmd) {
	process.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// killTree kills a process and those that it started. Windows forgets the tree of a
// process that has ended, and may give its number to another, so then it does nothing.
func killTree(process *os.Process) error {
	if err := process.WithHandle(func(uintptr) {}); err != nil {
		return err
	}
	return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(process.Pid)).Run()
}
