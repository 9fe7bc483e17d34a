package tiles

import (
	"maps"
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

// A placed tile is the current buffer of a tile that is not empty.
type placed struct {
	x     int64
	words []uint64
}

// Cells returns the pattern.
func (p *Plane) Cells() (cells.Set, error) {
	var (
		b     cells.Builder
		strip []placed
	)
	chunks := slices.Collect(maps.Values(p.chunks))
	sortChunks(chunks)
	b.Reserve(min(p.live*tileSide/4, 1<<12), p.live*tileSide/4)
	span := cells.Span{Planes: make([][]uint64, p.kernel.Planes())}
	for len(chunks) > 0 {
		chunkY, n := chunks[0].at.Y, 0
		for n < len(chunks) && chunks[n].at.Y == chunkY {
			n++
		}
		for row := range chunkSide {
			strip = strip[:0]
			for _, c := range chunks[:n] {
				for entry := range entries(c.held & (0xff << ((row + 1) * pitch))) {
					if words := p.tile(c, entry)[p.current:][:p.bufferWords]; !isEmpty(words) {
						strip = append(strip, placed{(c.at.X*chunkSide + int64(entry%pitch-1)) * tileSide, words})
					}
				}
			}
			for y := 0; y < tileSide && len(strip) > 0; y++ {
				span.Start.Y = (chunkY*chunkSide+int64(row))*tileSide + int64(y)
				addRow(&b, span, strip, y)
			}
		}
		chunks = chunks[n:]
	}
	return b.Set(), nil
}

// addRow adds row y of a strip of tiles, using span's planes as a buffer.
func addRow(b *cells.Builder, span cells.Span, strip []placed, y int) {
	for len(strip) > 0 {
		n := 1
		for n < len(strip) && strip[n].x-strip[n-1].x <= 4*tileSide {
			n++
		}
		span.Start.X = strip[0].x &^ 63
		length := int(strip[n-1].x-span.Start.X)>>6 + 2
		for plane, words := range span.Planes {
			words = slices.Grow(words[:0], length)[:length]
			clear(words)
			for _, tile := range strip[:n] {
				piece, at := kernel.TileRow(tile.words[plane*kernel.TileWords:], y), tile.x-span.Start.X
				words[at>>6] |= piece << (at & 63)
				words[at>>6+1] |= piece >> (64 - at&63)
			}
			span.Planes[plane] = words
		}
		b.AddSpan(span)
		strip = strip[n:]
	}
}
