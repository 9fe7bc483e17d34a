//go:build !race

package memory

import (
	"golang.org/x/sys/unix"
)

// canMap says whether arrays can live outside Go's heap.
const canMap = true

// remap enlarges a mapping, which may move. If old is nil, it makes a new one.
func remap(old []byte, size int) (mapped []byte, err error) {
	if old != nil {
		return unix.Mremap(old, size, unix.MREMAP_MAYMOVE)
	}
	mapped, err = unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err == nil {
		_ = unix.Madvise(mapped, unix.MADV_HUGEPAGE) // If this is refused, small pages work too.
	}
	return mapped, err
}

// populate has the system supply pages now, and not when they are first written.
func populate(pages []byte) {
	_ = unix.Madvise(pages, unix.MADV_POPULATE_WRITE) // If an old kernel refuses, the pages come on first use.
}

func unmap(mapped []byte) {
	_ = unix.Munmap(mapped) // This fails only for memory that was never mapped.
}
