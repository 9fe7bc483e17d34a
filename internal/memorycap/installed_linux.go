package memorycap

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
	return min(
		int64(info.Totalram)*int64(info.Unit),
		cgroupLimit(root),
		roomUnderUlimit(root, unix.RLIMIT_DATA, statmData),
		roomUnderUlimit(root, unix.RLIMIT_AS, statmSize),
	)
}

// These fields of /proc/self/statm count the pages that each ulimit applies to.
const (
	statmSize = 0
	statmData = 5
)

// readNumber returns word n of a file, counting from 0, if that word is a number.
func readNumber(root fs.FS, name string, n int) (int64, bool) {
	text, _ := fs.ReadFile(root, name) // A missing file has no words.
	words := strings.Fields(string(text))
	if n >= len(words) {
		return 0, false
	}
	value, err := strconv.ParseInt(words[n], 10, 64)
	return value, err == nil
}

// roomUnderUlimit returns how many more bytes a ulimit allows. These limits count all
// that is mapped, and Go maps a good deal before it uses any.
func roomUnderUlimit(root fs.FS, resource, statmField int) int64 {
	var limit unix.Rlimit
	if unix.Getrlimit(resource, &limit) != nil || limit.Cur > math.MaxInt64 {
		return math.MaxInt64
	}
	pages, _ := readNumber(root, "proc/self/statm", statmField)
	return max(int64(limit.Cur)-pages*int64(os.Getpagesize()), 1<<20)
}

// cgroupLimit returns the least limit on this process's control group and those
// above it. A container may mount its own group as the top, and lack the others.
func cgroupLimit(root fs.FS) int64 {
	least := int64(math.MaxInt64)
	groups, _ := fs.ReadFile(root, "proc/self/cgroup")
	for line := range strings.Lines(string(groups)) {
		// A line is like "0::/a/b" in version 2 of cgroups, and "4:memory:/a/b" in version 1.
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(line, ":")
		mount, file := "sys/fs/cgroup", "memory.max"
		if slices.Contains(strings.Split(controllers, ","), "memory") {
			mount, file = "sys/fs/cgroup/memory", "memory.limit_in_bytes"
		} else if controllers != "" {
			continue
		}
		for folder := path.Join(mount, path.Join("/", group)); len(folder) >= len(mount); folder = path.Dir(folder) {
			if limit, ok := readNumber(root, path.Join(folder, file), 0); ok {
				least = min(least, limit)
			}
		}
	}
	return least
}
