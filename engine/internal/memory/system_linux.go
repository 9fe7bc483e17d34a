//go:build !race

package memory

import (
	"golang.org/x/sys/unix"
)

const canMap = true

func remap(old []byte, size int) (mapped []byte, err error) {
	if old != nil {
		return unix.Mremap(old, size, unix.MREMAP_MAYMOVE)
	}
	mapped, err = unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err == nil {
		_ = unix.Madvise(mapped, unix.MADV_HUGEPAGE) // only a wish
	}
	return mapped, err
}

func populate(pages []byte) {
	_ = unix.Madvise(pages, unix.MADV_POPULATE_WRITE) // an old kernel supplies them when they are used
}

func unmap(mapped []byte) {
	_ = unix.Munmap(mapped) // fails only for what was never mapped
}
