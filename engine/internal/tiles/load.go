package tiles

import (
	"life/engine/cells"
	"life/engine/internal/kernel"
	"life/internal/integer"
)

// Middle is the middle of a tile that lies near the middle of a chunk. A small
// pattern placed around it touches the fewest tiles and chunks.
var Middle = cells.Point{X: (chunkSide + 1) * tileSide / 2, Y: (chunkSide + 1) * tileSide / 2}

// Reload replaces the pattern by set, at generation 0. Unlike [New] it reuses the
// plane's memory. For a small pattern, allocating takes as long as many generations.
func (p *Plane) Reload(set cells.Set) error {
	p.reset()
	clear(p.measures)
	p.active = p.active[:0]
	p.newlyActive = p.newlyActive[:0]
	p.generation = 0
	p.current = 0
	p.stride = 0
	p.rounds = 0
	return p.load(set)
}

// load copies set into the first buffer of an empty plane. It cuts each span of
// the set into pieces as wide as a tile.
func (p *Plane) load(set cells.Set) error {
	var c *chunk // The next piece is usually in the same chunk as the last.
	for span := range set.Spans(set.Bounds()) {
		tileY, y := floorDivide(span.Start.Y, tileSide)
		chunkY, row := floorDivide(tileY, chunkSide)
		tileX, x := floorDivide(span.Start.X, tileSide)
		chunkX, column := floorDivide(tileX, chunkSide)
		for from := -x; from < span.Len()*64; from += tileSide {
			for plane, words := range span.Planes {
				piece := bitsAt(words, from) & (1<<tileSide - 1)
				if piece == 0 {
					continue
				}
				if at := (cells.Point{X: chunkX, Y: chunkY}); c == nil || c.at != at {
					c = p.chunkAt(at)
				}
				entry := (row+1)*directorySide + column + 1
				if c.allocated>>entry&1 == 0 {
					if err := p.allocateTile(c, entry); err != nil {
						return err
					}
				}
				c.tallies[0].changed |= 1 << entry
				kernel.AddTileRow(p.tile(c, entry)[plane*kernel.TileWords:], y, piece)
			}
			column++
			if column == chunkSide {
				chunkX++
				column = 0
			}
		}
	}
	return nil
}

// floorDivide is [integer.Divide] with a remainder that can serve as an index.
func floorDivide(n, divisor int64) (quotient int64, remainder int) {
	quotient, rest := integer.Divide(n, divisor)
	return quotient, int(rest)
}

// bitsAt returns 64 bits of words, starting at bit number from. That number may be
// negative, and bits outside the words are zero.
func bitsAt(words []uint64, from int) uint64 {
	if from < 0 {
		return words[0] << -from
	}
	word, shift := from>>6, from&63
	piece := words[word] >> shift
	if word+1 < len(words) {
		piece |= words[word+1] << (64 - shift)
	}
	return piece
}
