package screen

import (
	"fmt"
	"slices"

	"life/cli/internal/board"
	"life/cli/internal/terminal"
	"life/engine"
	"life/engine/cells"
	"life/pipe"
)

// A control is a button, and the key that does the same.
type control struct {
	key   string
	label string
	about string
	shown place
	act   func()
}

// A place is where a control is offered, besides on the keyboard.
type place int

const (
	always   place = iota // on the bar
	ifRoomy               // on the bar of a screen that is not cramped
	inHelp                // like all the above
	unlisted              // it is another key for a control that is listed
)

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
	cursor := func() {
		s.moveCursor(cells.Point{})
		s.toggle(s.cursor)
	}
	zoomIn, zoomOut, stay := func() { s.view.ZoomOut(-1) }, func() { s.view.ZoomOut(1) }, func() {}
	return []control{
		{"n", "Step", "one generation", always, func() { s.report(b.Step(s.ctx)) }},
		{"Enter", fmt.Sprint("Start ", b.Cycles), "so many generations", ifRoomy, b.Start},
		{"Space", either(b.Running(), "Pause", "Run  "), "without end", always, b.Toggle},
		{"-", "Slower", "", ifRoomy, func() { b.Rate = pipe.Slower(b.Rate) }},
		{"+", "Faster", "", ifRoomy, func() { b.Rate = pipe.Faster(b.Rate) }},
		{"<", "Back", "one generation", ifRoomy, func() { unless(b.Back(), "there is no earlier generation since the last edit") }},
		{"R", "Replay", "from the last edit", inHelp, b.Replay},
		{"u", "Undo", "an edit, or a run", ifRoomy, func() { unless(b.Undo(), "there is nothing to undo") }},
		{"U", "Redo", "", ifRoomy, func() { unless(b.Redo(), "there is nothing to redo") }},
		{"b", "Birth", "neighbour counts", ifRoomy, func() { s.openCounts(board.Birth) }},
		{"s", "Survival", "neighbour counts", ifRoomy, func() { s.openCounts(board.Survival) }},
		{"r", "Rule", "by name or notation", ifRoomy, s.openRules},
		{"g", "Grid", "its size and edges", ifRoomy, s.openGrids},
		{"y", "Cycles", "that Start runs", ifRoomy, s.openCycles},
		{"d", "Draw", "at the cursor", inHelp, cursor},
		{"t", "Stamp", "a built-in pattern", ifRoomy, s.openStamps},
		{"p", "Pattern", "start from one", ifRoomy, s.openPatterns},
		{"x", "Clear", "", ifRoomy, func() { s.report(b.Clear()) }},
		{"w", "Save", "under a name", ifRoomy, func() { s.openSave(stay) }},
		{"W", "Resave", "its file; or Ctrl-S", inHelp, func() { s.saveAgain(stay) }},
		{"c", either(b.ShowsConway(), "Conway ●", "Conway ○"), "outline of B3/S23", ifRoomy, func() { b.ShowConway(!b.ShowsConway()) }},
		{"h", either(b.Ghosts, "Ghosts ●", "Ghosts ○"), "of past generations", ifRoomy, func() { b.Ghosts = !b.Ghosts }},
		{"a", either(s.view.Axes, "Axes ●", "Axes ○"), "show coordinates", inHelp, func() { s.view.Axes = !s.view.Axes }},
		{"z", "In", "zoom; or the wheel", ifRoomy, zoomIn},
		{"Z", "Out", "", ifRoomy, zoomOut},
		{"i", "", "", unlisted, zoomIn},
		{"o", "", "", unlisted, zoomOut},
		{"f", "Fit", "and follow again", ifRoomy, s.view.Fit},
		{"H", "←", "pan; or Shift-arrow,", inHelp, func() { s.view.Pan(-1, 0) }},
		{"J", "↓", "or a right drag", inHelp, func() { s.view.Pan(0, 1) }},
		{"K", "↑", "", inHelp, func() { s.view.Pan(0, -1) }},
		{"L", "→", "", inHelp, func() { s.view.Pan(1, 0) }},
		{"?", either(s.cramped, "More", "Help"), "", always, s.openHelp},
		{"q", "Quit", "", always, s.quit},
	}
}

