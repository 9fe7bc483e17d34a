package memorycap

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// installed returns the machine's memory in bytes, or 0 if that is not known.
func installed() int64 {
	// This is MEMORYSTATUSEX, for which package windows has no wrapper.
	var status struct {
		length, load  uint32
		totalPhysical uint64
		_             [6]uint64
	}
	status.length = uint32(unsafe.Sizeof(status))
	query := windows.NewLazySystemDLL("kernel32.dll").NewProc("GlobalMemoryStatusEx")
	_, _, _ = query.Call(uintptr(unsafe.Pointer(&status))) // A failure leaves the total at 0.
	return int64(status.totalPhysical)
}
