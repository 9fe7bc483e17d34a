//go:build unix

package main

import (
	"strings"
	"testing"
)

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
		c.press(ctrlZ)
		c.expect(leaveFullScreen, "it stopped.")
		c.press("\n")
		c.expect("Quit")
	}
	c.press("q")
	c.expectExit("0")
}

func TestPlayGivesTheTerminalBackBeforeItsScriptStops(t *testing.T) {
	c := openJob(t, "sh -c 'life play; true'")
	c.expect("Quit")
	c.press(ctrlZ)
	c.expect(leaveFullScreen, "it stopped.")
	if !c.isRestored() {
		t.Error("the terminal was not restored")
	}
}

func TestASuspendedPlayCanBeKilled(t *testing.T) {
	c := open(t, "set -m; life play; kill %1; while [ -n \"$(jobs -p)\" ] && kill -0 %1; do sleep 0.05; jobs; done; :")
	c.expect("Quit")
	c.press(ctrlZ)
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
	killOne := "\x1b[<0;3;6M\x1b[<0;3;6m"
	clickStep := "\x1b[<0;3;1M\x1b[<0;3;1m"
	c.press(drag + killOne + clickStep + "q")
	c.expectExit("0")
	c.expectFile("out.grid", "# gen=1 rule=B3/S23 x=-16 y=-7 pop=7\n")
}

func TestPlaySavesToItsFileOnAnyTerminal(t *testing.T) {
	c := open(t, "TERM=unheard-of LC_ALL=de_DE.ISO-8859-15 life play glider.txt")
	c.expect("Quit", "##")
	c.press("dq")
	c.expect("saving?")
	c.press("w")
	c.expectExit("0")
	c.expectFile("glider.txt", "oox\nxoo\noxx\n")
}

func TestPlayQuitsThoughAFloodOfKeysFollows(t *testing.T) {
	c := open(t, "life play")
	c.expect("Quit")
	c.press("q" + strings.Repeat("a", 3000))
	c.expectExit("0")
}

// tmux sends Esc and the next key in one write, as these lines do.
func TestPlayTellsEscapeInADialogFromAlt(t *testing.T) {
	for keys, want := range map[string]string{
		"p\x1bn":      "gen=1 ",  // The dialog closes, and n steps.
		"p\x1b  ":     "pop=5\n", // Space runs the board, and does not choose the soup.
		"r\x1bx":      "pop=0\n", // x clears the board, and is not typed into the box.
		"\x1bx":       "pop=5\n", // With no dialog, Alt-x does nothing.
		"\x1bq\x1bnn": "gen=1 ",  // Nor do Alt-q and Alt-n.
	} {
		t.Run(keys, func(t *testing.T) {
			c := open(t, "life play glider.txt > out.grid")
			c.expect("Quit")
			c.press(keys + "q")
			c.expectExit("0")
			c.expectFile("out.grid", want)
		})
	}
}

func TestPlaySavesALaterGenerationToItsOwnFileWithoutAsking(t *testing.T) {
	c := open(t, "life step -n 4 glider.txt -o four.grid; life play four.grid")
	c.expect("Quit")
	c.press("d" + ctrlS + "q")
	c.expectExit("0")
	c.expectFile("four.grid", "gen=4 ")
	c.expectFile("four.grid", "pop=4")
}

func TestPlayStampsWhatIsPasted(t *testing.T) {
	const start, end = "\x1b[200~", "\x1b[201~"
	const pattern = "#N Weekender\rx = 3, y = 1\r3o!\r"
	for name, keys := range map[string]string{
		"alone":                 start + pattern + end,
		"together with Esc":     "r\x1b" + start + pattern + end,
		"after a damaged paste": start + "Wq\x1b" + end + start + pattern + end,
	} {
		t.Run(name, func(t *testing.T) {
			c := open(t, "life play glider.txt > out.grid")
			const enablePaste = "\x1b[?2004h"
			c.expect(enablePaste, "Quit")
			c.press("x" + keys + "dq")
			c.expectExit("0")
			c.expectFile("out.grid", "pop=3\nxxx\n")
			c.expectFile("glider.txt", "oox\nxox\noxx\n")
		})
	}
}
