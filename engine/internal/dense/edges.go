package dense

import (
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

// A link copies a cell to the margin. Both are bit offsets in a plane.
type link struct{ to, from int }

func edgesOf(g rule.Grid, window cells.Rect) edges {
	switch {
	case g.Topology == rule.DeadEdges:
		return edges{}
	case g.Topology == rule.Torus && g.Shift == 0:
		return edges{wrapsX: g.Cols == window.Cols(), wrapsY: g.Rows == window.Rows()}
	}
	return edges{twisted: true}
}

func (e *edges) link(g *Grid) {
	if !e.twisted {
		return
	}
	grid, reach := g.kernel.Rule().Grid(), g.layout.Reach
	bit := func(x, y int) int { return ((y-g.current.top)*g.layout.Pitch+g.layout.Margin)*64 + x }
	for y := -reach; y < g.rows+reach; y++ {
		for x := -reach; x < g.cols+reach; x++ {
			if x == 0 && 0 <= y && y < g.rows {
				x = g.cols
			}
			fromX, fromY, _ := grid.Locate(int64(x), int64(y))
			e.links = append(e.links, link{bit(x, y), bit(int(fromX), int(fromY))})
		}
	}
}

// fillEnds fills the margins above and below the current generation, and on a
// twisted grid those at its sides as well.
func (g *Grid) fillEnds() {
	alive := g.current.words[0]
	for _, l := range g.edges.links {
		alive[l.to>>6] = alive[l.to>>6]&^(1<<(l.to&63)) | alive[l.from>>6]>>(l.from&63)&1<<(l.to&63)
	}
	if g.edges.wrapsY {
		margin, grid := -g.current.top*g.layout.Pitch, g.rows*g.layout.Pitch
		for _, plane := range g.current.words {
			copy(plane[:margin], plane[grid:])
			copy(plane[margin+grid:][:margin], plane[margin:])
		}
	}
}

// fillSides fills the side margins of rows first up to last. The kernel has
// left stray bits on the right, and never writes on the left.
func (g *Grid) fillSides(in planes, first, last int) {
	l := g.layout
	alive := in.words[0][(first-in.top)*l.Pitch : (last-in.top)*l.Pitch]
	if l.Reach == 1 {
		var wrap uint64
		if g.edges.wrapsX {
			wrap = ^wrap
		}
		beyond, shift, toTop := l.Margin+g.cols/64, uint(g.cols)&63, uint(-g.cols)&63
		for at := 0; at < len(alive); at += l.Pitch {
			alive[at] = alive[at+l.Words] << toTop & wrap
			alive[at+beyond] = alive[at+beyond]&(1<<shift-1) | alive[at+1]&wrap&1<<shift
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

// copyBits copies n bits of row to a place where it is clear.
func copyBits(row []uint64, to, from, n int) {
	for n > 0 {
		piece := min(n, 64-to&63, 64-from&63)
		row[to>>6] |= row[from>>6] >> (from & 63) & (1<<piece - 1) << (to & 63)
		to, from, n = to+piece, from+piece, n-piece
	}
}
