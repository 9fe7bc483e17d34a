package viewer

import (
	"fmt"
	"slices"

	"life/cli/internal/terminal"
	"life/cli/internal/viewport"
	"life/format/draw"
)

const (
	beginDrawing = "\x1b[?2026h\x1b[?25l\x1b[?7l" // in one update, without cursor or wrapping
	endDrawing   = "\x1b[?7h\x1b[?2026l"
	showCursor   = "\x1b[?25h"

	red, yellow, bold, plain = "\x1b[31m", "\x1b[38;5;172m", "\x1b[1m", "\x1b[0m"
)

// picture draws a scene in a terminal of the given size.
func (v *Viewer) picture(s draw.Scene, cols, rows int) (draw.Canvas, draw.View) {
	const (
		otherLines   = 3 // the blank one, the status, and a message or the prompt
		messageLines = 4 // an earlier stage's error, with its excerpt and hint
	)
	port := &v.viewport
	rows -= otherLines
	switch grid := s.Rule.Grid(); {
	case grid.Finite() || !port.Camera.Fixed.Empty():
	case v.parked && !v.explored && v.moments.Len() == 1 && grid.IsPlane() && !s.Box().Empty(): // it needs no room to move
		port = &viewport.Viewport{Camera: draw.Camera{Style: port.Camera.Style, Fixed: s.Box()}, Axes: port.Axes}
	case !v.options.Alone: // The plane takes all the room that it is given, which would scroll a message away.
		rows -= min(messageLines, rows/5)
	}
	port.Show(s, cols, rows)
	return port.Paint(s, v.options.Colour), port.View
}

func (v *Viewer) status(s draw.Scene) (status viewport.Status) {
	if !v.parked {
		status = v.controls.status()
	}
	if v.ended && !v.parked && !v.loops() && len(v.moments.Ahead()) == 0 && status.Keys != "" {
		status = viewport.Status{State: "end", Keys: "[r]eplay [?] [q]", FewerKeys: "[r] [?]"}
	}
	if v.outcome.revision == s.Revision && s.Revision > 0 {
		status.Outcome = v.outcome.text
	}
	return status
}

// message returns what matters most of all there is to say, and its style.
func (v *Viewer) message() (text, style string) {
	switch {
	case v.notice != "":
		return v.notice, red
	case len(v.warnings) > 1:
		return fmt.Sprintf("%s (and %d more)", v.warnings[0], len(v.warnings)-1), yellow
	case len(v.warnings) == 1:
		return v.warnings[0], yellow
	}
	return v.remark, ""
}

func (v *Viewer) styled(style, text string) string {
	if !v.options.Colour || style == "" {
		return text
	}
	return style + text + plain
}

// keyLines lists the keys, in few enough lines for a small pane.
func (v *Viewer) keyLines() (lines []string) {
	pace := [][2]string{{"space n", "pause or go on; next frame"}, {"+ -", "faster; slower"}}
	if v.controls.Pauses() {
		pace = [][2]string{{"space", "next frame"}}
	}
	for _, k := range slices.Concat(pace, [][2]string{
		{"b r", "back a frame; replay"},
		{"arrows", "pan"},
		{"z Z", "zoom in; zoom out"},
		{"f", "fit, and follow again"},
		{"a", "show or hide coordinates"},
		{"? q", "close this list; quit"},
	}) {
		lines = append(lines, v.styled(bold, fmt.Sprintf("  %-9s", k[0]))+k[1])
	}
	return lines
}

func (v *Viewer) paint() error {
	if v.moments.Len() == 0 && v.notice == "" && v.text == nil {
		return nil
	}
	cols, rows := terminal.Size(v.out)
	cols-- // clearing the rest of a full line would take its last character
	text, lines := v.text[:0], 0
	text = append(text, beginDrawing+terminal.ClearLine...)
	// A line is cleared after it is drawn, not before, which would flicker.
	addLine := func(line string) { text, lines = append(append(text, "\x1b[K\r\n"...), line...), lines+1 }

	message, style := v.message()
	messageLines := viewport.Wrapped(message, cols, min(rows/4, 3))
	height := rows
	if style == yellow { // a warning stays, so the picture makes room for it
		messageLines = viewport.Wrapped(message, cols, min(rows/6, 3))
		height -= len(messageLines) - 1
	}
	if v.helping {
		messageLines = nil
	}
	if v.moments.Len() > 0 {
		scene := v.moments.Now().Scene
		canvas, view := v.picture(scene, cols, height)
		room := max(rows-2-len(messageLines), 0) // a long fault covers the picture's foot, so that the view holds still
		if v.helping {
			keys := v.keyLines()
			for _, line := range keys[:min(len(keys), room)] {
				addLine(line)
			}
			for lines < min(len(canvas), room) {
				addLine("")
			}
		}
		for y := lines; y < min(len(canvas), room); y++ {
			addLine("")
			text = canvas.AppendRow(text, y)
		}
		addLine(v.status(scene).Line(scene, view, cols))
	}
	for _, line := range messageLines {
		addLine(v.styled(style, line))
	}
	text = append(text, "\x1b[J"...)
	if v.parked {
		text = append(text, "\r\n"+showCursor...)
	} else if lines > 0 {
		text = fmt.Appendf(text, "\r\x1b[%dA", lines)
	}
	text = append(text, endDrawing...)
	v.text = text
	_, err := v.out.Write(v.text)
	return err
}
