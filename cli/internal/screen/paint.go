package screen

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"life/cli/internal/terminal"
	"life/cli/internal/viewport"
	"life/format"
	"life/format/draw"
)

func width(text string) int { return utf8.RuneCountInString(text) }

// flow places the bar's controls in lines, and returns how many that takes.
func (s *Screen) flow() (lines int) {
	s.buttons = s.buttons[:0]
	x, y := 0, 0
	for _, c := range s.bar() {
		w := width(c.key) + 1 + width(c.label)
		if x > 0 && x+w > s.cols {
			x, y = 0, y+1
		}
		s.buttons = append(s.buttons, hotspot{x, y, w, func() {
			s.dialog = nil
			c.act()
		}})
		x += w + 2
	}
	return y + 1
}

// layOut gives the board what the bar and the footer leave of the screen.
func (s *Screen) layOut() {
	cols, rows := s.display.Size()
	s.height = rows
	held := s.stamp
	s.cols, s.cramped, s.stamp = cols, false, nil // the board stays in its place when a stamp is taken
	s.cramped = s.flow() > rows/5
	s.top, s.stamp = s.flow(), held
	s.top = max(s.top, s.flow())
	footer := 2 // a message, and the status
	if s.cramped {
		footer = 1
	}
	s.rows = max(rows-s.top-footer, 1)
	scene := s.board.Scene()
	s.view.Show(draw.Scene{Frame: scene.Frame, Format: scene.Format}, s.cols, s.rows)
}

// put leaves out what is off the screen.
func (s *Screen) put(x, y int, g draw.Glyph) {
	if s.options.ASCII {
		g.Rune = ascii(g.Rune)
	}
	if 0 <= x && x < s.cols && 0 <= y && y < len(s.canvas) {
		s.canvas[y][x] = g
	}
}

// text writes each character as the style looks.
func (s *Screen) text(x, y int, style draw.Glyph, text string) {
	for _, style.Rune = range format.Plain(text) {
		s.put(x, y, style)
		x++
	}
}

// line fills a line of the screen.
func (s *Screen) line(y int, style draw.Glyph, text string) {
	s.text(0, y, style, text+strings.Repeat(" ", max(s.cols-width(text), 0)))
}

// The colours of what is not the board.
const (
	keyColour   draw.Colour = 6 // teal
	faultColour draw.Colour = 9 // red
	hintColour  draw.Colour = 243
)

// tint returns the colour, if colour is in use.
func (s *Screen) tint(colour draw.Colour) draw.Colour {
	if !s.options.Colour {
		return 0
	}
	return colour
}

func (s *Screen) paint() {
	s.layOut()
	s.canvas, s.page = draw.NewCanvas(s.cols, s.height), terminal.Page{Hovers: s.stamp != nil}
	for i, c := range s.bar() {
		spot := s.buttons[i]
		s.text(spot.x, spot.y, draw.Glyph{Fore: s.tint(keyColour), Bold: true}, c.key)
		s.text(spot.x+width(c.key)+1, spot.y, draw.Glyph{}, c.label)
	}
	scene := s.board.Scene()
	s.paintBoard(scene)

	s.paintStatus(scene)
	foot := s.paintMessage()
	if s.dialog != nil {
		s.paintDialog(foot)
	}
	for y := range s.canvas {
		s.page.Lines = append(s.page.Lines, fitted(s.canvas.AppendRow(nil, y)))
	}
	s.display.Show(s.page)
}

func (s *Screen) paintStatus(scene draw.Scene) {
	status := viewport.Status{Pace: fmt.Sprintf("speed %g/s", s.board.Rate), State: "paused"}
	if s.board.Rate == 0 {
		status.Pace = "speed max"
	}
	if s.board.Running() {
		status.State = "running"
	}
	if at := scene.Coordinates(s.cursor); s.pointing && s.view.Axes {
		status.Outcome = fmt.Sprintf("row %d col %d", at.Y, at.X)
	}
	if s.board.Unsaved() && !s.options.Kept {
		status.Keys = "unsaved"
		status.FewerKeys = status.Keys
	}
	s.line(s.height-1, draw.Glyph{Reverse: true}, status.Line(scene, s.view.View, s.cols))
}

