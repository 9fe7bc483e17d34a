//go:build unix

package main

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
)

func TestBackAndReplay(t *testing.T) {
	c := open(t, "life run -n 3 glider.txt | life render --fps 0.001")
	c.expect("generation 0 ")
	c.press("nn")
	c.expect("generation 2 ")
	c.press("bbb")
	c.expect("generation 1 ", "generation 0 ", "no earlier frame")
	c.press("nnn")
	c.expect("generation 1 ", "generation 2 ", "generation 3 ", "end")
	c.press("+++++++r")
	c.expect("generation 0 ", "generation 1 ", "generation 2 ", "generation 3 ", "end")
	c.press("q")
	c.expectExit("0")
}

func TestPanZoomAndListTheKeys(t *testing.T) {
	c := open(t, "life step -n 1e10 gosper-gun | NO_COLOR=1 life render --loop")
	c.expect("1:67108864")
	c.press("Z")
	c.expect("1:134217728")
	c.press("fz")
	c.expect("1:33554432")
	c.press("?")
	c.expect("zoom in; zoom out")
	c.press(ctrlC)
	c.expectExit("130")
}

func TestArrowsPanUnderTheAxes(t *testing.T) {
	c := open(t, "NO_COLOR=1 life watch glider.txt --step")
	c.expect("generation 0 ")
	c.press("a")
	c.expect("\n  1 " + strings.Repeat("··", 17) + "██··██··")
	c.press("\x1b[C")
	c.expect("\n  1 " + strings.Repeat("··", 13) + "██··██··")
	c.press(" ")
	c.expect("generation 1 ")
	c.press("b")
	c.expect("generation 0 ")
	c.press("  ")
	c.expect("generation 1 ", "generation 2 ")
	c.press("q")
	c.expectExit("0")
}

func TestLoopsEndOnEverySignal(t *testing.T) {
	// This sends SIGTERM to the process in the file "pid", once the test has made the file "go".
	const killer = "(until [ -e go ]; do sleep 0.05; done; kill $(<pid)) & "
	for line, status := range map[string]string{
		"life run -n 2 glider.txt | life render --loop --fps 50":                            "130",
		"life watch -n 2 glider.txt --loop --fps 50":                                        "130",
		"life watch -n 2 glider.txt | life render --loop --fps 50":                          "130",
		killer + "bash -c 'echo $$ > pid; exec life watch -n 2 glider.txt --loop --fps 50'": "143",
	} {
		t.Run(line, func(t *testing.T) {
			c := open(t, line)
			c.expect("generation 2 ", "generation 0 ", "generation 2 ", "generation 0 ")
			if status == "130" {
				c.press(ctrlC)
			} else {
				c.check(os.WriteFile(filepath.Join(c.folder, "go"), nil, 0o666))
			}
			c.expectExit(status)
		})
	}
}

func TestWatchSaysWhatASaveMade(t *testing.T) {
	c := open(t, "life watch glider.txt --axes --fps 0.001")
	c.expect("spaceship, c/4 diagonal")
	c.press("n")
	c.expect("generation 1 ")
	c.press("b")
	c.expect("generation 0 ")
	c.save("#version=2.0\n#size=9\n(o) cell: 7, 1\n(o) cell: 7, 2\n(o) cell: 7, 3\n")
	c.expect("7", "██████", "population 3", "glider.txt:2:1: warning: skipping", "oscillator, period 2")
	c.save("oxx\nxxo\noxo\n")
	c.expect("ash from generation 1103, 116 cells")
	// The outcome is in the status line, and a warning would follow that in the same drawing.
	outcomeShown := c.seen
	const endOfDrawing = "\x1b[?2026l"
	c.expect(endOfDrawing)
	if strings.Contains(c.text()[outcomeShown:], "warning") {
		t.Error("the warning outlived its save")
	}
	c.press("q")
	c.expectExit("0")
	if strings.Contains(c.text(), "life: ") {
		t.Error("a message was printed over the picture")
	}
}

func TestEachSaveReplacesThePicture(t *testing.T) {
	for _, line := range []string{
		"life watch glider.txt -n 4 --cell-size 1 -o f.png",
		"life watch glider.txt -n 4 | life render --cell-size 1 -o f.png",
	} {
		t.Run(line, func(t *testing.T) {
			c := open(t, line)
			hasWidth := func(want int) func() bool {
				return func() bool {
					text, _ := os.ReadFile(filepath.Join(c.folder, "f.png"))
					config, err := png.DecodeConfig(strings.NewReader(string(text)))
					return err == nil && config.Width == want
				}
			}
			c.eventually("the glider", hasWidth(5))
			c.save("xx\nxq\n")
			c.expect("'q' is not a cell")
			c.save("xx\nxx\n")
			c.eventually("the block", hasWidth(4))
			c.press(ctrlC)
			c.expectExit("130")
			if files, _ := os.ReadDir(c.folder); len(files) != 2 {
				t.Errorf("left %v behind", files)
			}
		})
	}
}

func TestCellsAreDrawnInASCIIUnderTmuxWithoutALocale(t *testing.T) {
	for _, command := range []string{"life render --loop", "life watch --step", "life play"} {
		t.Run(command, func(t *testing.T) {
			c := open(t, "export LANG= TMUX=socket,1,0 NO_COLOR=1; life render glider.txt > piped; "+command+" glider.txt")
			c.expect("##..##", "generation 0 ")
			c.press("q")
			c.expectExit("0")
			if strings.ContainsFunc(c.text(), func(r rune) bool { return r > unicode.MaxASCII }) {
				t.Errorf("the terminal got more than ASCII: %q", c.text())
			}
			c.expectFile("piped", "██··██")
		})
	}
}
