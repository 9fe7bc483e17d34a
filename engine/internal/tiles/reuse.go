package tiles

import "life/engine/cells"

// Middle is the middle of a tile, near that of a chunk. A small pattern around
// it spreads over the fewest of both.
var Middle = cells.Point{X: (chunkSide + 1) * tileSide / 2, Y: (chunkSide + 1) * tileSide / 2}

// Reload replaces the pattern by set, at generation 0. Unlike [New] it keeps the
// plane's memory, which for a small pattern costs as much as many generations.
func (p *Plane) Reload(set cells.Set) error {
	clear(p.words.Items)
	clear(p.chunks)
	clear(p.measures)
	p.words.Items, p.unused = p.words.Items[:0], append(p.unused, p.list...)
	p.list, p.free, p.active, p.woken = p.list[:0], p.free[:0], p.active[:0], p.woken[:0]
	p.generation, p.current, p.stride, p.rounds, p.live, p.swept = 0, 0, 0, 0, 0, 0
	return p.load(set)
}

func (s *store) newChunk(at cells.Point) *chunk {
	last := len(s.unused) - 1
	if last < 0 {
		return &chunk{at: at}
	}
	c := s.unused[last]
	*c, s.unused = chunk{at: at}, s.unused[:last]
	return c
}
