//go:build !purego

package hashlife

import "unsafe"

// prefetch starts to load the slot of each hash, of which there is at least one,
// and then the item that the slot names.
//
//go:noescape
func prefetch(slots, hashes []uint64, shift uint, items unsafe.Pointer, itemSize uintptr)
