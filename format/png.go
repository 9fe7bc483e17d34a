package format

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"

	"life/engine/cells"
	"life/format/internal/limit"
)

// A PNG is read as a pixel a cell. Most pictures of patterns are enlarged, so it
// is never detected.

const pngMagic = "\x89PNG"

func readPNG(d *draft) error {
	data, err := io.ReadAll(io.LimitReader(d.in, limit.PNG+1))
	if err != nil {
		return err
	}
	refuse := func(format string, args ...any) error {
		return &Error{File: d.in.File(), Problem: fmt.Sprintf(format, args...)}
	}
	if len(data) > limit.PNG {
		return refuse("the picture is past the limit of %d bytes", limit.PNG)
	}
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return refuse("%v", err)
	}
	d.Drawn = cells.Box(0, 0, int64(config.Width), int64(config.Height))
	if d.Drawn.Exceeds(limit.Pixels) {
		return refuse("a picture of %d by %d pixels is past the limit of %d pixels", config.Width, config.Height, limit.Pixels)
	}
	rest := bytes.NewReader(data)
	picture, err := png.Decode(rest)
	if err != nil {
		return refuse("the picture is damaged or cut off: %v", err)
	}
	if after := data[len(data)-rest.Len():]; bytes.Contains(after, []byte(pngMagic)) {
		return refuse("another picture follows the first, and only one can be read from a file")
	}
	pixels := picture.(image.RGBA64Image) // Every type that package png decodes to is one.
	for y := range config.Height {
		for x := range config.Width {
			if isDarkAndOpaque(pixels.RGBA64At(x, y)) {
				d.collected.Add(cells.Point{X: int64(x), Y: int64(y)}, cells.Alive)
			}
		}
	}
	d.Cells = d.collected.Set()
	return nil
}

// isDarkAndOpaque reports whether a pixel is at least half opaque and less than half
// bright. Its colour comes multiplied by its alpha, so full brightness is c.A.
func isDarkAndOpaque(c color.RGBA64) bool {
	luma := (299*int(c.R) + 587*int(c.G) + 114*int(c.B)) / 1000
	return c.A >= 0x8000 && 2*luma < int(c.A)
}
