package screen

import (
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v3"

	"life/cli/internal/viewport"
	"life/format"
)

// A dialogPainter draws a dialog's frame and lines, from the top down.
type dialogPainter struct {
	painter
	left  int // the column of the left border
	inner int // the columns that a line of text may take
	y     int // the next row to draw
}

// margin is the columns that a border and its space take, on each side of a dialog.
const margin = 2

// paintDialog draws the open dialog, above the row messageTop.
func (p painter) paintDialog(messageTop int) {
	items := p.dialog.items()
	box := p.placeDialog(items)
	box.border("┌", " "+p.dialog.title+" ", "┐")
	if p.dialog.takesText() {
		box.paintTextBox()
	}

	// A long list is shown a page at a time.
	perPage := max(messageTop-box.y-1, 1)
	page := max(p.dialog.selected, 0) / perPage
	pages := (len(items) + perPage - 1) / perPage
	end := min((page+1)*perPage, len(items))
	for i := page * perPage; i < end; i++ {
		style := tcell.StyleDefault.Reverse(i == p.dialog.selected)
		box.row(items[i].label, style, func() { p.choose(i) })
	}

	box.border("└", "", "┘")
	next := box.footerButton(box.left+1, " Close ", p.closeDialog)
	if pages > 1 {
		label := fmt.Sprintf(" More (%d of %d) ", page+1, pages)
		// After the last page, More goes back to the first.
		box.footerButton(next, label, func() { p.dialog.selected = end % len(items) })
	}
}

// placeDialog centres a dialog below the bar. On a cramped screen it covers the bar, and takes the full width.
func (p painter) placeDialog(items []item) *dialogPainter {
	widest := max(p.layout.cols-2*margin, 1)
	if p.layout.cramped {
		return &dialogPainter{painter: p, inner: widest}
	}
	const narrowest = 30
	inner := max(width(p.dialog.title)+2, narrowest)
	for _, item := range items {
		inner = max(inner, width(item.label))
	}
	inner = min(inner, widest)
	return &dialogPainter{painter: p, left: (widest - inner) / 2, inner: inner, y: p.layout.boardTop}
}

func (box *dialogPainter) border(start, label, end string) {
	dashes := strings.Repeat("─", max(box.inner+2-width(label), 0))
	box.text(box.left, box.y, tcell.StyleDefault, start+label+dashes+end)
	box.y++
}

// row draws a line of the dialog, which calls onClick when it is clicked.
func (box *dialogPainter) row(text string, style tcell.Style, onClick func()) {
	text = viewport.Clipped(strings.TrimRight(text, " "), box.inner)
	box.text(box.left, box.y, tcell.StyleDefault, "│ "+padded("", box.inner)+" │")
	box.text(box.left+margin, box.y, style, padded(text, box.inner))
	box.hotspots = append(box.hotspots, hotspot{x: box.left, y: box.y, width: box.inner + 2*margin, act: onClick})
	box.y++
}

// footerButton draws a button on the bottom border, and returns the column for the next.
func (box *dialogPainter) footerButton(x int, label string, onClick func()) (next int) {
	y := box.y - 1
	box.text(x, y, tcell.StyleDefault.Bold(true), label)
	box.hotspots = append(box.hotspots, hotspot{x: x, y: y, width: width(label), act: onClick})
	return x + width(label) + 1
}

// paintTextBox draws the prompt and the text, and below them a mark under any fault.
func (box *dialogPainter) paintTextBox() {
	d := box.dialog
	prompt := d.prompt + " "
	// A long text scrolls to the left, so that the caret stays in the box.
	visible := format.Plain(prompt + d.input.beforeCaret)
	hiddenCols := width(visible)
	for width(visible) >= box.inner {
		_, visible = cutFirstCharacter(visible)
	}
	hiddenCols -= width(visible)

	if d.selected == textBoxIndex {
		box.surface.ShowCursor(box.left+margin+width(visible), box.y)
	}
	box.row(visible+d.input.afterCaret, tcell.StyleDefault, func() { d.selected = textBoxIndex })

	var mark string
	if d.fault != nil {
		text := d.input.text()
		beforeFault := text[:min(d.fault.Offset, len(text))]
		mark = padded("", width(prompt+beforeFault)-hiddenCols) + "^"
	}
	box.row(mark, box.tinted(errorColour), func() {})
}
