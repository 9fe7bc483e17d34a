package draw

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/gif"
	"io"
	"math"

	"life/format"
)

const (
	maxGIFPixels  = 1 << 30 // in all frames
	maxScenes     = 10_000
	maxSceneBytes = 1 << 28 // of cells that wait to be drawn
)

// An Animation collects scenes for pictures whose view depends on them all.
type Animation struct {
	Picture
	Rate float64 // frames a second

	scenes []Scene
	bytes  int64
}

// Add adds a scene, unless that would be too many.
func (a *Animation) Add(s Scene) error {
	a.bytes += s.Cells.Size() + s.Conway.Size()
	if len(a.scenes) == maxScenes || a.bytes > maxSceneBytes {
		return &format.Error{
			Problem: fmt.Sprintf("the run is past the limit of %d frames, or %d MiB of cells, that can wait for their view", maxScenes, maxSceneBytes>>20),
			Kind:    ErrTooLong,
		}
	}
	a.scenes = append(a.scenes, s)
	return nil
}

// Pages lays out the scenes, at least one, as a picture each. All are of one size and in one view.
func (a *Animation) Pages() ([]Page, error) { return a.pages(a.scenes...) }

// GIF writes the scenes, at least one, as a loop.
func (a *Animation) GIF(ctx context.Context, w io.Writer) error {
	pages, err := a.Pages()
	if err != nil {
		return err
	}
	size := pages[0].size
	if int64(size.X)*int64(size.Y)*int64(len(a.scenes)) > maxGIFPixels {
		return tooLarge("%d frames of %d×%d pixels are past a GIF's limit of %d pixels", len(a.scenes), size.X, size.Y, maxGIFPixels)
	}
	// Delays are in hundredths of a second, and browsers slow down any below 2.
	delay := 2
	if a.Rate > 0 {
		delay = int(min(max(math.Round(100/a.Rate), 2), math.MaxUint16))
	}
	out := gif.GIF{Config: image.Config{ColorModel: pages[0].palette.Palette, Width: size.X, Height: size.Y}}
	var previous *image.Paletted
	for _, page := range pages {
		if err := ctx.Err(); err != nil {
			return err
		}
		img := page.paint()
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
