//go:build unix

package main

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"
)

// These are what a terminal sends for some keys, and a code that it is sent.
const (
	ctrlC = "\x03"
	ctrlS = "\x13"
	ctrlZ = "\x1a"

	leaveFullScreen = "\x1b[?1049l"
)

// detach keeps a command away from the terminal of whoever runs the tests.
func detach(c *exec.Cmd) { c.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// A console is a shell line running on a terminal of its own.
type console struct {
	*testing.T
	folder   string
	keys     *os.File
	tty      *os.File
	process  *exec.Cmd
	original *term.State

	mu     sync.Mutex
	screen bytes.Buffer
	seen   int // how much of screen has been matched
}

func (c *console) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.screen.Write(p)
}

// open starts a line in a new folder that holds glider.txt. It makes the test a parallel one.
func open(t *testing.T, line string) *console {
	t.Helper()
	t.Parallel()
	needBash(t)
	c := &console{T: t, folder: t.TempDir()}
	c.save("oox\nxox\noxx\n")
	var err error
	c.keys, c.tty, err = pty.Open()
	c.check(err)
	c.check(pty.Setsize(c.keys, &pty.Winsize{Cols: 80, Rows: 24}))
	c.original = c.mode()
	// The shell outlives the line, as a user's would, and tells how it ended.
	c.process = shell(c.folder, "trap : INT; "+line+`; echo "status $?."; sleep 60`)
	c.process.Env = append(c.process.Env, "LC_ALL=", "LC_CTYPE=", "LANG=C.UTF-8", "TMUX=")
	c.process.Stdin = c.tty
	c.process.Stdout = c.tty
	c.process.Stderr = c.tty
	c.process.SysProcAttr.Setctty = true
	c.check(c.process.Start())
	go func() { _, _ = io.Copy(c, c.keys) }()
	t.Cleanup(func() {
		_ = syscall.Kill(-c.process.Process.Pid, syscall.SIGKILL)
		_ = c.process.Wait()
		_ = c.keys.Close()
		_ = c.tty.Close()
	})
	return c
}

func (c *console) check(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *console) mode() *term.State {
	state, err := term.GetState(int(c.tty.Fd()))
	c.check(err)
	return state
}

// save replaces glider.txt, the file that the tests work on.
func (c *console) save(text string) {
	c.check(os.WriteFile(filepath.Join(c.folder, "glider.txt"), []byte(text), 0o666))
}

func (c *console) press(keys string) {
	_, err := c.keys.WriteString(keys)
	c.check(err)
}

// eventually waits for something that must happen. Its limit only ends a hang.
func (c *console) eventually(what string, holds func() bool) {
	c.Helper()
	for start := time.Now(); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Since(start) > 30*time.Second {
			text := c.text()
			c.Fatalf("never saw %s; the terminal ends with %q", what, text[max(len(text)-600, 0):])
		}
	}
}

func (c *console) text() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.screen.String()
}

// expect waits for each text in turn.
func (c *console) expect(texts ...string) {
	c.Helper()
	for _, text := range texts {
		c.eventually(text, func() bool {
			i := strings.Index(c.text()[c.seen:], text)
			if i >= 0 {
				c.seen += i + len(text)
			}
			return i >= 0
		})
	}
}

// expectNever fails if a text shows up while the program is left alone. It waits for
// three frames at the usual pace, so that a frame that is wrongly on its way has time to arrive.
func (c *console) expectNever(text string) {
	c.Helper()
	time.Sleep(600 * time.Millisecond)
	if strings.Contains(c.text(), text) {
		c.Fatalf("saw %q, which should not have come", text)
	}
}

// isRestored reports whether the terminal has its first mode, and shows its cursor.
func (c *console) isRestored() bool {
	const hideCursor, showCursor = "\x1b[?25l", "\x1b[?25h"
	text := c.text()
	showsCursor := strings.LastIndex(text, hideCursor) <= strings.LastIndex(text, showCursor)
	return showsCursor && reflect.DeepEqual(c.mode(), c.original)
}

func (c *console) expectExit(status string) {
	c.Helper()
	c.expect("status " + status + ".")
	if !c.isRestored() {
		c.Error("the terminal was not restored")
	}
}

func (c *console) expectFile(name, want string) {
	c.Helper()
	if got, err := os.ReadFile(filepath.Join(c.folder, name)); err != nil || !strings.Contains(string(got), want) {
		c.Errorf("%s holds %q (%v), want %q", name, got, err, want)
	}
}
