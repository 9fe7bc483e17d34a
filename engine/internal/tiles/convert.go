package tiles

import (
	"life/engine/cells"
	"life/engine/internal/kernel"
)

const tileSide = kernel.TileSide

// divide rounds down, and returns the remainder too.
func divide(n, by int64) (int64, int) {
	rest := (n%by + by) % by
	return (n - rest) / by, int(rest)
}

func (p *Plane) load(set cells.Set) error {
	var c *chunk
	for span := range set.Spans(set.Bounds()) {
		tileY, y := divide(span.Start.Y, tileSide)
		chunkY, row := divide(tileY, chunkSide)
		tileX, skipped := divide(span.Start.X, tileSide)
		chunkX, column := divide(tileX, chunkSide)
		for from := -skipped; from < span.Len()*64; from, column = from+tileSide, column+1 {
			if column == chunkSide {
				chunkX, column = chunkX+1, 0
			}
			for plane, words := range span.Planes {
				piece := bitsAt(words, from) & (1<<tileSide - 1)
				if piece == 0 {
					continue
				}
				if at := (cells.Point{X: chunkX, Y: chunkY}); c == nil || c.at != at {
					c = p.chunkAt(at)
				}
				entry := (row+1)*pitch + column + 1
				if c.held>>entry&1 == 0 {
					if err := p.makeTile(c, entry); err != nil {
						return err
					}
				}
				c.tallies[0].changed |= 1 << entry
				kernel.AddTileRow(p.tile(c, entry)[plane*kernel.TileWords:], y, piece)
			}
		}
	}
	return nil
}

// bitsAt returns the bits of words from the given one on, which may be negative.
func bitsAt(words []uint64, from int) uint64 {
	if from < 0 {
		return words[0] << -from
	}
	piece := words[from>>6] >> (from & 63)
	if from>>6+1 < len(words) {
		piece |= words[from>>6+1] << (64 - from&63)
	}
	return piece
}
