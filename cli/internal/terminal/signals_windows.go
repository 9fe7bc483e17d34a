package terminal

import "syscall"

// Install does nothing: Windows has no job control, and each drawing asks the size anew.
func (Hooks) Install() (stop func()) { return func() {} }

// Raise does nothing: a process can only exit.
func Raise(syscall.Signal) {}

// StopJob does nothing.
func StopJob() {}
