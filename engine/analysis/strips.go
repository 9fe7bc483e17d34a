package analysis

import (
	"bytes"
	"cmp"

	"life/engine/cells"
	"life/internal/geometry"
)

// The drawing in an apgcode cuts a pattern into strips that are five rows high.
// Each column of a strip is one character, and a 'z' parts one strip from the next.

const stripHeight = 5

// strips keeps the best drawing of the sets that it is shown. The best is the
// shortest, and among those the first in ASCII order.
type strips struct {
	best []byte

	// The rest are buffers, which are reused from one drawing to the next.
	cells   []cells.Point // the set's cells, measured from its corner
	columns []byte        // the columns of each strip in turn, all zero between drawings
	lengths []int64       // each strip's length, without the empty columns at its end
	code    []byte
}

// try draws a set that is not empty under each of the symmetries.
func (d *strips) try(set cells.Set, symmetries []symmetry) {
	d.cells = d.cells[:0]
	corner := set.Bounds().Min
	for p := range set.All() {
		d.cells = append(d.cells, p.Sub(corner))
	}
	for _, s := range symmetries {
		width := d.plot(s)
		code := d.encode(width)
		if d.isBetter(code) {
			d.best = append(d.best[:0], code...)
		}
	}
}

func (d *strips) isBetter(code []byte) bool {
	if d.best == nil {
		return true
	}
	return cmp.Or(cmp.Compare(len(code), len(d.best)), bytes.Compare(code, d.best)) < 0
}

// plot fills the columns with the image of the cells, and returns that image's width.
func (d *strips) plot(s symmetry) (width int64) {
	right := s.offset(1, 0)
	down := s.offset(0, 1)
	image := func(p cells.Point) cells.Point { return geometry.Times(right, p.X).Add(geometry.Times(down, p.Y)) }

	least := image(d.cells[0])
	most := least
	for _, p := range d.cells {
		p = image(p)
		least = cells.Point{X: min(least.X, p.X), Y: min(least.Y, p.Y)}
		most = cells.Point{X: max(most.X, p.X), Y: max(most.Y, p.Y)}
	}
	width = most.X - least.X + 1
	count := (most.Y-least.Y)/stripHeight + 1

	if int64(len(d.columns)) < width*count {
		d.columns = make([]byte, 2*width*count)
	}
	d.lengths = append(d.lengths[:0], make([]int64, count)...)
	for _, p := range d.cells {
		p = image(p).Sub(least)
		strip := p.Y / stripHeight
		d.columns[strip*width+p.X] |= 1 << (p.Y - strip*stripHeight)
		d.lengths[strip] = max(d.lengths[strip], p.X+1)
	}
	return width
}

// encode returns the drawing of the columns, and clears them. A drawing that
// becomes longer than the best is left unfinished, since it cannot win.
func (d *strips) encode(width int64) []byte {
	d.code = d.code[:0]
	for strip, length := range d.lengths {
		if strip > 0 {
			d.code = append(d.code, 'z')
		}
		columns := d.columns[int64(strip)*width:][:length]
		if mayWin := d.best == nil || len(d.code) <= len(d.best); mayWin {
			d.code = appendStrip(d.code, columns)
		}
		clear(columns)
	}
	return d.code
}

const base36 = "0123456789abcdefghijklmnopqrstuvwxyz"

func appendStrip(code, columns []byte) []byte {
	gap := 0
	for _, column := range columns {
		if column == 0 {
			gap++
			continue
		}
		code = appendGap(code, gap)
		code = append(code, base36[column])
		gap = 0
	}
	return code
}

// appendGap writes a run of empty columns. One, two and three are "0", "w" and
// "x", and 4 to 39 are "y0" to "yz".
func appendGap(code []byte, gap int) []byte {
	for gap >= 4 {
		n := min(gap, 4+len(base36)-1)
		code = append(code, 'y', base36[n-4])
		gap -= n
	}
	if gap > 0 {
		code = append(code, "0wx"[gap-1])
	}
	return code
}
