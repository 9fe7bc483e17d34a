package screen

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v3"

	"life/cli/internal/board"
	"life/format"
)

func TestUndoAndRedo(t *testing.T) {
	p := play(t, "blinker")
	p.press("→→→dnnn")
	p.expect("generation 3 ")
	p.press("uu")
	p.expectCells("0,0 1,0 2,0")
	p.press("U")
	p.expect("generation 0  population 4")
	p.press("U")
	p.expect("generation 3 ")
	p.press("U")
	p.expect("nothing to redo")
	p.press("<")
	p.expect("generation 2 ")
	p.press("R")
	p.expect("generation 0  population 4", "running")
	p.press("xU")
	p.expect("population 0", "nothing to redo")
}

func TestQuittingAsksOnlyWhenEditsWouldBeLost(t *testing.T) {
	for keys, quits := range map[string]bool{
		"q":             true,  // nothing was edited
		"nnq":           true,  // generations can be made again
		"duq":           true,  // the edit was undone
		"dwa.rle\rq":    true,  // the edit was saved
		"dqy":           true,  // the user agreed to lose it
		"dqwa.rle\r":    true,  // it was saved on the way out
		"dq":            false, // the question is open
		"dnq":           false, // stepping does not hide the edit
		"dqn":           false, // the user chose to go on
		"dqq":           false, // q closes the question
		"dwa.rle\ruq":   false, // the saved edit was undone
		"dqw\x1b":       false, // saving was cancelled
		"dqwno/a.rle\r": false, // saving failed
	} {
		p := play(t, "glider")
		p.press(keys)
		if p.done != quits {
			t.Errorf("%q: done is %v, on\n%s", keys, p.done, p.shown())
		}
	}
	p := play(t, "glider")
	p.options.Kept = true
	p.press("dq")
	if !p.done {
		t.Error("asked about a board that is written out")
	}
}

func TestSavingToTheFileThatWasOpened(t *testing.T) {
	p := play(t, "block")
	p.board.File = board.File{Name: "mine.txt", Format: format.RLE, Seen: p.write("mine.txt", "2o$2o!")}
	p.press("d")
	p.expect("unsaved")
	p.press("\x13")
	p.expect("saved mine.txt")
	p.expectFile("mine.txt", "2o$o!")

	p.write("mine.txt", "theirs")
	p.press("dW")
	p.expect("changed by another program")
	p.press("\r")
	p.expectFile("mine.txt", "theirs")
	p.press("Wy")
	p.expectFile("mine.txt", "2o$2o!")

	p.board.File.Seen = nil
	p.press("W")
	p.expect("may hold more than this pattern")
}

func TestATildeInANameIsTheHomeFolder(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home) // Windows has this instead.
	p := play(t, "block")
	p.press("w~/mine.rle\r")
	p.expectFile(filepath.Join(home, "mine.rle"), "2o$2o!")
}

func TestSavingAfterARunAsksFirst(t *testing.T) {
	const ctrlS, original = "\x13", "3o!"
	p := play(t, "blinker")
	p.board.File = board.File{Name: "mine.rle", Seen: p.write("mine.rle", original)}
	p.press("n" + ctrlS + "↓↑")
	p.expect("Replace the file?", "mine.rle holds generation 0, but the board is at generation 1")
	p.press("\r")
	p.expectFile("mine.rle", original)

	// Neither an edit after the run nor the dialog for a name gets round the question.
	p.press("dd" + ctrlS + "w\r")
	p.expect("holds generation 0", "choose it again")
	p.expectFile("mine.rle", original)

	p.press("\x1b" + ctrlS + "y")
	p.expectFile("mine.rle", "o$o$o!")
	p.press("x" + ctrlS)
	p.expect("holds generation 1, but the board is at generation 0")
}

func TestSavingUnderAName(t *testing.T) {
	p := play(t, "block")
	p.write("board.cells", "theirs")
	p.press("W\r")
	p.expect("type a name")
	p.press("a.rel\r")
	p.expect(`"a.rel" names no format`)
	p.press("\x15a.csv\r")
	p.expect(`"a.csv" names no format`)
	p.clickOn("board.cells")
	p.expect("board.cells exists")
	p.clickOn("board.cells")
	p.expectFile("board.cells", "OO\nOO\n")
	if files, _ := os.ReadDir("."); len(files) != 1 {
		t.Errorf("wrote %v", files)
	}
}

