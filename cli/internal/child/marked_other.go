//go:build !linux

package child

// killMarked does nothing, since only Linux shows the environment of other processes.
func killMarked(string) {}
