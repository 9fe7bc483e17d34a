package draw

import (
	"cmp"
)

// A tile is the dots that share characters, column by column.
type tile [8]dot

// glyphs returns the first and the last character of a tile, which may be one.
func (s Style) glyphs(t *tile, colour bool) (first, last Glyph) {
	switch s {
	case Half:
		first = halfGlyph(t[0], t[1], colour)
		last = first
	case Braille:
		first = brailleGlyph(t, colour)
		last = first
	default:
		first, last = blockGlyphs(t[0], colour)
	}
	return first.inColour(colour), last.inColour(colour)
}

// inColour returns g as it is, or only its character if there is no colour.
func (g Glyph) inColour(colour bool) Glyph {
	if colour {
		return g
	}
	return Glyph{Rune: g.Rune}
}

// colour returns the dot's colour, and whether it has anything to show.
func (d dot) colour() (Colour, bool) {
	switch {
	case d.density > 0:
		return d.tint, true
	case d.conway:
		return green, true
	case d.decay > 0:
		return cmp.Or(d.tint, decayColours[int(d.decay-1)*len(decayColours)/shades]), true
	case d.ghost > 0:
		return ghostColours[d.ghost-1], true
	}
	return grey, false
}

// blockGlyphs draws a dot as two characters.
func blockGlyphs(d dot, colour bool) (left, right Glyph) {
	// Conway's cells are brackets. It takes colour to show them on a live cell.
	if d.conway && (colour || d.density == 0) {
		left = Glyph{Rune: '[', Fore: green}
		if d.density > 0 {
			left = Glyph{Rune: '[', Fore: d.tint, Back: green, Reverse: true}
		}
		right = left
		right.Rune = ']'
		return left, right
	}
	left.Fore, _ = d.colour()
	switch {
	case d.density > 0, d.decay > 0 && colour:
		left.Rune = '█'
	case d.decay > 0:
		left.Rune = shadeRunes[int(d.decay-1)*len(shadeRunes)/shades]
	case d.ghost > 0:
		left.Rune = shadeRunes[d.ghost-1]
	default:
		left.Rune = '·'
	}
	return left, left
}

// halfGlyph draws two dots, one above the other, as one character.
func halfGlyph(top, bottom dot, colour bool) Glyph {
	upper, showsUpper := top.colour()
	lower, showsLower := bottom.colour()
	if !colour {
		showsUpper = top.occupied()
		showsLower = bottom.occupied()
		upper = 0
		lower = 0
	}
	switch {
	case !showsUpper && !showsLower:
		return faintGlyph(top, bottom)
	case !showsLower:
		return Glyph{Rune: '▀', Fore: upper}
	case !showsUpper:
		return Glyph{Rune: '▄', Fore: lower}
	case upper == lower:
		return Glyph{Rune: '█', Fore: upper}
	case lower == 0:
		// The terminal's own text colour cannot be a background, so the halves swap roles.
		return Glyph{Rune: '▄', Back: upper}
	}
	return Glyph{Rune: '▀', Fore: upper, Back: lower}
}

// faintGlyph draws a tile that has no cells. Without colour, its ghosts and Conway's
// cells would look like live ones, so they get characters of their own.
func faintGlyph(dots ...dot) Glyph {
	g := Glyph{Rune: ' '}
	for _, d := range dots {
		if d.conway {
			return Glyph{Rune: '+'}
		}
		if d.ghost > 0 {
			g.Rune = '░'
		}
	}
	return g
}

// brailleBits are Unicode's bits for a character's dots, column by column.
var brailleBits = [8]rune{0x01, 0x02, 0x04, 0x40, 0x08, 0x10, 0x20, 0x80}

const brailleBlank = '⠀'

// brailleGlyph draws eight dots as one character. That has only one colour, so if
// the tile has any cells, its ghosts and Conway's cells are left out.
func brailleGlyph(t *tile, colour bool) Glyph {
	var occupied, marked Glyph
	var alive dot
	for i, d := range t {
		c, shows := d.colour()
		if d.occupied() {
			occupied = Glyph{Rune: occupied.Rune | brailleBlank | brailleBits[i], Fore: c}
			if d.density > 0 {
				alive = d
			}
		} else if shows {
			marked = Glyph{Rune: marked.Rune | brailleBlank | brailleBits[i], Fore: c}
		}
	}
	switch {
	case alive.occupied():
		return Glyph{Rune: occupied.Rune, Fore: alive.tint}
	case occupied.Rune != 0:
		return occupied
	case marked.Rune != 0 && colour:
		return marked
	}
	return faintGlyph(t[:]...)
}
