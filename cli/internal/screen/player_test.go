package screen

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v3"

	"life/cli/internal/board"
	"life/engine"
	"life/engine/cells"
	"life/pipe/library"
)

// A fakeDisplay keeps the latest drawing in tcell's own kind of buffer.
type fakeDisplay struct {
	tcell.CellBuffer
	events         chan tcell.Event
	caretX, caretY int
	followsMouse   bool
}

func (d *fakeDisplay) Draw(paint func(Surface)) {
	d.Fill(' ', tcell.StyleDefault)
	paint(d)
}

func (d *fakeDisplay) ShowCursor(x, y int)        { d.caretX, d.caretY = x, y }
func (d *fakeDisplay) FollowMouse(follow bool)    { d.followsMouse = follow }
func (d *fakeDisplay) Events() <-chan tcell.Event { return d.events }
func (d *fakeDisplay) Stale() <-chan struct{}     { return nil }
func (d *fakeDisplay) StopJob()                   {}

// A player uses a screen as a person would, in a folder of its own.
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
	b.Cycles = 10
	b.Rate = 5
	fake := &fakeDisplay{events: make(chan tcell.Event, 1)}
	fake.Resize(80, 24)
	s := New(b, fake, Options{Colour: true})
	s.ctx = t.Context()
	s.paint()
	return player{T: t, Screen: s, fake: fake}
}

func (p player) send(event tcell.Event) {
	p.handle(event)
	p.paint()
}

func (p player) resize(cols, rows int) {
	p.fake.Resize(cols, rows)
	p.paint()
}

var specialKeys = map[rune]tcell.Key{
	'←': tcell.KeyLeft, '→': tcell.KeyRight, '↑': tcell.KeyUp, '↓': tcell.KeyDown,
	'⇤': tcell.KeyHome, '⇥': tcell.KeyEnd, '⌦': tcell.KeyDelete,
	'\b': tcell.KeyBackspace, '\t': tcell.KeyTab, '\r': tcell.KeyEnter, '\x1b': tcell.KeyEscape,
}

// keyEvent returns the event for a character, a control character, or one of specialKeys.
func keyEvent(character rune) *tcell.EventKey {
	if key, ok := specialKeys[character]; ok {
		return tcell.NewEventKey(key, "", tcell.ModNone)
	}
	if character < ' ' {
		return tcell.NewEventKey(tcell.KeyCtrlA+tcell.Key(character-1), "", tcell.ModCtrl)
	}
	return tcell.NewEventKey(tcell.KeyRune, string(character), tcell.ModNone)
}

func (p player) press(keys string) {
	for _, character := range keys {
		p.send(keyEvent(character))
	}
}

// point moves the mouse to a place, with the given buttons down.
func (p player) point(x, y int, buttons tcell.ButtonMask) {
	p.send(tcell.NewEventMouse(x, y, buttons, tcell.ModNone))
}

// at returns the place of a cell on the screen.
func (p player) at(x, y int64) (col, row int) {
	col, row, _ = p.view.GlyphsAt(cells.Point{X: x, Y: y})
	return col, p.layout.boardTop + row
}

// shown returns the screen as text.
func (p player) shown() string {
	var text strings.Builder
	cols, rows := p.fake.Size()
	for y := range rows {
		for x := 0; x < cols; {
			character, _, size := p.fake.Get(x, y)
			text.WriteString(character)
			x += size
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func (p player) expect(texts ...string) {
	p.Helper()
	for _, text := range texts {
		if !strings.Contains(p.shown(), text) {
			p.Fatalf("%q is not on the screen:\n%s", text, p.shown())
		}
	}
}

// find returns the place where a text starts on the screen.
func (p player) find(text string) (x, y int) {
	p.Helper()
	p.expect(text)
	before, _, _ := strings.Cut(p.shown(), text)
	lines := strings.Split(before, "\n")
	y = len(lines) - 1
	return width(lines[y]), y
}

func (p player) clickOn(text string) {
	p.Helper()
	x, y := p.find(text)
	p.point(x, y, tcell.ButtonPrimary)
	p.point(x, y, tcell.ButtonNone)
}

// expectCells takes the live cells as "x,y x,y", row by row.
func (p player) expectCells(want string) {
	p.Helper()
	var live []string
	for cell := range p.board.Frame().Cells.All() {
		live = append(live, fmt.Sprintf("%d,%d", cell.X, cell.Y))
	}
	if got := strings.Join(live, " "); got != want {
		p.Fatalf("the cells are %s, want %s", got, want)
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
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		p.Fatal(err)
	}
	info, err := os.Stat(name)
	if err != nil {
		p.Fatal(err)
	}
	return info
}