// paintMessage returns the first line below the board that must stay in sight.
func (s *Screen) paintMessage() int {
	message, style := s.message, draw.Glyph{Fore: s.tint(hintColour)}
	switch {
	case s.failed:
		style = draw.Glyph{Fore: s.tint(faultColour), Bold: true}
	case message != "":
		style = draw.Glyph{}
	case s.cramped:
		return s.top + s.rows + 1
	case s.dialog != nil:
		message = "Click, or use the arrows and Enter. Esc closes."
	case s.stamp != nil:
		message = "Point with the mouse or the arrows, and click or press d to put the " + s.stamp.name + "."
	default:
		message = "Click or drag to draw, or move with the arrows and press d."
	}
	const longest = 3 // it grows upward, over the board
	lines := viewport.Wrapped(s.padded(message), s.cols, longest)
	first := s.top + s.rows + 1 - len(lines)
	for i, line := range lines {
		s.line(first+i, style, line)
	}
	return first
}

func (s *Screen) paintBoard(scene draw.Scene) {
	if s.stamp != nil { // the outline shows where it would go
		scene.Conway = s.stamp.at(s.cursor)
	}
	canvas := s.view.Paint(scene, s.options.Colour)
	if s.pointing && s.stamp == nil && s.cursor.In(s.view.Box()) {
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
			s.put(x, s.top+y, g)
		}
	}
}

// paintDialog draws above the given line.
func (s *Screen) paintDialog(foot int) {
	d, items := s.dialog, s.dialog.items()
	inner := max(width(s.padded(d.title))+2, 30)
	for _, it := range items {
		inner = max(inner, width(s.padded(it.label)))
	}
	inner = max(min(inner, s.cols-4), 1)
	left, y := max((s.cols-inner-4)/2, 0), s.top
	if s.cramped {
		inner, left, y = max(s.cols-4, 1), 0, 0
	}
	var plain draw.Glyph
	line := func(text string, style draw.Glyph, act func()) {
		runes := []rune(viewport.Clipped(strings.TrimRight(text, " "), inner) + strings.Repeat(" ", inner))[:inner]
		s.text(left, y, plain, "│ "+strings.Repeat(" ", inner)+" │")
		s.text(left+2, y, style, string(runes))
		s.buttons = append(s.buttons, hotspot{left, y, inner + 4, act})
		y++
	}
	border := func(start, label, end string) {
		s.text(left, y, plain, start+label+strings.Repeat("─", max(inner+2-width(label), 0))+end)
		y++
	}

	border("┌", " "+s.padded(d.title)+" ", "┐")
	if d.submit != nil {
		typed := []rune(d.prompt + " " + s.padded(d.text))
		hidden := max(len(typed)-inner+1, 0)
		if d.selected < 0 {
			s.page.Typing, s.page.Col, s.page.Row = true, left+2+len(typed)-hidden, y
		}
		line(string(typed[hidden:]), plain, func() { d.selected = -1 })
		var caret string
		if d.caret > 0 {
			caret = strings.Repeat(" ", max(width(d.prompt)+d.caret-hidden, 0)) + "^"
		}
		line(caret, draw.Glyph{Fore: s.tint(faultColour)}, func() {})
	}
	// A long list is shown a page at a time.
	room := max(foot-y-1, 1)
	first := max(d.selected, 0) / room * room
	for i := first; i < min(first+room, len(items)); i++ {
		line(s.padded(items[i].label), draw.Glyph{Reverse: i == d.selected}, func() { s.choose(i) })
	}
	buttons := []control{{label: " Close ", act: func() { s.dialog = nil }}}
	if pages := (len(items) + room - 1) / room; pages > 1 {
		buttons = append(buttons, control{
			label: fmt.Sprintf(" More (%d of %d) ", first/room+1, pages),
			act:   func() { d.selected = min(first+room, len(items)) % len(items) },
		})
	}
	border("└", "", "┘")
	x := left + 1
	for _, b := range buttons {
		s.text(x, y-1, draw.Glyph{Bold: true}, b.label)
		s.buttons = append(s.buttons, hotspot{x, y - 1, width(b.label), b.act})
		x += width(b.label) + 1
	}
}
