package format

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"

	"life/engine/cells"
)

// A PNG is read as a pixel a cell. Most pictures of patterns are enlarged, so it
// is never detected.

func readPNG(r *reader) error {
	data, err := io.ReadAll(io.LimitReader(&r.lines, maxPNG+1))
	if err != nil {
		return err
	}
	fault := func(format string, args ...any) error {
		return &Error{File: r.file, Problem: fmt.Sprintf(format, args...)}
	}
	if len(data) > maxPNG {
		return fault("the picture is past the limit of %d bytes", maxPNG)
	}
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return fault("%v", err)
	}
	r.Drawn = cells.Box(0, 0, int64(config.Width), int64(config.Height))
	if r.Drawn.Exceeds(maxPixels) {
		return fault("%d rows of %d pixels are past the limit of %d pixels", config.Height, config.Width, maxPixels)
	}
	rest := bytes.NewReader(data)
	picture, err := png.Decode(rest)
	if err != nil {
		return fault("the picture is damaged or cut off: %v", err)
	}
	if bytes.Contains(data[len(data)-rest.Len():], []byte("\x89PNG")) {
		return fault("another picture follows the first, and only one can be read from a file")
	}
	pixels := picture.(image.RGBA64Image) // as are all the types that png decodes to
	for y := range config.Height {
		for x := range config.Width {
			if isDarkAndOpaque(pixels.RGBA64At(x, y)) {
				r.builder.Add(cells.Point{X: int64(x), Y: int64(y)}, cells.Alive)
			}
		}
	}
	r.Cells = r.builder.Set()
	return nil
}

// isDarkAndOpaque draws both lines at a half. The colour is multiplied by its alpha.
func isDarkAndOpaque(c color.RGBA64) bool {
	luma := (299*int(c.R) + 587*int(c.G) + 114*int(c.B)) / 1000
	return c.A >= 0x8000 && 2*luma < int(c.A)
}
