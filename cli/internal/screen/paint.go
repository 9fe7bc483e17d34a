package screen

import (
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v3"
	"github.com/gdamore/tcell/v3/color"

	"life/cli/internal/terminal"
	"life/cli/internal/viewport"
	"life/format"
	"life/format/draw"
)

// A painter draws a screen once.
type painter struct {
	*Screen
	surface Surface
}

func (s *Screen) paint() {
	s.layOut()
	s.display.FollowMouse(s.stamp != nil)
	s.display.Draw(func(surface Surface) {
		p := painter{Screen: s, surface: surface}
		scene := s.board.Scene()
		p.paintBar()
		p.paintBoard(scene)
		p.paintStatus(scene)
		messageTop := p.paintMessage()
		if s.dialog != nil {
			p.paintDialog(messageTop)
		}
	})
}

// The colours of everything but the board.
var (
	keyColour   = color.Teal
	errorColour = color.Red
	hintColour  = color.PaletteColor(243) // a grey that suits light and dark themes
)

// tinted returns a style in the given colour, or a plain one if colour is off.
func (p painter) tinted(colour color.Color) tcell.Style {
	if !p.options.Colour {
		return tcell.StyleDefault
	}
	return tcell.StyleDefault.Foreground(colour)
}

func glyphStyle(glyph draw.Glyph) tcell.Style {
	style := tcell.StyleDefault.Reverse(glyph.Reverse).Bold(glyph.Bold)
	if glyph.Fore != 0 {
		style = style.Foreground(color.PaletteColor(int(glyph.Fore)))
	}
	if glyph.Back != 0 {
		style = style.Background(color.PaletteColor(int(glyph.Back)))
	}
	return style
}

// text writes any text safely, and leaves out what is off the screen.
func (p painter) text(x, y int, style tcell.Style, text string) {
	text = format.Plain(text)
	if p.options.ASCII {
		text = terminal.ASCII(text)
	}
	for text != "" {
		rest, cols := p.surface.Put(x, y, text, style)
		if cols == 0 {
			return
		}
		text = rest
		x += cols
	}
}

// padded adds spaces to a text until it takes cols columns.
func padded(text string, cols int) string {
	return text + strings.Repeat(" ", max(cols-width(text), 0))
}

// line fills a whole row of the screen.
func (p painter) line(y int, style tcell.Style, text string) {
	p.text(0, y, style, padded(text, p.layout.cols))
}

func (p painter) paintBar() {
	for _, button := range p.layout.bar {
		p.text(button.x, button.y, p.tinted(keyColour).Bold(true), button.key)
		p.text(button.x+width(button.key)+1, button.y, tcell.StyleDefault, button.label)
	}
}

func (p painter) paintBoard(scene draw.Scene) {
	if p.stamp != nil { // The outline shows where the stamp would go.
		scene.Conway = p.stamp.at(p.cursor).Living()
	}
	canvas := p.view.Paint(scene, p.options.Colour)
	if p.showsCursor && p.stamp == nil && p.cursor.In(p.view.Box()) {
		p.markCursor(canvas)
	}
	for y, row := range canvas[:min(len(canvas), p.layout.boardRows)] {
		for x, glyph := range row {
			p.text(x, p.layout.boardTop+y, glyphStyle(glyph), string(glyph.Rune))
		}
	}
}

func (p painter) markCursor(canvas draw.Canvas) {
	x, y, cols := p.view.GlyphsAt(p.cursor)
	for i := range cols {
		glyph := &canvas[y][x+i]
		// A reversed block would vanish, so a live cell under the cursor is hatched.
		if glyph.Rune == '█' {
			glyph.Rune = '▚'
		} else {
			glyph.Reverse = !glyph.Reverse
		}
	}
}

func (p painter) paintStatus(scene draw.Scene) {
	status := viewport.Status{Pace: fmt.Sprintf("speed %g/s", p.board.Rate), State: "paused"}
	if p.board.Rate == 0 {
		status.Pace = "speed max"
	}
	if p.board.Running() {
		status.State = "running"
	}
	if p.showsCursor && p.view.Axes {
		at := scene.Coordinates(p.cursor)
		status.Outcome = fmt.Sprintf("row %d col %d", at.Y, at.X)
	}
	if p.board.Unsaved() && !p.options.Kept {
		status.Keys = "unsaved"
		status.FewerKeys = status.Keys
	}
	p.line(p.layout.rows-1, tcell.StyleDefault.Reverse(true), status.Line(scene, p.view.View, p.layout.cols))
}

// paintMessage draws the message, or a hint if there is none. A long one grows
// upward, over the board. It returns the message's first row, which a dialog must not cover.
func (p painter) paintMessage() (top int) {
	message := p.message
	style := tcell.StyleDefault
	switch {
	case p.messageIsError:
		style = p.tinted(errorColour).Bold(true)
	case message != "":
	case p.dialog != nil && p.dialog.hint != "":
		message = p.dialog.hint
	case !p.layout.cramped:
		message = p.hint()
		style = p.tinted(hintColour)
	}
	const maxLines = 3
	lines := viewport.Wrapped(message, p.layout.cols, maxLines)
	top = p.layout.messageRow() + 1 - len(lines)
	for i, line := range lines {
		p.line(top+i, style, line)
	}
	return top
}

func (p painter) hint() string {
	switch {
	case p.dialog != nil:
		return "Click, or use the arrows and Enter. Esc closes."
	case p.stamp != nil:
		return "Point with the mouse or the arrows, and click or press d to put the " + p.stamp.name + "."
	}
	return "Click or drag to draw, or move with the arrows and press d."
}
