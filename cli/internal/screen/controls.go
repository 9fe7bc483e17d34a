package screen

import (
	"fmt"
	"slices"

	"github.com/gdamore/tcell/v2"

	"life/cli/internal/board"
	"life/cli/internal/terminal"
	"life/engine"
	"life/engine/cells"
	"life/pipe"
)

// A control is a button on the bar, and the key that does the same.
type control struct {
	key   string
	label string
	act   func()
}

func (s *Screen) controls() []control {
	b := s.board
	either := func(condition bool, yes, no string) string {
		if condition {
			return yes
		}
		return no
	}
	unless := func(done bool, message string) {
		if !done {
			s.say(message)
		}
	}
	return []control{
		{"n", "Step", func() { s.report(b.Step(s.ctx)) }},
		{"Enter", fmt.Sprint("Start ", b.Cycles), b.Start},
		{"Space", either(b.Running(), "Pause", "Run  "), b.Toggle},
		{"-", "Slower", func() { b.Rate = pipe.Slower(b.Rate) }},
		{"+", "Faster", func() { b.Rate = pipe.Faster(b.Rate) }},
		{"<", "Back", func() { unless(b.Back(), "there is no earlier generation since the last edit") }},
		{"u", "Undo", func() { unless(b.Undo(), "there is nothing to undo") }},
		{"b", "Birth", func() { s.openCounts(board.Birth) }},
		{"s", "Survival", func() { s.openCounts(board.Survival) }},
		{"r", "Rule", s.openRules},
		{"g", "Grid", s.openGrids},
		{"y", "Cycles", s.openCycles},
		{"p", "Pattern", s.openPatterns},
		{"x", "Clear", func() { s.report(b.Clear()) }},
		{"w", "Save", s.openSave},
		{"c", either(b.ShowsConway(), "Conway ●", "Conway ○"), func() { b.ShowConway(!b.ShowsConway()) }},
		{"h", either(b.Ghosts, "Ghosts ●", "Ghosts ○"), func() { b.Ghosts = !b.Ghosts }},
		{"i", "In", func() { s.view.ZoomOut(-1) }},
		{"o", "Out", func() { s.view.ZoomOut(1) }},
		{"f", "Fit", s.view.Fit},
		{"H", "←", func() { s.view.Pan(-1, 0) }},
		{"J", "↓", func() { s.view.Pan(0, 1) }},
		{"K", "↑", func() { s.view.Pan(0, -1) }},
		{"L", "→", func() { s.view.Pan(1, 0) }},
		{"?", "Help", s.openHelp},
		{"q", "Quit", func() { s.done = true }},
	}
}

func keyName(event *tcell.EventKey) string {
	switch {
	case event.Key() == tcell.KeyEnter || event.Key() == tcell.KeyLF:
		return "Enter"
	case event.Key() != tcell.KeyRune:
		return ""
	case event.Rune() == ' ':
		return "Space"
	case event.Rune() == '=':
		return "+"
	}
	return string(event.Rune())
}

func arrow(key tcell.Key) (step cells.Point, ok bool) {
	step, ok = map[tcell.Key]cells.Point{tcell.KeyLeft: {X: -1}, tcell.KeyRight: {X: 1}, tcell.KeyUp: {Y: -1}, tcell.KeyDown: {Y: 1}}[key]
	return step, ok
}

func (s *Screen) handleKey(event *tcell.EventKey) {
	s.say("")
	switch step, isArrow := arrow(event.Key()); {
	case event.Key() == tcell.KeyCtrlC:
		s.done, s.err = true, ErrInterrupted
	case event.Key() == tcell.KeyCtrlZ:
		terminal.StopJob()
	case s.dialog != nil:
		s.dialogKey(event)
	case isArrow && event.Modifiers()&tcell.ModShift != 0:
		s.view.Pan(step.X, step.Y)
	case isArrow:
		s.moveCursor(step)
	case keyName(event) == "d":
		s.moveCursor(cells.Point{})
		s.toggle(s.cursor)
	default:
		for _, c := range s.controls() {
			if c.key == keyName(event) {
				c.act()
			}
		}
	}
}

// moveCursor shows the cursor, and pans if it leaves the view.
func (s *Screen) moveCursor(step cells.Point) {
	if !s.pointing || !s.cursor.In(s.view.Box()) {
		s.cursor, s.pointing = s.view.Middle(), true
	}
	step = cells.Point{X: step.X << s.view.Zoom, Y: step.Y << s.view.Zoom}
	s.cursor = s.cursor.Add(step)
	if !s.cursor.In(s.view.Box()) {
		s.view.Move(step)
	}
}

// toggle brings a cell to life or kills it, and returns its new state.
func (s *Screen) toggle(p cells.Point) cells.State {
	state := cells.Alive
	if s.board.Frame().Cells.At(p) == cells.Alive {
		state = cells.Dead
	}
	s.report(s.board.Draw(p, p, state, false))
	return state
}

// mouse is what is being done with a button that is held down.
type mouse struct {
	held    tcell.ButtonMask
	drawing bool
	state   cells.State
	last    cells.Point // the cell that was drawn, or grabbed
}

// A hotspot is a stretch of one line that can be clicked.
type hotspot struct {
	x, y, width int
	act         func()
}

func (s *Screen) handleMouse(event *tcell.EventMouse) {
	x, y := event.Position()
	cell, m := s.view.CellAt(x, y-s.top), &s.mouse
	buttons := event.Buttons()
	pressed := buttons &^ m.held
	m.held = buttons
	switch wheel := int(buttons&tcell.WheelDown/tcell.WheelDown) - int(buttons&tcell.WheelUp/tcell.WheelUp); {
	case wheel != 0 && s.dialog != nil:
		s.dialog.move(wheel)
	case wheel != 0:
		s.view.ZoomOut(wheel)
	case pressed&tcell.ButtonPrimary != 0:
		s.say("")
		m.drawing = false
		s.click(x, y, cell)
	case buttons&tcell.ButtonPrimary != 0 && m.drawing && s.onBoard(y):
		s.report(s.board.Draw(m.last, cell, m.state, true))
		m.last = cell
	case pressed != 0:
		m.last = cell
	case buttons&(tcell.ButtonSecondary|tcell.ButtonMiddle) != 0:
		s.view.Move(m.last.Sub(cell))
	}
}

func (s *Screen) onBoard(y int) bool { return s.top <= y && y < s.top+s.rows }

func (s *Screen) click(x, y int, cell cells.Point) {
	// What was drawn last lies on top.
	for _, spot := range slices.Backward(s.buttons) {
		if y == spot.y && spot.x <= x && x < spot.x+spot.width {
			spot.act()
			return
		}
	}
	switch {
	case s.dialog != nil:
		s.dialog = nil
	case !s.onBoard(y):
	case s.view.Scale() > 0: // a character holds several cells, so a click cannot say which
		s.view.LookAt(cell, 0)
		s.say("zoomed in to draw; f shows everything again")
	case cell.In(engine.Area(s.board.Frame().Rule.Grid())):
		s.pointing = false
		s.mouse.drawing, s.mouse.last, s.mouse.state = true, cell, s.toggle(cell)
	}
}
