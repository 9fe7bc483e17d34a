package draw

import (
	"bytes"
	"context"
	"fmt"
	"image"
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
			Problem: fmt.Sprintf("the run is past the limit of %d frames, or %d MiB of cells, that can wait for their view",
				maxScenes, maxSceneBytes>>20),
			Kind: ErrTooLong,
		}
	}
	a.scenes = append(a.scenes, s)
	return nil
}

// Pages lays out the scenes, at least one, as a picture each. All are of one size and in one view.
func (a *Animation) Pages() ([]Page, error) { return a.pages(a.scenes...) }

// GIF writes the scenes, at least one, as a loop. It holds the pixels of only two
// at a time.
func (a *Animation) GIF(ctx context.Context, w io.Writer) error {
	pages, err := a.Pages()
	if err != nil {
		return err
	}
	size := pages[0].size
	if int64(size.X)*int64(size.Y)*int64(len(pages)) > maxGIFPixels {
		return tooLarge("%d frames of %d×%d pixels are past a GIF's limit of %d pixels", len(pages), size.X, size.Y, maxGIFPixels)
	}
	out := newGIFWriter(w, pages[0], a.delay(), len(pages) > 1)
	img := pages[0].blank()
	previous := pages[0].blank()
	for i, page := range pages {
		if err := ctx.Err(); err != nil {
			return err
		}
		clear(img.Pix)
		page.paintOn(img)
		part := img
		if i > 0 {
			part = changedRows(previous, img)
		}
		if err := out.add(part); err != nil {
			return err
		}
		img, previous = previous, img
	}
	return out.end()
}

// delay returns the time between a GIF's frames, in hundredths of a second.
func (a *Animation) delay() int {
	const shortest = 2 // Browsers slow down any delay below this.
	if a.Rate > 0 {
		return int(min(max(math.Round(100/a.Rate), shortest), math.MaxUint16))
	}
	return shortest
}

// changedRows returns the part of img that must be drawn over previous. It is at
// least one row, since a GIF's frame cannot be empty.
func changedRows(previous, img *image.Paletted) *image.Paletted {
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
	pixels := img.Pix[r.Min.Y*img.Stride : r.Max.Y*img.Stride]
	return &image.Paletted{Pix: pixels, Stride: img.Stride, Rect: r, Palette: img.Palette}
}
