//go:build !purego

package hashlife

// prefetch starts to load the slot of each hash into the cache.
//
//go:noescape
func prefetch(slots, hashes []uint64, shift uint)
