package memory

import (
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// installed returns the machine's memory, or what this process may use if that is less.
func installed() int64 {
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) != nil {
		return 0
	}
	root := os.DirFS("/")
	return min(int64(info.Totalram)*int64(info.Unit), cgroupLimit(root), roomUnder(unix.RLIMIT_DATA, root), roomUnder(unix.RLIMIT_AS, root))
}

// number returns the nth word of a file, if it is a number.
func number(root fs.FS, name string, n int) (int64, bool) {
	text, _ := fs.ReadFile(root, name) // a missing file, like "max", is no number
	words := strings.Fields(string(text))
	if n >= len(words) {
		return 0, false
	}
	value, err := strconv.ParseInt(words[n], 10, 64)
	return value, err == nil
}

// roomUnder returns what a ulimit leaves. These limits count what is mapped,
// and Go maps a good deal before it uses any.
func roomUnder(resource int, root fs.FS) int64 {
	var limit unix.Rlimit
	if unix.Getrlimit(resource, &limit) != nil || limit.Cur > math.MaxInt64 {
		return math.MaxInt64
	}
	pages, _ := number(root, "proc/self/statm", map[int]int{unix.RLIMIT_AS: 0, unix.RLIMIT_DATA: 5}[resource])
	return max(int64(limit.Cur)-pages*int64(os.Getpagesize()), 1<<20)
}

// cgroupLimit returns the least limit on this process's control group and those
// above it. A container may mount its own group as the top, and lack the others.
func cgroupLimit(root fs.FS) int64 {
	least := int64(math.MaxInt64)
	groups, _ := fs.ReadFile(root, "proc/self/cgroup")
	for line := range strings.Lines(string(groups)) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(line, ":")
		mount, file := "sys/fs/cgroup", "memory.max"
		if slices.Contains(strings.Split(controllers, ","), "memory") { // version 1
			mount, file = "sys/fs/cgroup/memory", "memory.limit_in_bytes"
		} else if controllers != "" {
			continue
		}
		for folder := path.Join(mount, path.Join("/", group)); len(folder) >= len(mount); folder = path.Dir(folder) {
			if limit, ok := number(root, path.Join(folder, file), 0); ok {
				least = min(least, limit)
			}
		}
	}
	return least
}
