//go:build unix

package main

import (
	"os/exec"
	"strings"
	"testing"
)

// Each line has one completion.
var completions = [][2]string{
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
	for name, start := range map[string][2]string{
		"bash": {"INPUTRC=/dev/null HISTFILE= bash --norc", ""},
		"zsh":  {"zsh -f", "autoload -Uz compinit; compinit -uD; "},
	} {
		t.Run(name, func(t *testing.T) {
			needProgram(t, name)
			c := open(t, start[0])
			c.press(start[1] + "source <(life completion " + name + `); life() { echo "ran life $*."; }; life` + "\n")
			c.expect("ran life .")
			for _, line := range completions {
				c.press(line[0] + "\t\n")
				c.expect("ran " + line[0] + line[1] + ".")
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
		got, messages := output(t, folder, `touch glider.txt; HOME=$PWD fish -N -c 'life completion fish | source; complete -C "%s"' | cut -f1`, line[0])
		if want := line[0][strings.LastIndex(line[0], " ")+1:] + line[1] + "\n"; got != want || messages != "" {
			t.Errorf("%s completes to %q, want %q\n%s", line[0], got, want, messages)
		}
	}
}
