package screen

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"

	"life/format"
	"life/format/draw"
)

const footerLines = 2 // a message, and the status

func width(text string) int { return utf8.RuneCountInString(text) }

// layOut flows the controls into lines, and gives the board the rest of the screen.
func (s *Screen) layOut() {
	cols, rows := s.tty.Size()
	s.buttons = s.buttons[:0]
	x, y := 0, 0
	for _, c := range s.controls() {
		w := width(c.key) + 1 + width(c.label)
		if x > 0 && x+w > cols {
			x, y = 0, y+1
		}
		s.buttons = append(s.buttons, hotspot{x, y, w, func() {
			s.dialog = nil
			c.act()
		}})
		x += w + 2
	}
	s.top = y + 1
	s.cols, s.rows = cols, max(rows-s.top-footerLines, 1)
	s.view.Show(draw.Scene{Frame: s.board.Frame().Frame}, s.cols, s.rows)
}

func (s *Screen) text(x, y int, style tcell.Style, text string) {
	for _, r := range format.Plain(text) {
		s.tty.SetContent(x, y, r, nil, style)
		x++
	}
}

// tinted returns a style in the given colour, if colour is in use.
func (s *Screen) tinted(colour tcell.Color) tcell.Style {
	if !s.colour {
		return tcell.StyleDefault
	}
	return tcell.StyleDefault.Foreground(colour)
}

func (s *Screen) paint() {
	s.layOut()
	s.tty.Clear()
	s.tty.HideCursor()
	for i, c := range s.controls() {
		spot := s.buttons[i]
		s.text(spot.x, spot.y, s.tinted(tcell.ColorTeal).Bold(true), c.key)
		s.text(spot.x+width(c.key)+1, spot.y, tcell.StyleDefault, c.label)
	}
	scene := s.board.Scene()
	s.paintBoard(scene)

	message, style := s.message, tcell.StyleDefault
	switch {
	case s.failed:
		style = s.tinted(tcell.ColorRed).Bold(true)
	case message == "" && s.dialog != nil:
		message, style = "Click, or use the arrows and Enter. Esc closes.", style.Dim(true)
	case message == "":
		message, style = "Click or drag to draw, or move with the arrows and press d.", style.Dim(true)
	}
	s.text(0, s.top+s.rows, style, message)

	speed, state := fmt.Sprintf("speed %g/s", s.board.Rate), "paused"
	if s.board.Rate == 0 {
		speed = "speed max"
	}
	if s.board.Running() {
		state = "running"
	}
	status := draw.Status(scene, s.view.View, speed, state)
	s.text(0, s.top+s.rows+1, tcell.StyleDefault.Reverse(true), status+strings.Repeat(" ", max(s.cols-width(status), 0)))
	if s.dialog != nil {
		s.paintDialog()
	}
	s.tty.Show()
}

func (s *Screen) paintBoard(scene draw.Scene) {
	canvas := s.view.Paint(scene, s.colour)
	if s.pointing && s.cursor.In(s.view.Box()) {
		x, y, n := s.view.GlyphsAt(s.cursor)
		for i := range n {
			// A reversed block would vanish, so a live cell under the cursor is hatched.
			if g := &canvas[y][x+i]; g.Rune == '█' {
				g.Rune = '▚'
			} else {
				g.Reverse = !g.Reverse
			}
		}
	}
	for y, row := range canvas[:min(len(canvas), s.rows)] {
		for x, g := range row {
			style := tcell.StyleDefault.Reverse(g.Reverse)
			if g.Fore != 0 {
				style = style.Foreground(tcell.PaletteColor(int(g.Fore)))
			}
			if g.Back != 0 {
				style = style.Background(tcell.PaletteColor(int(g.Back)))
			}
			s.tty.SetContent(x, s.top+y, g.Rune, nil, style)
		}
	}
}

func (s *Screen) paintDialog() {
	d, items := s.dialog, s.dialog.items()
	inner := max(width(d.title)+2, 44)
	for _, it := range items {
		inner = max(inner, width(it.label))
	}
	inner = max(min(inner, s.cols-4), 1)
	left, y := max((s.cols-inner-4)/2, 0), s.top
	plain := tcell.StyleDefault
	line := func(text string, style tcell.Style, act func()) {
		runes := []rune(text + strings.Repeat(" ", inner))[:inner]
		s.text(left, y, plain, "│ "+strings.Repeat(" ", inner)+" │")
		s.text(left+2, y, style, string(runes))
		s.buttons = append(s.buttons, hotspot{left, y, inner + 4, act})
		y++
	}
	border := func(start, label, end string) {
		s.text(left, y, plain, start+label+strings.Repeat("─", max(inner+2-width(label), 0))+end)
		y++
	}

	border("┌", " "+d.title+" ", "┐")
	if d.submit != nil {
		typed := []rune(d.prompt + " " + d.text)
		hidden := max(len(typed)-inner+1, 0)
		if d.selected < 0 {
			s.tty.ShowCursor(left+2+len(typed)-hidden, y)
		}
		line(string(typed[hidden:]), plain, func() { d.selected = -1 })
		var caret string
		if d.caret > 0 {
			caret = strings.Repeat(" ", max(width(d.prompt)+d.caret-hidden, 0)) + "^"
		}
		line(caret, s.tinted(tcell.ColorRed), func() {})
	}
	// A long list is shown a page at a time.
	room := max(s.top+s.rows-y-3, 1)
	first := max(d.selected, 0) / room * room
	for i := first; i < min(first+room, len(items)); i++ {
		line(items[i].label, plain.Reverse(i == d.selected && items[i].act != nil), func() { s.choose(i) })
	}
	if len(items) > room {
		line("More…", plain.Bold(true), func() { d.selected = min(first+room, len(items)) % len(items) })
	}
	line("Close", plain.Bold(true), func() { s.dialog = nil })
	border("└", "", "┘")
}
