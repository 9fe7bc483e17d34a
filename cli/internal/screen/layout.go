package screen

import (
	"github.com/clipperhouse/displaywidth"

	"life/format/draw"
)

// A layout says which rows of the screen each part takes.
type layout struct {
	cols, rows int // the size of the whole screen
	boardTop   int // the board's first row, below the bar
	boardRows  int
	// On a cramped screen the bar has only the main controls, and a message takes the place of the status.
	cramped bool
	bar     []button
}

// messageRow returns the row just below the board.
func (l layout) messageRow() int { return l.boardTop + l.boardRows }

// A button is a control in its place on the bar.
type button struct {
	control
	x, y, width int
}

// width returns how many columns a text takes. Most characters take one, but 日 takes two.
func width(text string) int { return displaywidth.String(text) }

// arrangeBar places the controls that belong on the bar in lines of at most cols
// columns. It returns them, and the number of lines.
func arrangeBar(controls []control, cols int, cramped bool) (buttons []button, lines int) {
	const gap = 2
	x, y := 0, 0
	for _, control := range controls {
		if !control.isOnBar(cramped) {
			continue
		}
		size := width(control.key + " " + control.label)
		if x > 0 && x+size > cols {
			x, y = 0, y+1
		}
		buttons = append(buttons, button{control: control, x: x, y: y, width: size})
		x += size + gap
	}
	return buttons, y + 1
}

// layOut gives the board what the bar and the footer leave of the screen.
func (s *Screen) layOut() {
	l := &s.layout
	l.cols, l.rows = s.display.Size()
	_, fullBarLines := arrangeBar(s.controls(), l.cols, false)
	l.cramped = fullBarLines > l.rows/5
	l.bar, l.boardTop = arrangeBar(s.controls(), l.cols, l.cramped)
	if s.stamp != nil {
		// The stamp's bar is shorter, but the board must not move up under the pointer.
		var stampBarLines int
		l.bar, stampBarLines = arrangeBar(s.stampControls(), l.cols, l.cramped)
		l.boardTop = max(l.boardTop, stampBarLines)
	}
	footerRows := 2 // a message and the status
	if l.cramped {
		footerRows = 1
	}
	l.boardRows = max(l.rows-l.boardTop-footerRows, 1)

	s.hotspots = nil
	for _, button := range l.bar {
		s.hotspots = append(s.hotspots, hotspot{x: button.x, y: button.y, width: button.width, act: func() {
			s.closeDialog()
			button.act()
		}})
	}

	// The view follows the cells alone, and not the ghosts or the outline.
	scene := s.board.Scene()
	s.view.Show(draw.Scene{Frame: scene.Frame, Format: scene.Format}, l.cols, l.boardRows)
}
