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
		view := ship.behind(scenes[0].Box()) // so that a loop has no jump
		for i, s := range scenes {
			view = following(view, s.Box())
			views[i] = view.Grow(margin)
		}
	}
	return views
}

// pages lays out scenes, at least one, in one view.
func (p Picture) pages(scenes ...Scene) ([]Page, error) {
	panels, err := p.panels(scenes, fit{preferredSide, unscaledSide, largestCell})
	if err != nil {
		return nil, err
	}
	var text caption
	if p.Caption {
		text.counts = true
		text.name = slices.ContainsFunc(scenes, func(s Scene) bool { return s.Name != "" })
	}
	size := p.frame(panels, text, preferredSide/2)
	if p.CellSize == 0 { // video encoders want even sides
		size = size.Add(image.Pt(size.X%2, size.Y%2))
	}
	pages, inks := make([]Page, len(panels)), p.Theme.palette(scenes[0].stateColours()...)
	for i := range pages {
		pages[i] = Page{size, inks, panels[i : i+1]}
	}
	return pages, checkSize(size)
}

func checkSize(size image.Point) error {
	inner := size.Sub(image.Pt(1, 1)) // the last grid line does not count
	if max(inner.X, inner.Y) > maxSide || inner.X*inner.Y > maxPixels {
		return tooLarge("%d×%d pixels are past a picture's limit of %d pixels, %d a side", size.X, size.Y, maxPixels, maxSide)
	}
	return nil
}

// goesOn reports whether scene i is of the same pattern as the one before.
func (a *Animation) goesOn(i int) bool {
	return a.scenes[i].Name == a.scenes[i-1].Name && continues(a.scenes[i-1].Frame, a.scenes[i].Frame)
}

// Sheet lays out the scenes side by side, so many to a row, each over its name.
// Those of one run share a view, and others are each as large as fits.
func (a *Animation) Sheet(cols int) (Page, error) {
	const width, smallestTile, largestTile, largestCell, gap = 1280, 160, 240, 24, 16
	cols = min(cols, len(a.scenes))
	side := min(max(width/cols, smallestTile), largestTile)
	text := caption{counts: a.Caption, generation: !a.Caption && len(a.scenes) > 1}
	for i, s := range a.scenes {
		text.name = text.name || s.Name != ""
		text.generation = text.generation && (i == 0 || a.goesOn(i))
	}
	var panels []panel
	for start, end := 0, 1; start < len(a.scenes); end++ {
		if end < len(a.scenes) && a.goesOn(end) {
			continue
		}
		run, err := a.panels(a.scenes[start:end], fit{side, side, largestCell})
		if err != nil {
			return Page{}, err
		}
		panels, start = append(panels, run...), end
	}
	text.centred = true
	pitch := a.frame(panels, text, 0).Add(image.Pt(gap, gap))
	for i := range panels {
		shift := image.Pt(gap+i%cols*pitch.X, gap+i/cols*pitch.Y)
		panels[i].tile, panels[i].at = panels[i].tile.Add(shift), panels[i].at.Add(shift)
	}
	size := image.Pt(gap+cols*pitch.X, gap+(len(panels)+cols-1)/cols*pitch.Y)
	return Page{size, a.Theme.palette(a.scenes[0].stateColours()...), panels}, checkSize(size)
}
