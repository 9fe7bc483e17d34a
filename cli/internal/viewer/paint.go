package viewer

import (
	"fmt"

	"life/cli/internal/terminal"
	"life/cli/internal/viewport"
	"life/format/draw"
)

const (
	// A drawing is shown in one update, with the cursor hidden and long lines not wrapped.
	beginDrawing = "\x1b[?2026h\x1b[?25l\x1b[?7l"
	endDrawing   = "\x1b[?7h\x1b[?2026l"
	showCursor   = "\x1b[?25h"
	clearRight   = "\x1b[K"
	clearBelow   = "\x1b[J"
	cursorUp     = "\r\x1b[%dA"

	red    = "\x1b[31m"
	yellow = "\x1b[38;5;172m"
	bold   = "\x1b[1m"
	plain  = "\x1b[0m"
)

// picture draws a scene in a terminal of the given size.
func (v *Viewer) picture(scene draw.Scene, cols, rows int) (draw.Canvas, draw.View) {
	const (
		otherLines   = 3 // the blank one, the status, and a message or the prompt
		messageLines = 4 // an earlier stage's error, with its excerpt and hint
	)
	port := &v.viewport
	rows -= otherLines
	hasFixedSize := scene.Rule.Grid().Finite() || !port.Camera.Fixed.Empty()
	switch {
	case hasFixedSize:
	case v.isLoneFrame(scene): // It will never move, so it is drawn without room around it.
		port = &viewport.Viewport{Camera: draw.Camera{Style: port.Camera.Style, Fixed: scene.Box()}, Axes: port.Axes}
	case !v.options.Alone: // The plane takes all the room that it is given, which would scroll a message away.
		rows -= min(messageLines, rows/5)
	}
	port.Show(scene, cols, rows)
	return port.Paint(scene, v.options.Colour), port.View
}

// isLoneFrame reports whether this is the final drawing of a stream that had one
// pattern on the plane, as in "life render glider".
func (v *Viewer) isLoneFrame(scene draw.Scene) bool {
	isOnlyFrame := v.parked && !v.explored && v.moments.Len() == 1
	return isOnlyFrame && scene.Rule.Grid().IsPlane() && !scene.Box().Empty()
}

func (v *Viewer) status(scene draw.Scene) (status viewport.Status) {
	isAtEnd := v.ended && !v.loops() && len(v.moments.Ahead()) == 0
	switch {
	case v.parked || !v.controls.HasKeys(): // No key would work, so none is offered.
	case isAtEnd:
		status = viewport.Status{State: "end", Keys: "[r]eplay [?] [q]", FewerKeys: "[r] [?]"}
	default:
		status = v.controls.status()
	}
	if scene.Revision > 0 && v.outcome.revision == scene.Revision {
		status.Outcome = v.outcome.text
	}
	return status
}

// message returns the most important message, and its style.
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
	add := func(keys, meaning string) {
		lines = append(lines, v.styled(bold, fmt.Sprintf("  %-9s", keys))+meaning)
	}
	if v.controls.Pauses() {
		add("space", "next frame")
	} else {
		add("space n", "pause or go on; next frame")
		add("+ -", "faster; slower")
	}
	add("b r", "back a frame; replay")
	add("arrows", "pan")
	add("z Z", "zoom in; zoom out")
	add("f", "fit, and follow again")
	add("a", "show or hide coordinates")
	add("? q", "close this list; quit")
	return lines
}

// A drawing is the text that is sent to the terminal, and the number of lines in it.
type drawing struct {
	text  []byte
	lines int
}

func (d *drawing) write(text string) { d.text = append(d.text, text...) }

// addLine starts a new line. It first clears the rest of the line before, since
// clearing a line before it is drawn would flicker.
func (d *drawing) addLine(line string) {
	d.write(clearRight + "\r\n")
	d.write(line)
	d.lines++
}

func (v *Viewer) paint() error {
	hasDrawn := v.text != nil
	if v.moments.Len() == 0 && v.notice == "" && !hasDrawn {
		return nil
	}
	cols, rows := terminal.Size(v.out)
	cols-- // Clearing the rest of a full line would erase its last character.

	message, style := v.message()
	messageLines := viewport.Wrapped(message, cols, min(rows/4, 3))
	pictureRows := rows
	if isWarning := style == yellow; isWarning { // A warning stays, so the picture makes room for it.
		messageLines = viewport.Wrapped(message, cols, min(rows/6, 3))
		pictureRows -= len(messageLines) - 1
	}
	if v.listsKeys {
		messageLines = nil
	}

	d := drawing{text: v.text[:0]}
	d.write(beginDrawing + terminal.ClearLine)
	if v.moments.Len() > 0 {
		scene := v.moments.Now().Scene
		canvas, view := v.picture(scene, cols, pictureRows)
		// A long fault covers the foot of the picture instead of shrinking it, so that the view holds still.
		const blankAndStatus = 2
		v.addPicture(&d, canvas, max(rows-blankAndStatus-len(messageLines), 0))
		d.addLine(v.status(scene).Line(scene, view, cols))
	}
	for _, line := range messageLines {
		d.addLine(v.styled(style, line))
	}
	d.write(clearBelow)
	if v.parked {
		d.write("\r\n" + showCursor)
	} else if d.lines > 0 {
		d.write(fmt.Sprintf(cursorUp, d.lines))
	}
	d.write(endDrawing)

	v.text = d.text
	if !terminal.TakesUnicode() {
		v.text = []byte(terminal.ASCII(string(v.text)))
	}
	_, err := v.out.Write(v.text)
	return err
}

// addPicture adds the canvas, or the list of keys in its place, in at most maxLines lines.
func (v *Viewer) addPicture(d *drawing, canvas draw.Canvas, maxLines int) {
	height := min(len(canvas), maxLines)
	if !v.listsKeys {
		for y := range height {
			d.addLine("")
			d.text = canvas.AppendRow(d.text, y)
		}
		return
	}
	keys := v.keyLines()
	for _, line := range keys[:min(len(keys), maxLines)] {
		d.addLine(line)
	}
	for d.lines < height { // The status line stays where it was.
		d.addLine("")
	}
}
