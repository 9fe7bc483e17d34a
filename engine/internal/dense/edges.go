package dense

import (
	"unsafe"

	"life/engine/cells"
	"life/engine/rule"
)

// edges says how the margins are filled. Plain wrapping copies whole words. A
// topology with a twist or a shift copies its margin cell by cell.
type edges struct {
	wrapsX, wrapsY bool
	twisted        bool
	links          []link
}

// A link copies n cells to a row of the margin. Its places are bit offsets in a
// plane, and the cells that it copies lie a stride apart.
type link struct {
	to, from  int
	n, stride int32
}

// size returns about how many bytes the links of a grid take: one for each side of a row.
func (e *edges) size(rows, reach int) int64 {
	if !e.twisted {
		return 0
	}
	return 2 * int64(rows+2*reach) * int64(unsafe.Sizeof(link{}))
}

func edgesOf(g rule.Grid, window cells.Rect) edges {
	switch {
	case g.Topology == rule.DeadEdges:
		return edges{}
	case g.Topology == rule.Torus && g.Shift == 0:
		return edges{wrapsX: g.Cols == window.Cols(), wrapsY: g.Rows == window.Rows()}
	}
	return edges{twisted: true}
}

// link lists, for a twisted grid, where each cell of the margin is copied from.
func (e *edges) link(g *Grid) {
	if !e.twisted {
		return
	}
	grid := g.kernel.Rule().Grid()
	reach := g.layout.Reach
	e.links = make([]link, 0, 2*(g.rows+4*reach))
	bit := func(x, y int) int { return ((y-g.current.top)*g.layout.Pitch+g.layout.Margin)*64 + x }
	for y := -reach; y < g.rows+reach; y++ {
		for x := -reach; x < g.cols+reach; x++ {
			if x == 0 && 0 <= y && y < g.rows {
				x = g.cols // Jump over the grid itself, to its right margin.
			}
			fromX, fromY, _ := grid.Locate(int64(x), int64(y))
			e.add(bit(x, y), bit(int(fromX), int(fromY)))
		}
	}
}

// add links one more cell, by lengthening the last link if it can.
func (e *edges) add(to, from int) {
	if len(e.links) > 0 {
		l := &e.links[len(e.links)-1]
		// A link's second cell decides its stride.
		stride := from - l.from
		if l.n == 1 && stride == int(int32(stride)) {
			l.stride = int32(stride)
		}
		if to == l.to+int(l.n) && from == l.from+int(l.n)*int(l.stride) {
			l.n++
			return
		}
	}
	e.links = append(e.links, link{to: to, from: from, n: 1})
}

// seen returns the planes that a cell's neighbours can see, whose margins matter.
func (g *Grid) seen(in planes) [][]uint64 { return in.words[:g.seenPlanes] }

// fillEnds fills the margins above and below the current generation, and on a
// twisted grid those at its sides as well.
func (g *Grid) fillEnds() {
	for _, plane := range g.seen(g.current) {
		for _, l := range g.edges.links {
			from := l.from
			for to := l.to; to < l.to+int(l.n); to++ {
				cell := plane[from>>6] >> (from & 63) & 1
				plane[to>>6] = plane[to>>6]&^(1<<(to&63)) | cell<<(to&63)
				from += int(l.stride)
			}
		}
	}
	if g.edges.wrapsY {
		marginWords := -g.current.top * g.layout.Pitch
		gridWords := g.rows * g.layout.Pitch
		for _, plane := range g.current.words {
			above := plane[:marginWords]
			below := plane[marginWords+gridWords:][:marginWords]
			copy(above, plane[gridWords:])   // the grid's last rows
			copy(below, plane[marginWords:]) // its first rows
		}
	}
}

// fillSides fills the side margins of rows first up to last. The kernel has
// left stray bits on the right, and never writes on the left.
func (g *Grid) fillSides(in planes, first, last int) {
	for _, plane := range g.seen(in) {
		g.fillSidesOf(plane[(first-in.top)*g.layout.Pitch : (last-in.top)*g.layout.Pitch])
	}
}

func (g *Grid) fillSidesOf(alive []uint64) {
	l := g.layout
	if l.Reach == 1 {
		// Multiplying by a power of two shifts the cell at one end of a row into the
		// opposite margin. Multiplying by 0 leaves that margin dead.
		var toLeft, toRight uint64
		if g.edges.wrapsX {
			toLeft = 1 << (-g.cols & 63)
			toRight = 1 << (g.cols & 63)
		}
		wrapRows(alive, l.Pitch, l.Words, l.Margin+g.cols/64, toLeft, toRight, 1<<(g.cols&63)-1)
		return
	}
	wholeWordsWrap := g.edges.wrapsX && g.cols%64 == 0 && l.Margin == 1
	if wholeWordsWrap {
		for at := 0; at < len(alive); at += l.Pitch {
			alive[at] = alive[at+l.Words]
			alive[at+l.Words+1] = alive[at+1]
		}
		return
	}
	left := l.Margin * 64
	for at := 0; at < len(alive); at += l.Pitch {
		row := alive[at : at+l.Pitch]
		clear(row[:l.Margin])
		clear(row[l.Margin+l.Words:])
		row[l.Margin+l.Words-1] &= g.lastWordMask()
		if g.edges.wrapsX {
			copyBits(row, left-l.Reach, left+g.cols-l.Reach, l.Reach)
			copyBits(row, left+g.cols, left, l.Reach)
		}
	}
}

// wrapRows fills the side margins for a range of 1. Within a row, last is the index of
// the last word of cells, and beyond is that of the word where the right margin starts.
// Inside selects the bits of that word which are still cells.
//
// It is kept out of its caller so that its loop has all the registers.
//
//go:noinline
func wrapRows(alive []uint64, pitch, last, beyond int, toLeft, toRight, inside uint64) {
	left := alive[:len(alive)-pitch+1]
	// Slices of one length let the compiler leave out the checks on their indexes.
	firsts := alive[1:][:len(left)]
	lasts := alive[last:][:len(left)]
	right := alive[beyond:][:len(left)]
	for at := uint(0); at < uint(len(left)); at += uint(pitch) {
		left[at] = lasts[at] * toLeft
		right[at] = right[at]&inside | firsts[at]*toRight
	}
}

// copyBits copies n bits of row to a place where it is clear.
func copyBits(row []uint64, to, from, n int) {
	for n > 0 {
		// A piece ends where either its source or its destination reaches the end of a word.
		length := min(n, 64-to&63, 64-from&63)
		piece := row[from>>6] >> (from & 63) & (1<<length - 1)
		row[to>>6] |= piece << (to & 63)
		to += length
		from += length
		n -= length
	}
}
