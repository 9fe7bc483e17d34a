// Package viewer shows a stream as text, and lets the keys set its pace: all
// that render, watch and the stages that pause do with a terminal.
package viewer

import (
	"fmt"
	"io"
	"sync"

	"life/cli/internal/terminal"
	"life/cli/internal/timeline"
	"life/cli/internal/viewport"
	"life/format"
	"life/format/draw"
)

// A Viewer animates scenes in place, below what is on the screen already.
//
// Between drawings the cursor waits on a blank line above the picture. A
// message from another stage lands there and pushes the next drawing down, so
// it is never painted over. Its methods may be called from any goroutine.
type Viewer struct {
	out    io.Writer
	colour bool
	status func() []string // further items for the status line

	mu       sync.Mutex
	viewport viewport.Viewport
	moments  timeline.Timeline
	notice   string
	parked   bool // the last drawing is final, and the cursor below it
	text     []byte
}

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
		if startsRun {
			v.viewport.StartRun(s)
		}
		if v.moments.Len() == 0 || s.Revision != v.moments.Now().Revision {
			v.notice = ""
		}
		v.moments.Push(timeline.Moment{Scene: s, Stepped: !startsRun})
	})
}

// Notice shows a message under the picture, or none if it is empty.
func (v *Viewer) Notice(message string) error { return v.update(func() { v.notice = message }) }

func (v *Viewer) repaint() { _ = v.update(func() {}) }

// resume takes up drawing after [Viewer.park].
func (v *Viewer) resume() { _ = v.update(func() { v.parked = false }) }

// park leaves the picture on the screen, with the cursor below it.
func (v *Viewer) park() {
	v.mu.Lock()
	defer v.mu.Unlock()
	if !v.parked {
		v.parked = true
		_ = v.paint() // there is nothing left to do about a terminal that has gone
	}
}

func (v *Viewer) view(s draw.Scene, cols, rows int) draw.View {
	const (
		otherLines   = 3 // the blank one, the status, and a notice or the prompt
		messageLines = 4 // an earlier stage's error, with its excerpt and hint
	)
	rows -= otherLines
	switch grid := s.Rule.Grid(); {
	case grid.Finite() || !v.viewport.Camera.Fixed.Empty():
	case v.parked && v.moments.Len() == 1 && grid.IsPlane() && !s.Box().Empty(): // it needs no room to move
		still := draw.Camera{Style: v.viewport.Camera.Style, Fixed: s.Box()}
		return still.View(s, cols-1, rows)
	default: // The plane takes all the room that it is given, which would scroll a message away.
		rows -= min(messageLines, rows/5)
	}
	v.viewport.Show(s, cols-1, rows)
	return v.viewport.View
}

func (v *Viewer) paint() error {
	if v.moments.Len() == 0 && v.notice == "" && v.text == nil {
		return nil
	}
	cols, rows := terminal.Size(v.out)
	text, lines := v.text[:0], 0
	text = append(text, beginDrawing+terminal.ClearLine...)
	// A line is cleared after it is drawn, not before, which would flicker.
	newLine := func() { text, lines = append(text, "\x1b[K\r\n"...), lines+1 }
	words := func(line, style string) {
		if runes := []rune(format.Plain(line)); len(runes) >= cols {
			line = string(runes[:max(cols-2, 0)]) + "…"
		} else {
			line = string(runes)
		}
		newLine()
		if v.colour && style != "" {
			line = style + line + "\x1b[0m"
		}
		text = append(text, line...)
	}
	if v.moments.Len() > 0 {
		scene := v.moments.Now().Scene
		view := v.view(scene, cols, rows)
		canvas := view.Paint(scene, v.colour)
		for y := range canvas {
			newLine()
			text = canvas.AppendRow(text, y)
		}
		var more []string
		if !v.parked {
			more = v.status()
		}
		words(draw.Status(scene, view, more...), "")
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
	_, err := v.out.Write(text)
	return err
}
