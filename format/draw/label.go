package draw

import (
	"image"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"life/format"
)

// The font is a bitmap, so that it costs nothing at start and is the same everywhere.
const (
	letterWidth = 8
	lineHeight  = 18
	baseline    = 14
)

// An anchor is the part of a label that lies at its point, by SVG's name for it.
type anchor string

const (
	start  anchor = "start"
	middle anchor = "middle"
	end    anchor = "end"
)

// A label is a line of text in a picture.
type label struct {
	text   string
	at     image.Point // on its top edge
	anchor anchor
	faint  bool
}

// strength returns how far the label's colour is from paper to live, in percent.
func (l label) strength() int {
	if l.faint {
		return 72
	}
	return 100
}

// shortened makes any text safe to show, in at most so many characters.
func shortened(text string, most int) string {
	runes := []rune(format.Plain(text))
	if len(runes) > most {
		return string(runes[:max(most-1, 0)]) + "…"
	}
	return string(runes)
}

// mask returns the label's letters in their place. One that the font lacks is "?".
func (l label) mask() *image.Alpha {
	face := inconsolata.Regular8x16
	text := strings.Map(func(r rune) rune {
		if _, ok := face.GlyphAdvance(r); !ok {
			return '?'
		}
		return r
	}, l.text)
	width := font.MeasureString(face, text).Ceil()
	switch l.anchor {
	case middle:
		l.at.X -= width / 2
	case end:
		l.at.X -= width
	}
	mask := image.NewAlpha(image.Rect(-1, 0, width+1, lineHeight).Add(l.at))
	pen := font.Drawer{Dst: mask, Src: image.Opaque, Face: face, Dot: fixed.P(l.at.X, l.at.Y+baseline)}
	pen.DrawString(text)
	return mask
}