func TestANameInAnyScriptKeepsTheFrameStraight(t *testing.T) {
	p := play(t, "block")
	p.press("w\x15abcde.rle")
	latin := p.shown()
	p.press("\x15日本e\u0301.rle")
	if want := strings.Replace(latin, "abcde", "日本e\u0301", 1); p.shown() != want {
		t.Errorf("got\n%s\nwant\n%s", p.shown(), want)
	}
	p.press("\x15a\u200cb.rle\r")
	p.expectFile("a\u200cb.rle", "2o$2o!")
}

func TestStampingWherePointed(t *testing.T) {
	p := play(t, "block")
	p.press("xtg\rr")
	x, y := p.at(6, 3)
	p.point(x, y, tcell.ButtonNone)
	p.expect("[][]", "Mirror", "population 0")
	if !p.fake.followsMouse {
		t.Error("the mouse is not followed")
	}
	p.point(x, y, tcell.ButtonPrimary)
	p.expectCells("6,2 5,3 5,4 6,4 7,4")
	p.press("um←←←←←↑↑\r\x1b")
	p.expectCells("1,0 2,1 0,2 1,2 2,2")
	p.press("r")
	p.expect("Type any rule")
}

func TestAStampWrapsOrIsRefused(t *testing.T) {
	p := play(t, "block")
	p.press("xg4 4\rtg\r→d")
	p.expect("dead edge", "population 0")
	p.press("g")
	p.clickOn("torus")
	p.press("\x1bd")
	p.expectCells("0,1 0,2 2,2 0,3 3,3")
}

func TestMouse(t *testing.T) {
	p := play(t, "block")
	p.press("a")
	x, y := p.at(3, 0)
	p.point(x, y, tcell.ButtonPrimary)
	p.point(x+4, y, tcell.ButtonPrimary)
	p.point(x+4, y, tcell.ButtonNone)
	p.expectCells("0,0 1,0 3,0 4,0 5,0 0,1 1,1")
	p.clickOn("Undo")
	p.expectCells("0,0 1,0 0,1 1,1")

	p.point(x, y, tcell.ButtonSecondary)
	p.point(x+6, y+2, tcell.ButtonSecondary)
	if col, row := p.at(3, 0); col != x+6 || row != y+2 {
		t.Errorf("the cell was dragged by %d, %d", col-x, row-y)
	}
	p.point(x, y, tcell.WheelDown)
	p.point(x, y, tcell.ButtonPrimary)
	p.expect("zoomed in to draw", "population 4")
}

func TestDialogs(t *testing.T) {
	p := play(t, "gosper-gun")
	p.press("b6\x1b")
	p.expect("B36/S23", "Conway ●")
	p.press("rB3/S2x\r")
	p.expect("^")
	p.press("\b\r")
	p.expect("B3/S2 ")
	p.press("y0\r")
	p.expect("from 1 up")
	p.press("↓↓\r+")
	p.expect("Start 5", "speed 10/s")
	p.press("g10 10\r")
	p.expect("19 of the cells", ":P10,10")
	p.press("pg\r")
	p.expect("population 5 ")
	p.press("zZZZ")
	p.expect("1:2")
	p.press("fc")
	p.expect("██")
}

func TestASmallPaneIsMostlyBoard(t *testing.T) {
	p := play(t, "glider")
	p.resize(40, 12)
	if p.layout.boardRows != 10 {
		t.Errorf("the board has %d rows:\n%s", p.layout.boardRows, p.shown())
	}
	p.expect("gen 0  pop 5", "paused", "q Quit")
	p.clickOn("More")
	p.clickOn("More (1 of")
	p.clickOn("Stamp")
	p.clickOn("beehive")
	p.expect("[]", "Esc Done")
	// Drawing on a screen of any size must not panic.
	for cols := 1; cols <= 16; cols += 3 {
		for rows := 1; rows <= 6; rows++ {
			p.resize(cols, rows)
			p.press("a→?↓\x1bwx\r\x1b")
		}
	}
}

func TestALocaleWithoutUnicode(t *testing.T) {
	p := play(t, "glider")
	p.options.ASCII = true
	p.press("g8 8\r")
	p.expect("+----------------+", "|....##..##......|", "Ghosts o")
	p.press("ZZ")
	p.expect("| :: |")
}

func TestRunTicksUntilInterrupted(t *testing.T) {
	p := play(t, "glider")
	p.board.Rate = 0
	p.board.Changed = func(f format.Pattern) {
		if f.Generation == 10 {
			p.fake.events <- keyEvent('\x03')
		}
	}
	p.fake.events <- keyEvent('\r')
	if err := p.Screen.Run(t.Context()); !errors.Is(err, ErrInterrupted) || p.board.Frame().Generation != 10 {
		t.Errorf("got %v at generation %d", err, p.board.Frame().Generation)
	}
}
