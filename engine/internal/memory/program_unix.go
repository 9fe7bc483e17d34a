//go:build unix

package memory

import "golang.org/x/sys/unix"

func executable(code []byte) []byte {
	pages, err := unix.Mmap(-1, 0, len(code), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil
	}
	copy(pages, code)
	if unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC) != nil {
		freeExecutable(pages)
		return nil
	}
	return pages
}

func freeExecutable(pages []byte) {
	_ = unix.Munmap(pages) // fails only for what was never mapped
}
