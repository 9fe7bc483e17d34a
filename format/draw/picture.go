package draw

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"io"
	"math"

	"life/engine/cells"
	"life/format"
)

// A Picture says how scenes are drawn in pixels.
type Picture struct {
	Theme     Theme
	CellSize  int // in pixels; 0 chooses by the size of the view
	GridLines bool
	Fixed     cells.Rect // the part to show, if it is not empty
}

// Sizes in pixels. Unless a cell size is given, cells shrink to keep a picture
// near the preferred side, and past a pixel each it is scaled down by density.
const (
	preferredSide = 640
	largestCell   = 20
	unscaledSide  = 1024

	maxSide      = 1 << 14
	maxPixels    = 1 << 26
	maxGIFPixels = 1 << 30 // in all frames
	maxGIFFrames = 10_000
	maxGIFCells  = 1 << 28 // bytes of cells that wait to be drawn
)

// A layout is a window with a size for its dots.
type layout struct {
	window
	dotSize int
	lines   bool
}

func (l layout) size() image.Point {
	size := image.Pt(l.cols*l.dotSize, l.rows*l.dotSize)
	if l.lines {
		return size.Add(image.Pt(1, 1))
	}
	return size
}

// The kinds of [format.Error] that a picture can have.
var (
	ErrTooLarge = errors.New("the picture is too large")
	ErrTooLong  = errors.New("the animation is too long")
)

func tooLarge(problem string, args ...any) error {
	return &format.Error{Problem: fmt.Sprintf(problem, args...), Kind: ErrTooLarge}
}

// layOut finds the one view that holds all the scenes.
func (p Picture) layOut(scenes ...Scene) (layout, error) {
	box := p.Fixed
	if box.Empty() {
		for _, s := range scenes {
			box = box.Union(s.Box())
		}
		if !scenes[0].Rule.Grid().Finite() {
			box = box.Grow(1)
		}
	}
	l := layout{window: windowOn(box, unscaledSide), dotSize: p.CellSize}
	if p.CellSize == 0 {
		l.dotSize = min(max(preferredSide/max(l.cols, l.rows), 1), largestCell)
	} else {
		most := int64(maxSide / p.CellSize)
		if box.Cols() > most || box.Rows() > most || box.Exceeds(int64(maxPixels/p.CellSize/p.CellSize)) {
			return l, tooLarge("%d rows of %d cells at %d pixels are past a picture's limit of %d pixels, %d a side",
				box.Rows(), box.Cols(), p.CellSize, maxPixels, maxSide)
		}
		l.window = windowOn(box, most)
	}
	const smallestWithLines = 3
	l.lines = p.GridLines && l.dotSize >= smallestWithLines
	return l, nil
}

// outlineWidth returns how thick the mark for Conway's rule is.
func (l layout) outlineWidth() int { return max(l.dotSize/8, 1) }

func (p Picture) paint(s Scene, l layout) *image.Paletted {
	img := image.NewPaletted(image.Rectangle{Max: l.size()}, p.Theme.palette())
	fill := func(r image.Rectangle, i ink) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			row := img.Pix[y*img.Stride:][r.Min.X:r.Max.X]
			for x := range row {
				row[x] = i
			}
		}
	}
	var gap image.Point
	if l.lines {
		fill(img.Rect, lineInk)
		gap = image.Pt(1, 1)
	}
	for i, d := range s.sample(l.window) {
		corner := image.Pt(i%l.cols, i/l.cols).Mul(l.dotSize)
		square := image.Rectangle{corner.Add(gap), corner.Add(image.Pt(l.dotSize, l.dotSize))}
		// A square too small for an outline is green only if nothing else is there.
		if inner := square.Inset(l.outlineWidth()); d.conway && (!inner.Empty() || !d.occupied()) {
			fill(square, conwayInk)
			square = inner
		}
		fill(square, d.ink())
	}
	return img
}

// PNG writes one scene.
func (p Picture) PNG(w io.Writer, s Scene) error {
	l, err := p.layOut(s)
	if err != nil {
		return err
	}
	return png.Encode(w, p.paint(s, l))
}

// An Animation collects scenes for a GIF, whose view depends on them all.
type Animation struct {
	Picture
	Rate float64 // frames a second

	scenes []Scene
	bytes  int64
}

// Add adds a scene, unless that would be too many.
func (a *Animation) Add(s Scene) error {
	a.bytes += s.Cells.Size() + s.Conway.Size()
	if len(a.scenes) == maxGIFFrames || a.bytes > maxGIFCells {
		return &format.Error{
			Problem: fmt.Sprintf("the run is past a GIF's limit of %d frames, or %d MiB of cells", maxGIFFrames, maxGIFCells>>20),
			Kind:    ErrTooLong,
		}
	}
	a.scenes = append(a.scenes, s)
	return nil
}

// GIF writes the scenes, at least one, as a loop.
func (a *Animation) GIF(ctx context.Context, w io.Writer) error {
	l, err := a.layOut(a.scenes...)
	if err != nil {
		return err
	}
	size := l.size()
	if int64(size.X)*int64(size.Y)*int64(len(a.scenes)) > maxGIFPixels {
		return tooLarge("%d frames of %d×%d pixels are past a GIF's limit of %d pixels", len(a.scenes), size.X, size.Y, maxGIFPixels)
	}
	// Delays are in hundredths of a second, and browsers slow down any below 2.
	delay := 2
	if a.Rate > 0 {
		delay = int(min(max(math.Round(100/a.Rate), 2), math.MaxUint16))
	}
	out := gif.GIF{Config: image.Config{ColorModel: a.Theme.palette(), Width: size.X, Height: size.Y}}
	var previous *image.Paletted
	for _, s := range a.scenes {
		if err := ctx.Err(); err != nil {
			return err
		}
		img := a.paint(s, l)
		out.Image, out.Delay = append(out.Image, changedRows(previous, img)), append(out.Delay, delay)
		previous = img
	}
	return gif.EncodeAll(w, &out)
}

// changedRows returns a copy of the part of img that must be drawn over previous.
func changedRows(previous, img *image.Paletted) *image.Paletted {
	if previous == nil {
		return img
	}
	same := func(y int) bool {
		return bytes.Equal(previous.Pix[y*img.Stride:][:img.Stride], img.Pix[y*img.Stride:][:img.Stride])
	}
	r := img.Rect
	for r.Dy() > 1 && same(r.Min.Y) {
		r.Min.Y++
	}
	for r.Dy() > 1 && same(r.Max.Y-1) {
		r.Max.Y--
	}
	return &image.Paletted{Pix: bytes.Clone(img.Pix[r.Min.Y*img.Stride : r.Max.Y*img.Stride]), Stride: img.Stride, Rect: r, Palette: img.Palette}
}
