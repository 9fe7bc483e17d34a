package draw

import (
	"fmt"

	"life/engine/cells"
	"life/format"
)

// A Printer draws frames as plain text, one after another. Its view is the
// smallest box that holds the run so far.
type Printer struct {
	Style  Style
	Fixed  cells.Rect // the part to show, if it is not empty
	Colour bool
	Follow bool // the view travels with the pattern, instead of holding its whole path
	Axes   bool

	box     cells.Rect
	ship    tracker
	started bool
}

// A view past these sizes is zoomed out, to the side of an overview.
const (
	maxPrintedCells = 1 << 22
	maxPrintedSide  = 1 << 16
	overviewSide    = 128
)

// Reset forgets the view, for a new run.
func (p *Printer) Reset() {
	p.box = cells.Rect{}
	p.ship = tracker{}
}

// Box returns the cells in the latest view.
func (p *Printer) Box() cells.Rect { return p.box }

// Append appends a scene with its caption.
func (p *Printer) Append(text []byte, s Scene) []byte {
	switch {
	case !p.Fixed.Empty():
		p.box = p.Fixed
	case p.Follow:
		p.box = p.ship.follow(s.Box())
	default:
		p.box = p.box.Union(s.Box())
	}
	w := windowOn(p.box, maxPrintedSide)
	if w.zoom > 0 || p.box.Exceeds(maxPrintedCells) {
		w = windowOn(p.box, overviewSide)
	}
	text = append(p.separate(text), counts(s)...)
	if w.zoom > 0 {
		text = fmt.Appendf(text, ", scale 1:%d", int64(1)<<w.zoom)
	}
	text = append(text, '\n')
	view := View{Style: p.Style, Zoom: w.zoom, Corner: w.corner, Cols: w.cols, Rows: w.rows}
	canvas := view.Paint(s, p.Colour)
	if p.Axes && !p.box.Empty() {
		canvas = view.AddAxes(canvas, s, view.AxisWidth(s), p.Colour)
	}
	for y := range canvas {
		text = append(canvas.AppendRow(text, y), '\n')
	}
	return text
}

// AppendNotice appends a message between frames, unless it is empty.
func (p *Printer) AppendNotice(text []byte, message string) []byte {
	if message == "" {
		return text
	}
	return fmt.Appendf(p.separate(text), "error: %s\n", format.Plain(message))
}

// separate appends an empty line, unless this is the first thing printed.
func (p *Printer) separate(text []byte) []byte {
	if p.started {
		return append(text, '\n')
	}
	p.started = true
	return text
}

// Status returns a line about a scene in a view, with any further items.
//
// Deprecated: This was the command's status line, which no longer uses it. Format
// the fields of the scene and the view instead.
func Status(s Scene, v View, more ...string) string {
	text := fmt.Sprintf("generation %d  population %s", s.Generation, s.Cells.Population())
	if s.Period > 0 {
		text += fmt.Sprintf("  period %d", s.Period)
	}
	// A MAP rule would push everything else off the line.
	const longestRule = 44
	if notation := s.Rule.String(); len(notation) > longestRule {
		text += "  " + notation[:longestRule/2] + "…"
	} else {
		text += "  " + notation
	}
	if v.Zoom > 0 {
		text += fmt.Sprintf("  1:%d", int64(1)<<v.Zoom)
	}
	for _, item := range more {
		text += "  " + item
	}
	return text
}

// Difference draws two sets over each other, around the first cell where they
// differ. Cells that only b has are "++", and those that only a has are "--".
// Those that both have, but in different states, are "~~".
func Difference(a, b cells.Set) []byte {
	first, differ := a.FirstDifference(b)
	if !differ {
		return nil
	}
	const cols, rows = 32, 20
	all := a.Bounds().Union(b.Bounds())
	// The box is centred on the difference, and then pushed back within the cells.
	left := max(min(first.X-cols/2, all.Max.X-cols), all.Min.X)
	top := max(min(first.Y-rows/2, all.Max.Y-rows), all.Min.Y)
	box := cells.Box(left, top, cols, rows).Intersect(all)
	var text []byte
	if box != all {
		text = fmt.Appendf(text, "the part from x=%d y=%d:\n", box.Min.X, box.Min.Y)
	}
	a, b = a.Clip(box), b.Clip(box)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			p := cells.Point{X: x, Y: y}
			text = append(text, differenceMark(a.At(p), b.At(p))...)
		}
		text = append(text, '\n')
	}
	return text
}

func differenceMark(inA, inB cells.State) string {
	switch {
	case inA == cells.Dead && inB == cells.Dead:
		return "··"
	case inA == inB:
		return "██"
	case inA == cells.Dead:
		return "++"
	case inB == cells.Dead:
		return "--"
	}
	return "~~"
}
