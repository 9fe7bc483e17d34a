package child

import (
	"bytes"
	"os"
	"strconv"
	"syscall"
	"time"
)

// killMarked kills each process that has a variable which starts with the mark. One of
// them may fork before it dies, so the search is repeated until it finds none.
func killMarked(mark string) {
	const mostRounds = 100
	for range mostRounds {
		found := findMarked(mark)
		if len(found) == 0 {
			return
		}
		for _, pid := range found {
			_ = syscall.Kill(pid, syscall.SIGKILL) // It fails if the process has just ended.
		}
		time.Sleep(time.Millisecond)
	}
}

// findMarked passes over what it cannot read: other users' processes, and those that have ended.
func findMarked(mark string) (pids []int) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		environment, _ := os.ReadFile("/proc/" + entry.Name() + "/environ")
		if bytes.Contains(environment, []byte(mark)) {
			pids = append(pids, pid)
		}
	}
	return pids
}
