//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

const (
	oldContent = "the old content\n"
	oneFrame   = "x = 3, y = 1\n3o!\n"
)

// An unfinishedWrite is a life process that is replacing out/0.rle and waits for more input.
type unfinishedWrite struct {
	*testing.T
	process *exec.Cmd
	stdin   io.WriteCloser
	folder  string
}

// beginWrite starts life, and returns once its temporary file is there.
func beginWrite(t *testing.T, args ...string) unfinishedWrite {
	t.Helper()
	w := unfinishedWrite{T: t, process: exec.Command("life", args...)}
	w.process.Dir = t.TempDir()
	w.folder = filepath.Join(w.process.Dir, "out")
	w.check(os.Mkdir(w.folder, 0o777))
	w.check(os.WriteFile(filepath.Join(w.folder, "0.rle"), []byte(oldContent), 0o666))

	stdin, err := w.process.StdinPipe()
	w.check(err)
	w.stdin = stdin
	w.check(w.process.Start())
	t.Cleanup(func() { _ = w.process.Process.Kill() }) // It has usually ended already.
	_, err = io.WriteString(w.stdin, oneFrame)
	w.check(err)

	deadline := time.Now().Add(30 * time.Second)
	for len(w.temporaryFiles()) == 0 {
		if time.Now().After(deadline) {
			t.Fatal("no temporary file appeared")
		}
		time.Sleep(time.Millisecond)
	}
	return w
}

func (w unfinishedWrite) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w unfinishedWrite) temporaryFiles() []string {
	names, err := filepath.Glob(filepath.Join(w.folder, ".life-*"))
	w.check(err)
	return names
}

// pressCtrlC does nothing if the process has ended.
func (w unfinishedWrite) pressCtrlC() { _ = w.process.Process.Signal(os.Interrupt) }

// expectNoHarm waits for the process to die of Ctrl-C, and checks what it left.
func (w unfinishedWrite) expectNoHarm() {
	w.Helper()
	err := w.process.Wait()
	if status := w.process.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGINT {
		w.Errorf("it did not die of the signal: %v", err)
	}
	content, err := os.ReadFile(filepath.Join(w.folder, "0.rle"))
	w.check(err)
	if string(content) != oldContent {
		w.Errorf("the old file became %q", content)
	}
	if left := w.temporaryFiles(); len(left) > 0 {
		w.Errorf("it left %s", left)
	}
}

func TestCtrlCLeavesTheOldFileAndNoOther(t *testing.T) {
	for _, output := range []string{"out/0.rle", "out/{n}.rle"} {
		t.Run("once, "+output, func(t *testing.T) {
			w := beginWrite(t, "convert", "-o", output)
			w.pressCtrlC()
			w.expectNoHarm()
		})
		t.Run("twice, "+output, func(t *testing.T) {
			for _, gap := range []time.Duration{0, 100 * time.Microsecond, time.Millisecond, 5 * time.Millisecond} {
				w := beginWrite(t, "convert", "-o", output)
				w.pressCtrlC()
				time.Sleep(gap)
				w.pressCtrlC()
				w.expectNoHarm()
			}
		})
	}
}

// Ctrl-C also ends the stage before, so the signal and the end of stdin come together.
func TestAnInputCutShortByCtrlCReplacesNothing(t *testing.T) {
	for range 20 {
		w := beginWrite(t, "convert", "-o", "out/0.rle")
		w.pressCtrlC()
		w.check(w.stdin.Close())
		w.expectNoHarm()
	}
}

func TestCtrlBackslashEndsWithoutATrace(t *testing.T) {
	w := beginWrite(t, "convert", "-o", "out/0.rle")
	w.check(w.process.Process.Signal(syscall.SIGQUIT))
	err := w.process.Wait()
	// After a trace the status would be 2.
	if status := w.process.ProcessState.ExitCode(); status != 128+int(syscall.SIGQUIT) {
		t.Errorf("it ended with %v, want status 131", err)
	}
	if left := w.temporaryFiles(); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}
