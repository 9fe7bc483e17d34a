//go:build unix

package main

import (
	"os/exec"
	"strings"
	"testing"
)

// Each of these lines can be completed in only one way.
var completions = []struct{ typed, added string }{
	{"life conv", "ert"},
	{"life step --peri", "odic"},
	{"life step --to cel", "ls"},
	{"life run --rule highl", "ife"},
	{"life play --no-c", "onway"},
	{"life new gosper", "-gun"},
	{"life info gli", "der.txt"},
	{"life convert -o gli", "der.txt"},
}

func needProgram(t *testing.T, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		t.Skip(name, "is not installed")
	}
}

func TestTabCompletes(t *testing.T) {
	for name, sh := range map[string]struct{ command, setup string }{
		"bash": {"INPUTRC=/dev/null HISTFILE= bash --norc", ""},
		"zsh":  {"zsh -f", "autoload -Uz compinit; compinit -uD; "},
	} {
		t.Run(name, func(t *testing.T) {
			needProgram(t, name)
			c := open(t, sh.command)
			c.press(sh.setup + "source <(life completion " + name + `); life() { echo "ran life $*."; }; life` + "\n")
			c.expect("ran life .")
			for _, line := range completions {
				c.press(line.typed + "\t\n")
				c.expect("ran " + line.typed + line.added + ".")
			}
			c.press("exit\n")
			c.expect("status 0.")
		})
	}
}

func TestFishCompletes(t *testing.T) {
	t.Parallel()
	needBash(t)
	needProgram(t, "fish")
	folder := t.TempDir()
	for _, line := range completions {
		const script = `touch glider.txt; HOME=$PWD fish -N -c 'life completion fish | source; complete -C "%s"' | cut -f1`
		got, messages := output(t, folder, script, line.typed)
		lastWord := line.typed[strings.LastIndex(line.typed, " ")+1:]
		if want := lastWord + line.added + "\n"; got != want || messages != "" {
			t.Errorf("%s completes to %q, want %q\n%s", line.typed, got, want, messages)
		}
	}
}
