package draw

import (
	"fmt"
	"image"
	"slices"

	"life/engine/cells"
	"life/engine/rule"
)

// A panel is one scene in its place in a picture.
type panel struct {
	Scene
	layout
	tile    image.Rectangle // all its room, with the axes and the caption
	at      image.Point     // the top-left pixel of its cells
	caption caption
	hasAxes bool
}

// A layout is a window with a size and shape for its dots.
type layout struct {
	window
	dotSize int
	lines   bool
	seam    int // pixels of paper between dots

	// Each row of hexagons lies half a dot left of the one above, which brings
	// the six neighbours round a cell. The picture shows the half dots between
	// left and right, counted from the window's corner.
	hexagons    bool
	left, right int
	cropped     bool // to the pattern, so that the window has no edge to show
}

// A fit is how large a view is drawn when no cell size is given.
type fit struct{ preferredSide, unscaledSide, largestCell int }

// panels lays out scenes in one view, but does not place them.
func (p Picture) panels(scenes []Scene, f fit) ([]panel, error) {
	const smallestWithLines, smallestHexagon, smallestWithSeams = 3, 4, 10
	views := p.views(scenes)
	box := views[0]
	l := layout{window: windowOn(box, int64(f.unscaledSide)), dotSize: p.CellSize}
	if p.CellSize == 0 {
		l.dotSize = min(max(f.preferredSide/max(l.cols, l.rows), 1), f.largestCell)
	} else {
		most := int64(maxSide / p.CellSize)
		if box.Cols() > most || box.Rows() > most || box.Exceeds(int64(maxPixels/p.CellSize/p.CellSize)) {
			return nil, tooLarge("%d rows of %d cells at %d pixels are past a picture's limit of %d pixels, %d a side",
				box.Rows(), box.Cols(), p.CellSize, maxPixels, maxSide)
		}
		l.window = windowOn(box, most)
	}
	if isHexagonal(scenes[0].Rule) && l.zoom == 0 && (p.CellSize == 0 || p.CellSize >= smallestHexagon) {
		l.hexagons, l.left, l.right = true, 1-l.rows, 2*l.cols
		if p.Fixed.Empty() && scenes[0].Rule.Grid().IsPlane() {
			l.left, l.right = hexagonSpan(scenes, views)
			l.cropped = true
		}
		if p.CellSize == 0 {
			l.dotSize = min(max(2*f.preferredSide/max(l.right-l.left, 2*l.rows), smallestHexagon), f.largestCell)
			l.hexagons = l.dotSize*max(l.cols, l.rows) <= 2*f.unscaledSide
			if !l.hexagons {
				l.dotSize = 1
			}
		}
	}
	l.lines = p.GridLines && l.dotSize >= smallestWithLines
	if (p.CellSize == 0 || l.hexagons) && l.dotSize >= smallestWithSeams && !l.lines {
		l.seam = max(l.dotSize/16, 1)
	}
	panels := make([]panel, len(scenes))
	for i, s := range scenes {
		l.corner = views[i].Min
		panels[i] = panel{Scene: s, layout: l, hasAxes: p.Axes}
	}
	return panels, nil
}

var hexagonalShapes = []rule.Shape{rule.Hexagon, rule.Asterisk, rule.Tripod}

// hexagonSpan returns the half dots that the scenes take, with a margin.
func hexagonSpan(scenes []Scene, views []cells.Rect) (left, right int) {
	var span cells.Rect
	for i, s := range scenes {
		for _, set := range append(s.Ghosts[:], s.Cells, s.Conway) {
			for run := range set.Runs(views[i]) {
				at := run.Start.Sub(views[i].Min)
				span = span.Union(cells.Box(2*at.X-at.Y, 0, 2*run.Len, 1))
			}
		}
	}
	return int(span.Min.X) - 2, int(span.Max.X) + 2
}

// rowHeight returns the pixels from one row of dots to the next.
func (l layout) rowHeight() int {
	if l.hexagons {
		return (l.dotSize*866 + 500) / 1000
	}
	return l.dotSize
}

// tip returns how far a hexagon reaches into the next row.
func (l layout) tip() int {
	if l.hexagons {
		return (l.rowHeight() + 1) / 3
	}
	return 0
}

// place returns the top-left pixel of a dot.
func (l layout) place(x, y int) image.Point {
	if l.hexagons {
		return image.Pt((2*x-y-l.left)*l.dotSize>>1, y*l.rowHeight())
	}
	return image.Pt(x, y).Mul(l.dotSize)
}

func (l layout) size() image.Point {
	size := image.Pt(l.cols*l.dotSize, l.rows*l.rowHeight()+l.tip())
	if l.hexagons {
		size.X = ((l.right-l.left)*l.dotSize + 1) / 2
	} else if l.lines {
		return size.Add(image.Pt(1, 1))
	}
	return size
}

