package screen

import (
	"github.com/gdamore/tcell/v3"

	"life/engine/cells"
)

// typedText returns the character that a key types, or "" for a key such as Left or Ctrl-].
func typedText(key *tcell.EventKey) string {
	if key.Key() != tcell.KeyRune || key.Modifiers()&tcell.ModCtrl != 0 {
		return ""
	}
	return key.Str()
}

// keyName returns the name by which a control knows a key, or "" if none could.
func keyName(key *tcell.EventKey) string {
	switch key.Key() {
	case tcell.KeyEnter, tcell.KeyCtrlM, tcell.KeyCtrlJ: // These are a carriage return and a line feed.
		return "Enter"
	case tcell.KeyEscape:
		return "Esc"
	case tcell.KeyCtrlS:
		return "W"
	}
	switch text := typedText(key); text {
	case " ":
		return "Space"
	case "=": // On many keyboards this is + without Shift.
		return "+"
	default:
		return text
	}
}

var arrowSteps = map[tcell.Key]cells.Point{
	tcell.KeyLeft:  {X: -1},
	tcell.KeyRight: {X: 1},
	tcell.KeyUp:    {Y: -1},
	tcell.KeyDown:  {Y: 1},
}

// withoutAlt returns the key that was pressed together with Alt, or just after Esc.
func withoutAlt(key *tcell.EventKey) *tcell.EventKey {
	return tcell.NewEventKey(key.Key(), key.Str(), key.Modifiers()&^tcell.ModAlt)
}

// handleAltKey handles a key that came with Alt, which is also how Esc and the next
// key look when they arrive together. tmux sends them so if they are typed within half a second.
//
// In a dialog it is taken as Esc and then the key. Elsewhere it does nothing, since
// the Alt key may have been meant for another program.
func (s *Screen) handleAltKey(key *tcell.EventKey) {
	switch {
	case s.dialog != nil:
		s.closeDialog()
		s.handleKey(withoutAlt(key))
	case key.Key() == tcell.KeyEscape: // Esc was pressed twice.
		s.handleKey(withoutAlt(key))
	}
}

func (s *Screen) handleKey(key *tcell.EventKey) {
	if key.Modifiers()&tcell.ModAlt != 0 {
		s.handleAltKey(key)
		return
	}
	s.say("")
	step, isArrow := arrowSteps[key.Key()]
	shifted := key.Modifiers()&tcell.ModShift != 0
	switch {
	case key.Key() == tcell.KeyCtrlC:
		s.interrupt()
	case key.Key() == tcell.KeyCtrlZ:
		s.display.StopJob()
	case s.dialog != nil:
		s.handleDialogKey(key)
	case isArrow && shifted:
		s.view.Pan(step.X, step.Y)
	case isArrow:
		s.moveCursor(step)
	default:
		s.useControl(keyName(key))
	}
}

// useControl acts on the control that has the named key, if there is one.
func (s *Screen) useControl(key string) {
	controls := s.controls()
	if s.stamp != nil { // The stamp's controls come first, so r turns it and does not open the rules.
		controls = append(s.stampControls(), controls...)
	}
	for _, control := range controls {
		if control.key == key {
			control.act()
			return
		}
	}
}

// showCursor shows the cursor. If it was hidden or out of view, it starts in the middle.
func (s *Screen) showCursor() {
	if !s.showsCursor || !s.cursor.In(s.view.Box()) {
		s.cursor = s.view.Middle()
		s.showsCursor = true
	}
}

// moveCursor moves the cursor by one dot of the view, and pans if it would leave the view.
func (s *Screen) moveCursor(step cells.Point) {
	s.showCursor()
	step = cells.Point{X: step.X << s.view.Zoom, Y: step.Y << s.view.Zoom}
	s.cursor = s.cursor.Add(step)
	if !s.cursor.In(s.view.Box()) {
		s.view.Move(step)
	}
}