// bar returns the controls that are on the bar.
func (s *Screen) bar() []control {
	all := s.controls()
	if s.stamp != nil {
		all = s.stampControls()
	}
	return slices.DeleteFunc(all, func(c control) bool { return c.shown > ifRoomy || c.shown == ifRoomy && s.cramped })
}

// keyName returns the key as a control names it, or "".
func keyName(key terminal.Key) string {
	name, named := map[terminal.Key]string{terminal.Enter: "Enter", terminal.Escape: "Esc", terminal.CtrlS: "W", ' ': "Space", '=': "+"}[key]
	if !named && key.IsText() {
		return string(key)
	}
	return name
}

func arrow(key terminal.Key) (step cells.Point, ok bool) {
	step, ok = map[terminal.Key]cells.Point{terminal.Left: {X: -1}, terminal.Right: {X: 1}, terminal.Up: {Y: -1}, terminal.Down: {Y: 1}}[key]
	return step, ok
}

func (s *Screen) handleKey(event terminal.Event) {
	s.say("")
	switch step, isArrow := arrow(event.Key); {
	case event.Key == terminal.CtrlC:
		s.done, s.err = true, ErrInterrupted
	case event.Key == terminal.CtrlZ:
		s.display.StopJob()
	case s.dialog != nil:
		s.dialogKey(event.Key)
	case isArrow && event.Shifted:
		s.view.Pan(step.X, step.Y)
	case isArrow:
		s.moveCursor(step)
	default:
		controls := s.controls()
		if s.stamp != nil {
			controls = append(s.stampControls(), controls...)
		}
		if i := slices.IndexFunc(controls, func(c control) bool { return c.key == keyName(event.Key) }); i >= 0 {
			controls[i].act()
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

// toggle brings a cell to life or kills it, and returns its new state. Under a
// rule table it gives the cell each state in turn.
func (s *Screen) toggle(p cells.Point) cells.State {
	f, state := s.board.Frame(), cells.Alive
	if f.Rule.RuleTable() != nil {
		state = cells.State((int(f.Cells.At(p)) + 1) % f.Rule.States())
	} else if f.Cells.At(p) == cells.Alive {
		state = cells.Dead
	}
	s.report(s.board.Draw(p, p, state, false))
	return state
}

// mouse is what is being done with a button that is held down.
type mouse struct {
	drawing bool
	state   cells.State
	last    cells.Point // the cell that was drawn, or grabbed
}

// A hotspot is a stretch of one line that can be clicked.
type hotspot struct {
	x, y, width int
	act         func()
}

func (s *Screen) handleMouse(event terminal.Event) {
	cell, onBoard := s.view.CellAt(event.Col, event.Row-s.top)
	m := &s.mouse
	m.drawing = m.drawing && event.Key != terminal.Release && event.Key != terminal.LeftPress
	switch wheel := map[terminal.Key]int{terminal.WheelUp: -1, terminal.WheelDown: 1}[event.Key]; {
	case wheel != 0 && s.dialog != nil:
		s.dialog.move(wheel)
	case wheel != 0:
		s.view.ZoomOut(wheel)
	case event.Key == terminal.LeftPress:
		s.say("")
		s.click(event.Col, event.Row)
	case event.Key == terminal.LeftDrag && m.drawing && onBoard:
		s.report(s.board.Draw(m.last, cell, m.state, true))
		m.last = cell
	case event.Key == terminal.RightPress:
		m.last = cell
	case event.Key == terminal.RightDrag:
		s.view.Move(m.last.Sub(cell))
	case s.stamp != nil && s.dialog == nil && onBoard:
		s.cursor = cell
	}
}

func (s *Screen) click(x, y int) {
	// What was drawn last lies on top.
	for _, spot := range slices.Backward(s.buttons) {
		if y == spot.y && spot.x <= x && x < spot.x+spot.width {
			spot.act()
			return
		}
	}
	switch cell, onBoard := s.view.CellAt(x, y-s.top); {
	case s.dialog != nil:
		s.dialog = nil
	case !onBoard:
	case s.view.Scale() > 0: // a character holds several cells, so a click cannot say which
		s.view.LookAt(cell, 0)
		s.say("zoomed in to draw; f shows everything again")
	case s.stamp != nil:
		s.cursor = cell
		s.putStamp()
	case cell.In(engine.Area(s.board.Frame().Rule.Grid())):
		s.pointing = false
		s.mouse.drawing, s.mouse.last, s.mouse.state = true, cell, s.toggle(cell)
	}
}
