package screen

import (
	"slices"

	"github.com/gdamore/tcell/v3"

	"life/engine"
	"life/engine/cells"
)

// mouse is what is being done with the buttons that are held down.
type mouse struct {
	held    tcell.ButtonMask
	drawing bool        // the left button went down on the board
	state   cells.State // what it draws
	last    cells.Point // the cell that was last drawn, or that the right button grabbed
}

// A hotspot is a stretch of one line that can be clicked.
type hotspot struct {
	x, y, width int
	act         func()
}

func (h hotspot) contains(x, y int) bool { return y == h.y && h.x <= x && x < h.x+h.width }

const (
	drawButton = tcell.ButtonPrimary
	panButtons = tcell.ButtonSecondary | tcell.ButtonMiddle
)

func (s *Screen) handleMouse(event *tcell.EventMouse) {
	x, y := event.Position()
	cell, onBoard := s.cellAt(x, y)
	// An event says only which buttons are down. Those that were not down before have been pressed.
	held := event.Buttons()
	pressed := held &^ s.mouse.held
	s.mouse.held = held
	if held&drawButton == 0 {
		s.mouse.drawing = false
	}

	switch {
	case held&tcell.WheelUp != 0:
		s.turnWheel(-1)
	case held&tcell.WheelDown != 0:
		s.turnWheel(1)
	case pressed&drawButton != 0:
		s.click(x, y)
	case s.mouse.drawing && onBoard:
		s.report(s.board.Draw(s.mouse.last, cell, s.mouse.state, true))
		s.mouse.last = cell
	case pressed&panButtons != 0:
		s.mouse.last = cell
	case held&panButtons != 0:
		s.view.Move(s.mouse.last.Sub(cell))
	case s.stamp != nil && s.dialog == nil && onBoard:
		s.cursor = cell
	}
}

// cellAt returns the cell at a place on the screen, and whether that place is on the board.
func (s *Screen) cellAt(x, y int) (cell cells.Point, onBoard bool) {
	return s.view.CellAt(x, y-s.layout.boardTop)
}

// turnWheel moves through a dialog's list if one is open, and otherwise zooms.
func (s *Screen) turnWheel(down int) {
	if s.dialog != nil {
		s.dialog.move(down)
	} else {
		s.view.ZoomOut(down)
	}
}

func (s *Screen) click(x, y int) {
	s.say("")
	// What was drawn last lies on top.
	for _, spot := range slices.Backward(s.hotspots) {
		if spot.contains(x, y) {
			spot.act()
			return
		}
	}
	if s.dialog != nil { // A click beside a dialog closes it.
		s.closeDialog()
		return
	}
	if cell, onBoard := s.cellAt(x, y); onBoard {
		s.clickCell(cell)
	}
}

func (s *Screen) clickCell(cell cells.Point) {
	switch {
	case s.view.Scale() > 0: // A character holds several cells, so the click cannot say which is meant.
		s.view.LookAt(cell, 0)
		s.say("zoomed in to draw; f shows everything again")
	case s.stamp != nil:
		s.cursor = cell
		s.putStamp()
	case cell.In(engine.Area(s.board.Frame().Rule.Grid())):
		s.showsCursor = false
		s.mouse.drawing = true
		s.mouse.last = cell
		s.mouse.state = s.toggle(cell)
	}
}
