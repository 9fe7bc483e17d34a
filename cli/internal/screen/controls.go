package screen

import (
	"fmt"

	"life/cli/internal/board"
	"life/engine/cells"
	"life/internal/pace"
)

// A control is a button, and the key that does the same.
type control struct {
	key   string
	label string
	about string
	place place
	act   func()
}

// A place is where a control is offered, besides on the keyboard.
type place int

const (
	always   place = iota // on the bar, and in the list of keys
	ifRoomy               // in the list of keys, and on the bar unless the screen is cramped
	inHelp                // only in the list of keys
	unlisted              // nowhere, since it is a second key for a control that is listed
)

func (c control) isOnBar(cramped bool) bool {
	return c.place == always || (c.place == ifRoomy && !cramped)
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// controls returns the controls, with labels that show the current state.
func (s *Screen) controls() []control {
	b := s.board
	// orSay makes an action that shows a message if try had nothing to do.
	orSay := func(try func() bool, message string) func() {
		return func() {
			if !try() {
				s.say(message)
			}
		}
	}
	zoomIn := func() { s.view.ZoomOut(-1) }
	zoomOut := func() { s.view.ZoomOut(1) }
	goOnEditing := func() {}
	return []control{
		{"n", "Step", "one generation", always, func() { s.report(b.Step(s.ctx)) }},
		{"Enter", fmt.Sprint("Start ", b.Cycles), "run that many generations", ifRoomy, b.Start},
		{"Space", either(b.Running(), "Pause", "Run  "), "without end", always, b.Toggle},
		{"-", "Slower", "", ifRoomy, func() { b.Rate = pace.Slower(b.Rate) }},
		{"+", "Faster", "", ifRoomy, func() { b.Rate = pace.Faster(b.Rate) }},
		{"<", "Back", "one generation", ifRoomy, orSay(b.Back, "there is no earlier generation since the last edit")},
		{"R", "Replay", "from the last edit", inHelp, b.Replay},
		{"u", "Undo", "an edit, or a run", ifRoomy, orSay(b.Undo, "there is nothing to undo")},
		{"U", "Redo", "", ifRoomy, orSay(b.Redo, "there is nothing to redo")},
		{"b", "Birth", "neighbour counts", ifRoomy, func() { s.openCounts(board.Birth) }},
		{"s", "Survival", "neighbour counts", ifRoomy, func() { s.openCounts(board.Survival) }},
		{"r", "Rule", "by name or notation", ifRoomy, s.openRules},
		{"g", "Grid", "its size and edges", ifRoomy, s.openGrids},
		{"y", "Cycles", "that Start runs", ifRoomy, s.openCycles},
		{"d", "Draw", "at the cursor", inHelp, s.toggleAtCursor},
		{"t", "Stamp", "a built-in pattern", ifRoomy, s.openStamps},
		{"p", "Pattern", "start from one", ifRoomy, s.openPatterns},
		{"x", "Clear", "", ifRoomy, func() { s.report(b.Clear()) }},
		{"w", "Save", "under a name", ifRoomy, func() { s.openSave(goOnEditing) }},
		{"W", "Resave", "its file; or Ctrl-S", inHelp, func() { s.saveAgain(goOnEditing) }},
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
		{"?", either(s.layout.cramped, "More", "Help"), "", always, s.openHelp},
		{"q", "Quit", "", always, s.quit},
	}
}

func (s *Screen) toggleAtCursor() {
	s.showCursor()
	s.toggle(s.cursor)
}

// toggle brings a cell to life or kills it, and returns its new state. Under a
// rule table it gives the cell each state in turn.
func (s *Screen) toggle(cell cells.Point) cells.State {
	frame := s.board.Frame()
	old := frame.Cells.At(cell)
	var state cells.State
	switch {
	case frame.Rule.RuleTable() != nil:
		state = cells.State((int(old) + 1) % frame.Rule.States())
	case old == cells.Alive:
		state = cells.Dead
	default:
		state = cells.Alive
	}
	s.report(s.board.Draw(cell, cell, state, false))
	return state
}
