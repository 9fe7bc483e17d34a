//go:build !linux && !darwin && !windows

package memorycap

// installed returns 0, which means that the machine's memory is not known.
func installed() int64 { return 0 }
