package terminal

// Hooks are called as the process is stopped and continued, and as its window changes.
type Hooks struct{ Suspend, Resume, Resize func() }
