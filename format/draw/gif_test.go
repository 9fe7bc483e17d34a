package draw

import (
	"bytes"
	"image/color"
	"image/gif"
	"io"
	"runtime"
	"slices"
	"testing"

	"life/engine/cells"
)

func TestGIFIsWhatTheLibraryWouldWrite(t *testing.T) {
	blinker := runOf(t, 7, "xxx")
	manyColours := runOf(t, 3, "xxx")
	for state := range 200 {
		manyColours[0].Colours = append(manyColours[0].Colours, color.RGBA{R: uint8(state), A: 255})
	}
	for name, scenes := range map[string][]Scene{
		"one frame":    blinker[:1],
		"oscillator":   blinker,
		"still life":   runOf(t, 3, "xx", "xx"),
		"spaceship":    runOf(t, 20, "..x", "x.x", ".xx"),
		"many colours": manyColours,
	} {
		a := Animation{Rate: 10, scenes: scenes}
		var got bytes.Buffer
		check(t, a.GIF(t.Context(), &got))

		pages := must(a.Pages())
		var whole gif.GIF
		whole.Config.ColorModel = pages[0].palette.Palette
		whole.Config.Width, whole.Config.Height = pages[0].size.X, pages[0].size.Y
		for i, page := range pages {
			img := page.paint()
			if i > 0 {
				img = changedRows(pages[i-1].paint(), img)
			}
			whole.Image = append(whole.Image, img)
			whole.Delay = append(whole.Delay, 10)
		}
		var want bytes.Buffer
		check(t, gif.EncodeAll(&want, &whole))
		if !bytes.Equal(got.Bytes(), want.Bytes()) {
			t.Errorf("%s: the %d bytes differ from the library's %d", name, got.Len(), want.Len())
		}
	}
}

// A frame of this blinker has 100 kB of pixels, and compressing it allocates 64 kB more.
func TestARepeatedFrameIsNeitherHeldNorCompressedAgain(t *testing.T) {
	const frames = 1000
	a := Animation{scenes: slices.Repeat(runOf(t, 2, "xxx"), frames/2)}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	check(t, a.GIF(t.Context(), io.Discard))
	runtime.ReadMemStats(&after)
	if perFrame := (after.TotalAlloc - before.TotalAlloc) / frames; perFrame > 10_000 {
		t.Errorf("%d bytes were allocated for each frame", perFrame)
	}
}

func TestFramesThatNeverRepeatTakeBoundedMemory(t *testing.T) {
	page := must(Picture{CellSize: 1, Fixed: cells.Box(0, 0, 1024, 1024)}.Page(Scene{}))
	img := page.blank()
	out := newGIFWriter(io.Discard, page, 2, true)
	for i := range 2 * maxKeptFrameBytes / len(img.Pix) {
		img.Pix[i] = liveInk
		out.keep(img, nil)
	}
	if kept := len(out.files[img.Rect]) * len(img.Pix); kept > maxKeptFrameBytes {
		t.Errorf("%d bytes of pixels are kept", kept)
	}
}
