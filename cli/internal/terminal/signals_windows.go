package terminal

// Install does nothing: Windows has no job control, and each drawing asks the size anew.
func (Hooks) Install() (stop func()) { return func() {} }

// StopJob does nothing.
func StopJob() {}
