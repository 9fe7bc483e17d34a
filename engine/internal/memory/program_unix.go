//go:build unix

package memory

import "golang.org/x/sys/unix"

// executable returns a copy of code that can be run, or nil if the system forbids that.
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
	_ = unix.Munmap(pages) // This fails only for memory that was never mapped.
}
