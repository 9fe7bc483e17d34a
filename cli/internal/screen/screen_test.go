package screen

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"life/cli/internal/board"
	"life/cli/internal/terminal"
	"life/engine"
	"life/engine/cells"
	"life/format"
	"life/pipe/library"
)

// A fakeDisplay keeps the latest page.
type fakeDisplay struct {
	cols, rows int
	page       terminal.Page
	events     chan terminal.Event
}

func (d *fakeDisplay) Size() (cols, rows int)        { return d.cols, d.rows }
func (d *fakeDisplay) Show(page terminal.Page)       { d.page = page }
func (d *fakeDisplay) Events() <-chan terminal.Event { return d.events }
func (d *fakeDisplay) Stale() <-chan struct{}        { return nil }
func (d *fakeDisplay) StopJob()                      {}

// A player works a screen, in a folder of its own.
type player struct {
	*testing.T
	*Screen
	fake *fakeDisplay
}

func play(t *testing.T, pattern string) player {
	t.Helper()
	t.Chdir(t.TempDir())
	builtin, _ := library.Find(pattern)
	b := board.New(builtin.Frame(), engine.Options{})
	b.Cycles, b.Rate = 10, 5
	fake := &fakeDisplay{cols: 80, rows: 24, events: make(chan terminal.Event, 1)}
	s := New(b, fake, Options{Colour: true})
	s.ctx = t.Context()
	s.paint()
	return player{t, s, fake}
}

func (p player) send(event terminal.Event) {
	p.handle(event)
	p.paint()
}

func (p player) resize(cols, rows int) {
	p.fake.cols, p.fake.rows = cols, rows
	p.paint()
}

// press takes arrows as their keys.
func (p player) press(keys string) {
	special := map[rune]terminal.Key{'←': terminal.Left, '→': terminal.Right, '↑': terminal.Up, '↓': terminal.Down, '\b': terminal.Backspace}
	for _, r := range keys {
		p.send(terminal.Event{Key: cmp.Or(special[r], terminal.Key(r))})
	}
}

func (p player) point(x, y int, action terminal.Key) {
	p.send(terminal.Event{Key: action, Col: x, Row: y})
}

// at returns the place of a cell on the screen.
func (p player) at(x, y int64) (int, int) {
	col, row, _ := p.view.GlyphsAt(cells.Point{X: x, Y: y})
	return col, p.top + row
}

func (p player) shown() string {
	return regexp.MustCompile("\x1b.*?m").ReplaceAllString(strings.Join(p.fake.page.Lines, "\n"), "")
}

func (p player) expect(texts ...string) {
	p.Helper()
	for _, text := range texts {
		if !strings.Contains(p.shown(), text) {
			p.Fatalf("%q is not on the screen:\n%s", text, p.shown())
		}
	}
}

func (p player) clickOn(text string) {
	p.Helper()
	p.expect(text)
	before, _, _ := strings.Cut(p.shown(), text)
	x, y := utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:]), strings.Count(before, "\n")
	p.point(x, y, terminal.LeftPress)
	p.point(x, y, terminal.Release)
}

func (p player) expectCells(want string) {
	p.Helper()
	var got string
	for c := range p.board.Frame().Cells.All() {
		got += fmt.Sprintf(" %d,%d", c.X, c.Y)
	}
	if strings.TrimSpace(got) != want {
		p.Fatalf("the cells are%s, want %s", got, want)
	}
}

func (p player) expectFile(name, want string) {
	p.Helper()
	if got, err := os.ReadFile(name); err != nil || !strings.Contains(string(got), want) {
		p.Fatalf("%s holds %q (%v), want %q", name, got, err, want)
	}
}

func (p player) write(name, text string) os.FileInfo {
	p.Helper()
	err := os.WriteFile(name, []byte(text), 0o666)
	info, _ := os.Stat(name)
	if err != nil {
		p.Fatal(err)
	}
	return info
}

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
		"q": true, "nnq": true, "duq": true, "dwa.rle\rq": true, "dqy": true, "dqwa.rle\r": true,
		"dq": false, "dnq": false, "dqn": false, "dqq": false, "dwa.rle\ruq": false, "dqw\x1b": false, "dqwno/a.rle\r": false,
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
	p.press("\r")
	p.expectFile("mine.txt", "2o$2o!")

	p.board.File.Seen = nil
	p.press("W")
	p.expect("holds more than this pattern")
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
	p.press("w\x15abcdef.rle")
	latin := p.shown()
	p.press("\x15日本e\u0301.rle")
	if want := strings.Replace(latin, "abcdef", "日本e\u0301 ", 1); p.shown() != want {
		t.Errorf("got\n%s\nwant\n%s", p.shown(), want)
	}
	p.press("\x15a\u200cb.rle\r")
	p.expectFile("a\u200cb.rle", "2o$2o!")
}

func TestStampingWherePointed(t *testing.T) {
	p := play(t, "block")
	p.press("xtg\rr")
	x, y := p.at(6, 3)
	p.point(x, y, terminal.Hover)
	p.expect("[][]", "Mirror", "population 0")
	if !p.fake.page.Hovers {
		t.Error("the mouse is not followed")
	}
	p.point(x, y, terminal.LeftPress)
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
	p.point(x, y, terminal.LeftPress)
	p.point(x+4, y, terminal.LeftDrag)
	p.point(x+4, y, terminal.Release)
	p.expectCells("0,0 1,0 3,0 4,0 5,0 0,1 1,1")
	p.clickOn("Undo")
	p.expectCells("0,0 1,0 0,1 1,1")

	p.point(x, y, terminal.RightPress)
	p.point(x+6, y+2, terminal.RightDrag)
	if col, row := p.at(3, 0); col != x+6 || row != y+2 {
		t.Errorf("the cell was dragged by %d, %d", col-x, row-y)
	}
	p.point(x, y, terminal.WheelDown)
	p.point(x, y, terminal.LeftPress)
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
	if p.rows != 10 {
		t.Errorf("the board has %d rows:\n%s", p.rows, p.shown())
	}
	p.expect("gen 0  pop 5", "paused", "q Quit")
	p.clickOn("More")
	p.clickOn("More (1 of")
	p.clickOn("Stamp")
	p.clickOn("beehive")
	p.expect("[]", "Esc Done")
	for size := range 36 {
		p.resize(size/6*3+1, size%6+1)
		p.press("a→?↓\x1bwx\r\x1b") // nothing falls off a screen of any size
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
			p.fake.events <- terminal.Event{Key: terminal.CtrlC}
		}
	}
	p.fake.events <- terminal.Event{Key: terminal.Enter}
	if err := p.Screen.Run(t.Context()); !errors.Is(err, ErrInterrupted) || p.board.Frame().Generation != 10 {
		t.Errorf("got %v at generation %d", err, p.board.Frame().Generation)
	}
}
