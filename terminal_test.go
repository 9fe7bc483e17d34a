//go:build unix

package main

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/creack/pty"
)

func TestRenderAnimatesInPlace(t *testing.T) {
	c := open(t, "life run -n 8 < glider.txt | life render --fps 100")
	c.expect("██", "generation 0  population 5  B3/S23", "\x1b[18A", "generation 8  population 5")
	c.expectExit("0")
}

func TestOneFrameIsLeftWithoutItsSurroundings(t *testing.T) {
	c := open(t, "NO_COLOR=1 life render glider.txt")
	c.expect("\n····██\x1b[K", "\n██··██\x1b[K", "\n··████\x1b[K", "generation 0")
	c.expectExit("0")
}

func TestInterruptedInputDoesNotReplaceTheOutput(t *testing.T) {
	c := open(t, "life run --forever --fps 20 glider.txt | tee /dev/stderr | life convert -o glider.txt")
	c.expect("gen=9 ")
	c.press(ctrlC)
	c.expectExit("130")
	if got, _ := os.ReadFile(filepath.Join(c.folder, "glider.txt")); string(got) != "oox\nxox\noxx\n" {
		t.Errorf("the file was replaced by %q", got)
	}
}

func TestAnInterruptedRunLeavesNoFile(t *testing.T) {
	c := open(t, "life run --forever --fps 20 glider.txt | tee /dev/stderr | life convert -o new.rle")
	c.expect("gen=9 ")
	c.press(ctrlC)
	c.expectExit("130")
	for _, name := range []string{"new.rle", ".life-*"} {
		if left, _ := filepath.Glob(filepath.Join(c.folder, name)); len(left) > 0 {
			t.Errorf("it left %s", left)
		}
	}
}

func TestRenderKeysAndResize(t *testing.T) {
	c := open(t, "life run --forever --dimensions 20 20 < glider.txt | life render --fps 0.001")
	c.expect("┌", "generation 0")
	c.press("n")
	c.expect("generation 1 ", "paused")
	c.check(pty.Setsize(c.keys, &pty.Winsize{Cols: 60, Rows: 16}))
	c.expect("▀")
	c.press(" ++++++")
	c.expect("generation 9 ")
	c.press("q")
	c.expectExit("0")
}

func TestPausingComposes(t *testing.T) {
	for _, line := range []string{
		"life run --step < glider.txt | life render",
		"life run < glider.txt | life convert --step | life render",
		"life run < glider.txt | life render --step",
		"life --step --seed - < glider.txt",
	} {
		t.Run(line, func(t *testing.T) {
			c := open(t, line)
			c.expect("generation 0 ")
			c.press(" \n")
			c.expect("generation 1 ", "generation 2 ")
			c.expectNever("generation 3 ")
			c.press("q")
			c.expectExit("0")
		})
	}
}

func TestInterruptRestoresSavesAndSparesTheOutput(t *testing.T) {
	c := open(t, "life run --step --save last.grid -o /dev/stdout glider.txt | life render")
	c.expect("generation 0 ")
	c.press(" ")
	c.expect("generation 1 ")
	c.press(ctrlC)
	c.expectExit("130")
	c.expectFile("last.grid", "# gen=1 ")
}

func TestLongWorkShowsProgressAndCanBeInterrupted(t *testing.T) {
	c := open(t, "life step -n 1e9 --rule B34/S34 --random 0.5 --dimensions 999 999 -o glider.txt")
	c.expect("life: generation ", " a second, about ", " left")
	c.press(ctrlC)
	c.expectExit("130")
	c.expectFile("glider.txt", "oox\nxox\noxx\n")
	if files, _ := os.ReadDir(c.folder); len(files) != 1 {
		t.Errorf("left %v behind", files)
	}
}