// outlineWidth returns how thick the mark for Conway's rule is.
func (l layout) outlineWidth() int { return max(l.dotSize/8, 1) }

func isHexagonal(r rule.Rule) bool {
	c, counts := r.Counting()
	return counts && slices.Contains(hexagonalShapes, c.Shape) || r.RuleTable() != nil && r.RuleTable().IsHexagonal()
}

// eachHexagon visits the dots that lie wholly in the picture. On the plane, those
// beside the window fill it out to a rectangle.
func (p panel) eachHexagon(visit func(at image.Point, d dot)) {
	dots := p.sample(p.window, window.density)
	for y := range p.rows {
		for x := (p.left + y + 1) >> 1; 2*x-y+2 <= p.right; x++ {
			if 0 <= x && x < p.cols {
				visit(p.at.Add(p.place(x, y)), dots[y*p.cols+x])
			} else if p.cropped {
				visit(p.at.Add(p.place(x, y)), dot{})
			}
		}
	}
}

// A caption says what is written under a scene.
type caption struct {
	name, generation, counts bool
	centred                  bool // otherwise it starts in one place, so that it holds still
	width                    int  // of the longest counts, in characters
}

func (c caption) lines(s Scene) (lines []label) {
	if c.name {
		lines = append(lines, label{text: s.Name})
	}
	if c.counts {
		lines = append(lines, label{text: counts(s), faint: c.name})
	} else if c.generation {
		lines = append(lines, label{text: fmt.Sprint("generation ", s.Generation), faint: c.name})
	}
	return lines
}

func counts(s Scene) string {
	return fmt.Sprintf("generation %d, population %s", s.Generation, s.Cells.Population())
}

const padding = 8 // round text, in pixels

// frame gives each panel a tile at the origin, and returns their one size. A
// tile with a caption is no narrower than given.
func (p Picture) frame(panels []panel, text caption, narrowest int) image.Point {
	const longestName = 24 // that widens a tile
	var inner, before, after image.Point
	lines, needed := 0, 0
	for _, panel := range panels {
		inner = image.Pt(max(inner.X, panel.size().X), max(inner.Y, panel.size().Y))
		labels := text.lines(panel.Scene)
		for i, l := range labels {
			n := len([]rune(l.text))
			if i == 0 && text.name {
				n = min(n, longestName)
			} else {
				text.width = max(text.width, n)
			}
			lines, needed = len(labels), max(needed, n*letterWidth+2*padding, narrowest)
		}
		if across, down := panel.axes(panel.window); p.Axes {
			before.X, after.X = max(before.X, down.width()*letterWidth+2*padding), max(after.X, across.width()*letterWidth/2+padding)
			before.Y, after.Y = lineHeight+padding, lineHeight+padding
		}
	}
	size := inner.Add(before).Add(after)
	before.X += max(needed-size.X, 0) / 2
	size.X = max(size.X, needed)
	if lines > 0 {
		size.Y += lines*lineHeight + 2*padding
	}
	for i := range panels {
		panels[i].tile, panels[i].caption = image.Rectangle{Max: size}, text
		panels[i].at = before.Add(inner.Sub(panels[i].size()).Div(2))
	}
	return size
}

// labels returns the panel's caption and the numbers on its axes.
func (p panel) labels() []label {
	labels, room := p.caption.lines(p.Scene), (p.tile.Dx()-2*padding)/letterWidth
	for i := range labels {
		l := &labels[i]
		l.text = shortened(l.text, room)
		l.at = image.Pt(p.tile.Min.X+p.tile.Dx()/2, p.tile.Max.Y-padding-(len(labels)-i)*lineHeight)
		l.anchor = middle
		if isName := i == 0 && p.caption.name; !isName && !p.caption.centred {
			l.at.X, l.anchor = l.at.X-max(min(p.caption.width, room), len([]rune(l.text)))*letterWidth/2, start
		}
	}
	if !p.hasAxes {
		return labels
	}
	across, down := p.axes(p.window)
	row, y := 0, -lineHeight-padding/4
	if p.countsUpward() {
		row, y = p.rows-1, p.size().Y+padding/4
	}
	for _, t := range across.ticks((across.width()+1)*letterWidth/p.dotSize + 1) {
		if x := p.place(t.dot, row).X + p.dotSize/2; 0 <= x && x <= p.size().X {
			labels = append(labels, label{t.text, p.at.Add(image.Pt(x, y)), middle, true})
		}
	}
	for _, t := range down.ticks((lineHeight-1)/p.rowHeight() + 1) {
		y := p.place(0, t.dot).Y + (p.rowHeight()+p.tip()-lineHeight)/2
		labels = append(labels, label{t.text, p.at.Add(image.Pt(-padding, y)), end, true})
	}
	return labels
}
