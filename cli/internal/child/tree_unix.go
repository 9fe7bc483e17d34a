//go:build unix

package child

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate gives a program a session of its own. Then it can be killed together with
// all that it starts, and it cannot take over the terminal.
func isolate(process *exec.Cmd) { process.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// killTree kills an isolated process and those that it started.
func killTree(process *os.Process) error { return syscall.Kill(-process.Pid, syscall.SIGKILL) }