func TestOtherLongWorkShowsProgress(t *testing.T) {
	for want, line := range map[string]string{
		"life: reading stdin, ": `{ echo 'x = 0, y = 0'; while printf '%99999s\n'; do sleep 0.1; done; } | life convert`,
		"taking the census":     "life new soup --count 1e9 | life info --total",
		"finding the apgcode":   "while life new pulsar; do :; done | life convert --to apgcode -o codes",
	} {
		t.Run(want, func(t *testing.T) {
			c := open(t, line)
			c.expect(want)
		})
	}
}

// openJob runs a line as a shell with job control would. Each time that the job stops, the
// shell prints "it stopped.", waits for Enter, and continues it. It does so up to eight times.
func openJob(t *testing.T, line string) *console {
	t.Helper()
	return open(t, "set -m; "+line+`; `+strings.Repeat(`if (($? > 128)); then echo "it stopped."; read; fg; fi; `, 8)+":")
}

func TestSuspendRestoresTheTerminal(t *testing.T) {
	c := openJob(t, "life --step --seed glider.txt")
	c.expect("generation 0 ")
	c.press(ctrlZ)
	c.expect("it stopped.")
	c.eventually("the terminal restored", c.isRestored)
	c.press("\n")
	c.eventually("the keys taken again", func() bool { return !reflect.DeepEqual(c.mode(), c.original) })
	c.press("q")
	c.expectExit("0")
}

func TestCtrlZIsIgnoredWhereNoShellCouldContinue(t *testing.T) {
	c := open(t, "life --fps 20 -n 1e9 --periodic --seed glider.txt; life play")
	c.expect("generation 0 ")
	c.press(ctrlZ)
	c.expect("generation 9 ")
	c.press("q")
	c.expect("Quit")
	c.press(ctrlZ + "?")
	c.expect("Keys")
	c.press("qq")
	c.expectExit("0")
}

func TestCtrlCEndsAShellLoop(t *testing.T) {
	c := open(t, `bash -c 'for n in 1 2; do life run --forever --fps 20 --save $n.grid glider.txt; done'`)
	c.expect("gen=1 ")
	c.press(ctrlC)
	c.expectExit("130")
	c.expectFile("1.grid", "pop=5")
}

func TestNohupOutlivesAHangUp(t *testing.T) {
	c := open(t, `nohup life run -n 9 --fps 20 --save last.grid glider.txt > out & until [ -s out ]; do :; done; kill -HUP $!; wait $!`)
	c.expectExit("0")
	c.expectFile("last.grid", "# gen=9 ")
}

func TestAPauseTakesAnyKey(t *testing.T) {
	c := open(t, "life 9 9 9 glider.txt y y")
	c.expect("gen=0 ")
	c.press("a+\x1b[Cé") // + changes the pace, so this is three steps.
	c.expect("gen=3 ")
	c.expectNever("gen=4 ")
	c.press("q")
	c.expectExit("0")
}

func TestWatchThroughRender(t *testing.T) {
	c := open(t, "life watch -n 1e9 glider.txt | life render --fps 0.001")
	c.expect("generation 0  population 5")
	c.save("xx\nxq\n")
	c.expect("\x1b[31mglider.txt:2:2: 'q' is not a cell")
	c.save("x" + strings.Repeat("o", 999) + "x\n")
	c.expect("generation 0  population 2  B3/S23  1:8")
	c.save("xxx\n")
	c.expect("██████", "generation 0  population 3")
	c.press("q")
	c.expectExit("0")
}

func TestTerminalRefusals(t *testing.T) {
	c := open(t, "life step; life render --to png glider.txt")
	c.expect("no pattern was given", "hint: name a file", "not writing a binary png to a terminal")
	c.expectExit("2")
}

func TestDumbTerminalAndNoColour(t *testing.T) {
	c := open(t, "TERM=dumb life render glider.txt; NO_COLOR=1 life render glider.txt")
	c.expectExit("0")
	if text := c.text(); !strings.HasPrefix(text, "generation 0, population 5\r\n····██") || strings.Contains(text, "38;5") {
		t.Errorf("got %q", text)
	}
}
