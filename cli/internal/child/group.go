package child

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
)

var errClosed = errors.New("no more programs may be started")

// openGroups holds each *Group that has not been closed, for [CloseAll].
var openGroups sync.Map

// A Group is the runs of one command, and a folder for their temporary files.
//
// A process can leave its parent's tree, as a daemon does, but it keeps its environment.
// So each run gets a mark there, by which its processes are found again.
type Group struct {
	Folder string

	markPrefix string // the start of the marks of all its runs

	mu      sync.Mutex
	runs    int
	running map[*os.Process]bool
	closed  bool
}

// NewGroup returns a group, which must be closed.
func NewGroup() (*Group, error) {
	folder, err := os.MkdirTemp("", "life-")
	if err != nil {
		return nil, err
	}
	g := &Group{
		Folder:     folder,
		markPrefix: "LIFE_CHILD=" + rand.Text() + "/",
		running:    map[*os.Process]bool{},
	}
	openGroups.Store(g, true)
	return g, nil
}

// start starts a process, and returns its mark.
func (g *Group) start(process *exec.Cmd) (mark string, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return "", errClosed
	}
	g.runs++
	// The slash keeps the mark of run 1 from being the start of that of run 10.
	mark = fmt.Sprintf("%s%d/", g.markPrefix, g.runs)
	process.Env = append(os.Environ(), mark)
	isolate(process)
	if err := process.Start(); err != nil {
		return "", err
	}
	g.running[process.Process] = true
	return mark, nil
}

// finish kills whatever a process that has ended left in its tree.
func (g *Group) finish(process *os.Process) {
	_ = killTree(process) // It fails if nothing was left.
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.running, process)
}

// Close kills what is left of the group's runs, and removes its folder.
func (g *Group) Close() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return nil
	}
	g.closed = true
	defer openGroups.Delete(g)
	for process := range g.running {
		_ = killTree(process) // It fails if the process has just ended.
	}
	killMarked(g.markPrefix)
	return os.RemoveAll(g.Folder)
}

// CloseAll closes every group, for a process that must end at once.
func CloseAll() {
	for g := range openGroups.Range {
		_ = g.(*Group).Close() // There is no time left to report a failure.
	}
}
