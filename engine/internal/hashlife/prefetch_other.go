//go:build !amd64 || purego

package hashlife

import "unsafe"

func prefetch(unsafe.Pointer, uintptr, []uint32) {}
