package memory

import (
	"os"
	"strconv"
	"strings"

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

func unmap(mapped []byte) {
	_ = unix.Munmap(mapped) // fails only for what was never mapped
}

// installed returns the machine's memory, or its container's if that is less.
func installed() int64 {
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) != nil {
		return 0
	}
	total := int64(info.Totalram) * int64(info.Unit)
	for _, file := range []string{"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"} {
		text, _ := os.ReadFile(file) // a missing file, like "max", is no number
		if limit, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil {
			total = min(total, limit)
		}
	}
	return total
}
