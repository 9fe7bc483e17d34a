package tiles

import (
	"slices"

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

// Cells returns the pattern.
func (p *Plane) Cells() (cells.Set, error) {
	for rest := p.inOrder(); len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].at.Y == rest[0].at.Y {
			n++
		}
		for row := 1; row <= chunkSide; row++ {
			p.strip.columns, p.strip.words, p.strip.rows = p.strip.columns[:0], p.strip.words[:0], 0
			for _, c := range rest[:n] {
				for entry := range entries(c.held & rowEntries(row)) {
					p.strip.add(c.left(entry), p.buffer(c, entry))
				}
			}
			p.strip.addTo(&p.builder, rest[0].top(row*pitch))
		}
		rest = rest[n:]
	}
	return p.builder.SetReusing(), nil
}

// A strip is a row of tiles, cut anew into columns a word wide.
type strip struct {
	columns []int64      // in words
	words   []uint64     // for each column, the rows of each plane
	rows    uint32       // a bit for each that has cells
	found   []cells.Word // scratch
}

// add puts a tile to the right of the others.
func (s *strip) add(x int64, tile []uint64) {
	rows := kernel.OccupiedRows(tile)
	if rows == 0 {
		return
	}
	s.rows |= rows
	planes := len(tile) / kernel.TileWords
	for column := x >> 6; column <= (x+tileSide-1)>>6; column++ {
		if n := len(s.columns); n == 0 || s.columns[n-1] != column {
			s.columns, s.words = append(s.columns, column), append(s.words, make([]uint64, planes*tileSide)...)
		}
		for p := range planes {
			rows := s.words[len(s.words)-(planes-p)*tileSide:]
			kernel.PaintTile((*[tileSide]uint64)(rows), tile[p*kernel.TileWords:], int(x-column<<6))
		}
	}
}

// addTo adds the strip's cells to b, with its first row at top.
func (s *strip) addTo(b *cells.Builder, top int64) {
	if len(s.words) > len(s.columns)*tileSide {
		s.addStatesTo(b, top)
		return
	}
	s.found = slices.Grow(s.found[:0], len(s.words))
	found, n := s.found[:len(s.words)], 0
	for y := range entries(uint64(s.rows)) {
		for i, column := range s.columns {
			word := s.words[i*tileSide+y]
			found[n] = cells.Word{Start: cells.Point{X: column << 6, Y: top + int64(y)}, Cells: word}
			n += int((word | -word) >> 63) // 1 unless it is empty, with no branch
		}
	}
	b.AddBatch(found[:n])
}

// addStatesTo is addTo for several planes.
func (s *strip) addStatesTo(b *cells.Builder, top int64) {
	size := len(s.words) / len(s.columns)
	span := cells.Span{Planes: make([][]uint64, size/tileSide)}
	for y := range tileSide {
		for i, column := range s.columns {
			span.Start = cells.Point{X: column << 6, Y: top + int64(y)}
			for p := range span.Planes {
				span.Planes[p] = s.words[i*size+p*tileSide+y:][:1]
			}
			b.AddSpan(span)
		}
	}
}
