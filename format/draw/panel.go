package draw

import (
	"image"
	"slices"

	"life/engine/cells"
	"life/engine/rule"
	"life/internal/plural"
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
	dotSize int  // in pixels
	lines   bool // there are grid lines between the dots
	seam    int  // pixels of paper between dots

	// Each row of hexagons lies half a dot left of the one above, which brings
	// the six neighbours round a cell. The picture shows the half dots between
	// left and right, counted from the window's corner.
	hexagons    bool
	left, right int
	cropped     bool // left and right fit the pattern, so the window's slanted sides are not shown
}

// A fit says how large a view is drawn when no cell size is given. All are in pixels.
type fit struct {
	preferredSide int // cells shrink to keep the picture near this
	unscaledSide  int // past this, a pixel stands for several cells
	largestCell   int
}

// The smallest dots, in pixels, that have room for each feature.
const (
	smallestWithLines = 3
	smallestHexagon   = 4
	smallestWithSeams = 10
)

// panels lays out scenes in one view, but does not place them.
func (p Picture) panels(scenes []Scene, f fit) ([]panel, error) {
	views := p.views(scenes)
	l, err := p.squareLayout(views[0], f)
	if err != nil {
		return nil, err
	}
	hexagonsFit := l.zoom == 0 && (p.CellSize == 0 || p.CellSize >= smallestHexagon)
	if hexagonsFit && isHexagonal(scenes[0].Rule) {
		l = p.hexagonLayout(l, scenes, views, f)
	}
	l.lines = p.GridLines && l.dotSize >= smallestWithLines
	// Squares of a size that the user gave are drawn at exactly that size.
	wantsSeams := p.CellSize == 0 || l.hexagons
	if wantsSeams && l.dotSize >= smallestWithSeams && !l.lines {
		l.seam = max(l.dotSize/16, 1)
	}
	panels := make([]panel, len(scenes))
	for i, s := range scenes {
		l.corner = views[i].Min
		panels[i] = panel{Scene: s, layout: l, hasAxes: p.Axes}
	}
	return panels, nil
}

// squareLayout chooses the zoom and the size of the dots for a view.
func (p Picture) squareLayout(view cells.Rect, f fit) (layout, error) {
	if p.CellSize == 0 {
		w := windowOn(view, int64(f.unscaledSide))
		dotSize := max(f.preferredSide/max(w.cols, w.rows), 1)
		return layout{window: w, dotSize: min(dotSize, f.largestCell)}, nil
	}
	mostAcross := int64(maxSide / p.CellSize)
	mostCells := int64(maxPixels / p.CellSize / p.CellSize)
	if max(view.Cols(), view.Rows()) > mostAcross || view.Exceeds(mostCells) {
		return layout{}, tooLarge("%s of %s at %s are past a picture's limit of %d pixels, %d a side",
			plural.Count(view.Rows(), "row"), plural.Count(view.Cols(), "cell"), plural.Count(p.CellSize, "pixel"), maxPixels, maxSide)
	}
	return layout{window: windowOn(view, mostAcross), dotSize: p.CellSize}, nil
}

// hexagonLayout turns a layout's squares into hexagons, unless the picture would be too large.
func (p Picture) hexagonLayout(l layout, scenes []Scene, views []cells.Rect, f fit) layout {
	l.hexagons = true
	l.left = 1 - l.rows
	l.right = 2 * l.cols
	if p.Fixed.Empty() && scenes[0].Rule.Grid().IsPlane() {
		l.left, l.right = hexagonSpan(scenes, views)
		l.cropped = true
	}
	if p.CellSize != 0 {
		return l
	}
	halfDots := max(l.right-l.left, 2*l.rows) // along the longer side
	l.dotSize = min(max(2*f.preferredSide/halfDots, smallestHexagon), f.largestCell)
	if l.dotSize*max(l.cols, l.rows) > 2*f.unscaledSide {
		l.hexagons = false
		l.dotSize = 1
	}
	return l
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
		// Rows of regular hexagons are √3/2 of a width apart, which is 0.866.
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

// size returns the pixels that the dots take, with the last grid line if there is one.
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
	if table := r.RuleTable(); table != nil && table.IsHexagonal() {
		return true
	}
	c, counts := r.Counting()
	return counts && slices.Contains(hexagonalShapes, c.Shape)
}

// eachHexagon visits the dots that lie wholly in the picture. A cropped picture is
// filled out to a rectangle, with empty dots beside the slanted window.
func (p panel) eachHexagon(visit func(at image.Point, d dot)) {
	dots := p.sample(p.window, window.density)
	for y := range p.rows {
		// The dot at (x, y) takes the two half dots from 2x-y on.
		for x := (p.left + y + 1) >> 1; 2*x-y+2 <= p.right; x++ {
			if 0 <= x && x < p.cols {
				visit(p.at.Add(p.place(x, y)), dots[y*p.cols+x])
			} else if p.cropped {
				visit(p.at.Add(p.place(x, y)), dot{})
			}
		}
	}
}
