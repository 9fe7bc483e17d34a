package terminal

import (
	"fmt"
	"io"
	"sync"

	"life/format"
	"life/format/draw"
)

// A Viewer animates scenes in place, below what is on the screen already.
//
// Between drawings the cursor waits on a blank line above the picture. A
// message from another stage lands there and pushes the next drawing down, so
// it is never painted over. Its methods may be called from any goroutine.
type Viewer struct {
	Out    io.Writer
	Camera draw.Camera
	Colour bool
	Status func() []string // further items for the status line

	mu     sync.Mutex
	scene  *draw.Scene
	shown  int // scenes so far
	notice string
	parked bool // the last drawing is final, and the cursor below it
	text   []byte
}

// ClearLine goes before a message, to wipe what a drawing left on its line.
const ClearLine = "\r\x1b[K"

const (
	beginDrawing = "\x1b[?2026h\x1b[?25l\x1b[?7l" // in one update, without cursor or wrapping
	endDrawing   = "\x1b[?7h\x1b[?2026l"
	showCursor   = "\x1b[?25h"
)

func (v *Viewer) update(change func()) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	change()
	if v.parked {
		return nil
	}
	return v.paint()
}

// Show draws a scene, and drops any notice if it is of a new save.
func (v *Viewer) Show(s draw.Scene, startsRun bool) error {
	return v.update(func() {
		// The view is kept across saves, so that an edit is seen in its place.
		if startsRun && s.Revision == 0 {
			v.Camera.Reset()
		} else if startsRun {
			v.Camera.Approach(s)
		}
		if v.scene == nil || s.Revision != v.scene.Revision {
			v.notice = ""
		}
		v.scene, v.shown = &s, v.shown+1
	})
}

// Notice shows a message under the picture, or none if it is empty.
func (v *Viewer) Notice(message string) error { return v.update(func() { v.notice = message }) }

// Repaint draws the scene again.
func (v *Viewer) Repaint() { _ = v.update(func() {}) }

// Resume takes up drawing after [Viewer.Park].
func (v *Viewer) Resume() { _ = v.update(func() { v.parked = false }) }

// Park leaves the picture on the screen, with the cursor below it.
func (v *Viewer) Park() {
	v.mu.Lock()
	defer v.mu.Unlock()
	if !v.parked {
		v.parked = true
		_ = v.paint() // there is nothing left to do about a terminal that has gone
	}
}

func (v *Viewer) view(cols, rows int) draw.View {
	const (
		otherLines   = 3 // the blank one, the status, and a notice or the prompt
		messageLines = 4 // an earlier stage's error, with its excerpt and hint
	)
	// The plane takes all the room that it is given, which would scroll a message away.
	rows -= otherLines
	if v.scene.Rule.Grid().Finite() || !v.Camera.Fixed.Empty() {
		return v.Camera.View(*v.scene, cols-1, rows)
	}
	if v.parked && v.shown == 1 && v.scene.Rule.Grid().IsPlane() && !v.scene.Box().Empty() { // it needs no room to move
		still := draw.Camera{Style: v.Camera.Style, Fixed: v.scene.Box()}
		return still.View(*v.scene, cols-1, rows)
	}
	return v.Camera.View(*v.scene, cols-1, rows-min(messageLines, rows/5))
}

func (v *Viewer) paint() error {
	if v.scene == nil && v.notice == "" && v.text == nil {
		return nil
	}
	cols, rows := Size(v.Out)
	text, lines := v.text[:0], 0
	text = append(text, beginDrawing+ClearLine...)
	// A line is cleared after it is drawn, not before, which would flicker.
	newLine := func() { text, lines = append(text, "\x1b[K\r\n"...), lines+1 }
	words := func(line, style string) {
		if runes := []rune(format.Plain(line)); len(runes) >= cols {
			line = string(runes[:max(cols-2, 0)]) + "…"
		} else {
			line = string(runes)
		}
		newLine()
		if v.Colour && style != "" {
			line = style + line + "\x1b[0m"
		}
		text = append(text, line...)
	}
	if v.scene != nil {
		view := v.view(cols, rows)
		canvas := view.Paint(*v.scene, v.Colour)
		for y := range canvas {
			newLine()
			text = canvas.AppendRow(text, y)
		}
		var more []string
		if !v.parked {
			more = v.Status()
		}
		words(draw.Status(*v.scene, view, more...), "")
	}
	if v.notice != "" {
		words(v.notice, "\x1b[31m")
	}
	text = append(text, "\x1b[J"...)
	if v.parked {
		text = append(text, "\r\n"+showCursor...)
	} else if lines > 0 {
		text = fmt.Appendf(text, "\r\x1b[%dA", lines)
	}
	text = append(text, endDrawing...)
	v.text = text
	_, err := v.Out.Write(text)
	return err
}
