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
	c.process.Stdin, c.process.Stdout, c.process.Stderr, c.process.SysProcAttr.Setctty = c.tty, c.tty, c.tty, true
	c.check(c.process.Start())
	go func() { _, _ = io.Copy(c, c.keys) }()
	t.Cleanup(func() {
		_ = syscall.Kill(-c.process.Process.Pid, syscall.SIGKILL)
		_, _, _ = c.process.Wait(), c.keys.Close(), c.tty.Close()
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

func (c *console) isSound() bool {
	text := c.text()
	return reflect.DeepEqual(c.mode(), c.original) && strings.LastIndex(text, "\x1b[?25l") <= strings.LastIndex(text, "\x1b[?25h")
}

func (c *console) expectExit(status string) {
	c.Helper()
	c.expect("status " + status + ".")
	if !c.isSound() {
		c.Error("the terminal was not restored")
	}
}

func (c *console) expectFile(name, want string) {
	c.Helper()
	if got, err := os.ReadFile(filepath.Join(c.folder, name)); err != nil || !strings.Contains(string(got), want) {
		c.Errorf("%s holds %q (%v), want %q", name, got, err, want)
	}
}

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
	c.press("\x03")
	c.expectExit("130")
	if got, _ := os.ReadFile(filepath.Join(c.folder, "glider.txt")); string(got) != "oox\nxox\noxx\n" {
		t.Errorf("the file was replaced by %q", got)
	}
}

func TestAnInterruptedRunLeavesNoFile(t *testing.T) {
	c := open(t, "life run --forever --fps 20 glider.txt | tee /dev/stderr | life convert -o new.rle")
	c.expect("gen=9 ")
	c.press("\x03")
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
			c.press("q")
			c.expectExit("0")
			if strings.Contains(c.text(), "generation 3 ") {
				t.Error("two keys made three generations")
			}
		})
	}
}

func TestInterruptRestoresSavesAndSparesTheOutput(t *testing.T) {
	c := open(t, "life run --step --save last.grid -o /dev/stdout glider.txt | life render")
	c.expect("generation 0 ")
	c.press(" ")
	c.expect("generation 1 ")
	c.press("\x03")
	c.expectExit("130")
	c.expectFile("last.grid", "# gen=1 ")
}

func TestLongWorkShowsProgressAndCanBeInterrupted(t *testing.T) {
	c := open(t, "life step -n 1e9 --rule B34/S34 --random 0.5 --dimensions 999 999 -o glider.txt")
	c.expect("life: generation ", " a second, about ", " left")
	c.press("\x03")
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

// openJob runs a line as a shell with job control would, and continues it on Enter each time it stops.
func openJob(t *testing.T, line string) *console {
	t.Helper()
	return open(t, "set -m; "+line+`; `+strings.Repeat(`if (($? > 128)); then echo "it stopped."; read; fg; fi; `, 8)+":")
}

func TestSuspendRestoresTheTerminal(t *testing.T) {
	c := openJob(t, "life --step --seed glider.txt")
	c.expect("generation 0 ")
	c.press("\x1a")
	c.expect("it stopped.")
	c.eventually("the terminal restored", c.isSound)
	c.press("\n")
	c.eventually("the keys taken again", func() bool { return !reflect.DeepEqual(c.mode(), c.original) })
	c.press("q")
	c.expectExit("0")
}

func TestCtrlZIsIgnoredWhereNoShellCouldContinue(t *testing.T) {
	c := open(t, "life --fps 20 -n 1e9 --periodic --seed glider.txt; life play")
	c.expect("generation 0 ")
	c.press("\x1a")
	c.expect("generation 9 ")
	c.press("q")
	c.expect("Quit")
	c.press("\x1a?")
	c.expect("Keys")
	c.press("qq")
	c.expectExit("0")
}

func TestCtrlCEndsAShellLoop(t *testing.T) {
	c := open(t, `bash -c 'for n in 1 2; do life run --forever --fps 20 --save $n.grid glider.txt; done'`)
	c.expect("gen=1 ")
	c.press("\x03")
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
	c.press("a+\x1b[Cé")
	c.expect("gen=3 ")
	c.press("q")
	c.expectExit("0")
	if strings.Contains(c.text(), "gen=4 ") {
		t.Error("three keys made four generations")
	}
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

func TestPlayWithTheKeyboard(t *testing.T) {
	c := open(t, "life play --fps 0 -n 3 > out.grid")
	c.expect("Quit")
	const right = "\x1b[C"
	c.press("d" + right + "d" + right + "d" + "rhighlife\r" + "\r")
	c.expect("period")
	c.press("u" + "n" + "q")
	c.expectExit("0")
	c.expectFile("out.grid", "# gen=1 rule=B36/S23 x=1 y=-1 pop=3\nx\nx\nx\n")
}

func TestPlayComesBackFromSuspension(t *testing.T) {
	c := openJob(t, "life play")
	c.expect("Quit")
	for range 8 {
		c.press("\x1a")
		c.expect("\x1b[?1049l", "it stopped.")
		c.press("\n")
		c.expect("Quit")
	}
	c.press("q")
	c.expectExit("0")
}

func TestPlayGivesTheTerminalBackBeforeItsScriptStops(t *testing.T) {
	c := openJob(t, "sh -c 'life play; true'")
	c.expect("Quit")
	c.press("\x1a")
	c.expect("\x1b[?1049l", "it stopped.")
	if !c.isSound() {
		t.Error("the terminal was not restored")
	}
}

func TestASuspendedPlayCanBeKilled(t *testing.T) {
	c := open(t, "set -m; life play; kill %1; while [ -n \"$(jobs -p)\" ] && kill -0 %1; do sleep 0.05; jobs; done; :")
	c.expect("Quit")
	c.press("\x1a")
	c.expectExit("0")
}

func TestPlaySaysWhatASmallerGridDrops(t *testing.T) {
	c := open(t, "life new gosper-gun | life play")
	c.expect("Quit")
	c.press("g10 10\r")
	c.expect("19", "dropped")
}

func TestPlayWithTheMouse(t *testing.T) {
	c := open(t, "life new block | life play > out.grid")
	c.expect("Quit")
	drag := "\x1b[<0;3;6M\x1b[<32;9;6M\x1b[<0;9;6m"
	killOne, clickStep := "\x1b[<0;3;6M\x1b[<0;3;6m", "\x1b[<0;3;1M\x1b[<0;3;1m"
	c.press(drag + killOne + clickStep + "q")
	c.expectExit("0")
	c.expectFile("out.grid", "# gen=1 rule=B3/S23 x=-16 y=-7 pop=7\n")
}
