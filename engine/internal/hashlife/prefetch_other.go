//go:build !amd64 || purego

package hashlife

import "unsafe"

func prefetch(_, _ []uint64, _ uint, _ unsafe.Pointer, _ uintptr) {}
