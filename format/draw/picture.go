package draw

import (
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"life/engine/cells"
	"life/format"
)

// A Picture says how scenes are drawn in pixels.
type Picture struct {
	Theme     Theme
	CellSize  int // in pixels; 0 chooses by the size of the view
	GridLines bool
	Fixed     cells.Rect // the part to show, if it is not empty
	Follow    bool       // the view travels with the pattern, instead of holding its whole path
	Caption   bool       // the name, generation and population go underneath
	Axes      bool
}

// Sizes in pixels. Unless a cell size is given, cells shrink to keep a picture
// near the preferred side, and past a pixel each it is scaled down by density.
const (
	preferredSide = 640
	largestCell   = 64
	unscaledSide  = 1024

	maxSide   = 1 << 14
	maxPixels = 1 << 26
)

// The kinds of [format.Error] that a picture can have.
var (
	ErrTooLarge    = errors.New("the picture is too large")
	ErrTooLong     = errors.New("the animation is too long")
	ErrOutsideView = errors.New("a frame lies outside the view")
)

func tooLarge(problem string, args ...any) error {
	return &format.Error{Problem: fmt.Sprintf(problem, args...), Kind: ErrTooLarge}
}

// PNG writes one scene.
func (p Picture) PNG(w io.Writer, s Scene) error { return p.write(w, s, Page.PNG) }

// SVG writes one scene.
func (p Picture) SVG(w io.Writer, s Scene) error { return p.write(w, s, Page.SVG) }

func (p Picture) write(w io.Writer, s Scene, encode func(Page, io.Writer) error) error {
	page, err := p.Page(s)
	if err != nil {
		return err
	}
	return encode(page, w)
}

// Page lays out one scene.
func (p Picture) Page(s Scene) (Page, error) {
	pages, err := p.pages(s)
	if err != nil {
		return Page{}, err
	}
	return pages[0], nil
}

// views returns the part to show of each scene. All are of one size.
func (p Picture) views(scenes []Scene) []cells.Rect {
	if !p.Fixed.Empty() {
		return slices.Repeat([]cells.Rect{p.Fixed}, len(scenes))
	}
	var (
		path cells.Rect
		ship tracker
	)
	for _, s := range scenes {
		path = path.Union(s.Box())
		ship.follow(s.Box())
	}
	margin := int64(1)
	if scenes[0].Rule.Grid().Finite() {
		margin = 0
	}
	views := slices.Repeat([]cells.Rect{path.Grow(margin)}, len(scenes))
	if p.Follow {
		// The first view is placed as if the ship had been flying already, so that a loop has no jump.
		view := ship.behind(scenes[0].Box())
		for i, s := range scenes {
			view = following(view, s.Box())
			views[i] = view.Grow(margin)
		}
	}
	return views
}

// pages lays out scenes, at least one, in one view.
func (p Picture) pages(scenes ...Scene) ([]Page, error) {
	if len(scenes) == 0 {
		return nil, errNoScene
	}
	panels, err := p.panels(scenes, fit{preferredSide, unscaledSide, largestCell})
	if err != nil {
		return nil, err
	}
	var text caption
	if p.Caption {
		text.counts = true
		text.name = slices.ContainsFunc(scenes, func(s Scene) bool { return s.Name != "" })
	}
	size := p.setTiles(panels, text, preferredSide/2)
	if p.CellSize == 0 { // Video encoders want even sides.
		size = size.Add(image.Pt(size.X%2, size.Y%2))
	}
	pages := make([]Page, len(panels))
	inks := p.Theme.palette(scenes[0].stateColours()...)
	for i := range pages {
		pages[i] = Page{size: size, palette: inks, panels: panels[i : i+1]}
	}
	return pages, checkSize(size)
}

func checkSize(size image.Point) error {
	inner := size.Sub(image.Pt(1, 1)) // The last grid line does not count.
	if max(inner.X, inner.Y) > maxSide || inner.X*inner.Y > maxPixels {
		return tooLarge("%d×%d pixels are past a picture's limit of %d pixels, %d a side", size.X, size.Y, maxPixels, maxSide)
	}
	return nil
}
