//go:build !purego

package hashlife

import "unsafe"

// prefetch starts to load some items, at least one, of the array at base.
//
//go:noescape
func prefetch(base unsafe.Pointer, itemSize uintptr, indexes []uint32)
