//go:build !purego && !race

package hashlife

import "unsafe"

// guessIDs does what the function in guess_other.go does, for at least one hash. It also
// prefetches the guessed items of the array at base, which the caller is about to read.
//
//go:noescape
func guessIDs(ids []id, hashes, slots []uint64, shift uint, base unsafe.Pointer, itemSize uintptr)
