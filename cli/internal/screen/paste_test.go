package screen

import (
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gdamore/tcell/v3"
)

func (p player) pasteText(text string) {
	p.handle(tcell.NewEventPaste(true))
	for _, character := range text {
		p.handle(keyEvent(character))
	}
	p.send(tcell.NewEventPaste(false))
}

func TestAPastedPatternBecomesAStamp(t *testing.T) {
	for _, text := range []string{
		"#N Weekender\rx = 3, y = 3, rule = B3/S23\r2bo$obo$b2o!\r",
		"..O\r\nO.O\r\n.OO",
		"oox\nxox\noxx\n",
	} {
		p := play(t, "block")
		p.press("xp")
		p.pasteText(text)
		p.expect("Mirror", "generation 0  population 0", "paused")
		x, y := p.at(1, 1)
		p.point(x, y, tcell.ButtonPrimary)
		p.expectCells("2,0 0,1 2,1 1,2 2,2")
	}
}

func TestAPasteSaysWhatItLeavesOut(t *testing.T) {
	for text, want := range map[string]string{
		"x = 3, y = 1, rule = B36/S23\r3o!":   "for rule B36/S23",
		"x = 3, y = 1\r3o!\rx = 1, y = 1\ro!": "only the first",
	} {
		p := play(t, "block")
		p.pasteText(text)
		p.expect("Mirror", want)
	}
}

func TestOtherPastedTextNeverRunsAsKeys(t *testing.T) {
	for text, want := range map[string]string{
		"exit now, Watson\r\x13\x03q":        "not a pattern",
		"xx\rx\x03\r":                        "not a pattern",
		"":                                   "the pasted text",
		"x = 0, y = 0\r!":                    "no live cells",
		"x = 2000000, y = 1\r2000000o!":      "more than a million cells",
		strings.Repeat("x", maxPasteBytes+1): "larger than 1 MiB",
	} {
		p := play(t, "block")
		p.board.File.Name = "mine.rle"
		p.pasteText(text)
		p.expect(want, "generation 0  population 4", "paused", "Quit")
		if _, err := os.Stat("mine.rle"); err == nil || p.done {
			t.Errorf("%.40q saved the board, or quit", text)
		}
	}
}

func TestATextBoxTakesOnePastedLine(t *testing.T) {
	p := play(t, "block")
	p.press("rB/S23⇤→")
	p.pasteText("36\r")
	p.expect("Type any rule: B36/S23 ", "population 4  B3/S23")
	p.pasteText("xx\rxx\r")
	p.expect("Type any rule: B36/S23 ", "takes one short line")
}

func TestCtrlCGivesUpAPasteThatNeverEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := play(t, "block")
		p.send(tcell.NewEventPaste(true))
		p.press("x")
		time.Sleep(2 * time.Second)
		p.press("\x03")
		p.expect("did not end", "population 4")
		p.press("n")
		p.expect("generation 1 ")
	})
}
