package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the golden files in testdata/script")

// TestMain puts this test binary on the PATH as life.
func TestMain(m *testing.M) {
	// Under the race detector a process would otherwise sleep a second as it exits.
	if err := os.Setenv("GORACE", "atexit_sleep_ms=0"); err != nil {
		panic(err)
	}
	testscript.Main(m, map[string]func(){"life": main})
}

func needBash(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("bash is needed for pipes")
	}
}

func TestScripts(t *testing.T) {
	needBash(t)
	glider, err := os.ReadFile(filepath.Join("testdata", "glider.txt"))
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           filepath.Join("testdata", "script"),
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", os.Getenv("GORACE"))
			return os.WriteFile(filepath.Join(env.WorkDir, "glider.txt"), glider, 0o666)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"sh": shellCommand},
	})
}

// shellCommand is "sh [STATUS] LINE", for the pipes and exact exit statuses
// that testscript lacks. The line has no terminal, whoever runs the tests.
// Only the last command of "a; b" gives the status, so join checks with "&&".
func shellCommand(ts *testscript.TestScript, negated bool, args []string) {
	want := 0
	if len(args) == 2 {
		status, err := strconv.Atoi(args[0])
		ts.Check(err)
		want = status
	}
	if negated || len(args) == 0 || len(args) > 2 {
		ts.Fatalf("usage: sh [STATUS] LINE")
	}
	c := shell(ts.MkAbs("."), args[len(args)-1])
	c.Stdout = ts.Stdout()
	c.Stderr = ts.Stderr()
	if got := statusOf(c.Run()); got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}

func shell(folder, line string) *exec.Cmd {
	c := exec.Command("bash", "-o", "pipefail", "-c", line)
	c.Dir = folder
	c.Env = append(os.Environ(), "TERM=xterm-256color", "NO_COLOR=")
	detach(c)
	return c
}

func statusOf(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// output runs a line that must succeed.
func output(t *testing.T, folder, format string, args ...any) (stdout, stderr string) {
	t.Helper()
	var out, messages strings.Builder
	c := shell(folder, fmt.Sprintf(format, args...))
	c.Stdout = &out
	c.Stderr = &messages
	if err := c.Run(); err != nil {
		t.Fatalf("%s: %v\n%s", c.Args[len(c.Args)-1], err, &messages)
	}
	return out.String(), messages.String()
}
