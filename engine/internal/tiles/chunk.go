package tiles

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"life/engine/cells"
	"life/engine/internal/kernel"
	"life/engine/internal/memory"
)

const (
	pitch       = kernel.DirectorySide
	chunkSide   = pitch - 2
	mostBuffers = 3
	// inside marks the entries of a directory that are the chunk's own tiles.
	inside uint64 = 0x007e7e7e7e7e7e00
)

// A chunk is a square of tiles. Its directory also lists the tiles around them.
type chunk struct {
	kernel.Group
	held    uint64 // own entries that have a tile; others are the empty tile at 0
	listed  bool   // in the plane's active chunks
	at      cells.Point
	around  [9]*chunk // by direction, in reading order
	tallies [mostBuffers]tally
}

const chunkBytes = 704 // with its entry in the map

// left and top return the first column and row of an entry's tile.
func (c *chunk) left(entry int) int64 {
	return (c.at.X*chunkSide + int64(entry&(pitch-1)) - 1) * tileSide
}
func (c *chunk) top(entry int) int64 {
	return (c.at.Y*chunkSide + int64(uint(entry)/pitch) - 1) * tileSide
}

func rowEntries(row int) uint64 { return (1<<pitch - 1) << (row * pitch) }

func offsetOf(direction int) cells.Point {
	return cells.Point{X: int64(direction%3 - 1), Y: int64(direction/3 - 1)}
}

// A side is the entries of a directory that belong to one neighbouring chunk.
type side struct {
	direction int
	entries   uint64
	shift     int // from these entries to the same tiles' entries there
}

// sides gives the side of each entry.
var sides = func() (sides [pitch * pitch]side) {
	third := func(i int) int { return (i + chunkSide - 1) / chunkSide }
	var entries [9]uint64
	for entry := range sides {
		sides[entry].direction = third(entry/pitch)*3 + third(entry%pitch)
		entries[sides[entry].direction] |= 1 << entry
	}
	for entry, s := range sides {
		sides[entry] = side{s.direction, entries[s.direction], shiftTo(s.direction)}
	}
	return sides
}()

func shiftTo(direction int) int {
	offset := offsetOf(direction)
	return -chunkSide * int(offset.Y*pitch+offset.X)
}

func entries(set uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; set != 0; set &= set - 1 {
			if !yield(bits.TrailingZeros64(set)) {
				return
			}
		}
	}
}

func sortChunks(chunks []*chunk) {
	slices.SortFunc(chunks, func(a, b *chunk) int {
		if a.at.Y != b.at.Y {
			return cmp.Compare(a.at.Y, b.at.Y)
		}
		return cmp.Compare(a.at.X, b.at.X)
	})
}

// A store holds the chunks, and their tiles in one array. A tile is its
// buffers, each of which has every plane.
type store struct {
	limit       memory.Limit
	buffers     int
	bufferWords int
	words       memory.Array[uint64]
	chunks      map[cells.Point]*chunk
	list        []*chunk // of the same chunks
	unused      []*chunk // swept, or from an earlier pattern
	sorted      bool
	free        []uint32
	live        int // tiles in use
	swept       int // and how many were after the last sweep
}

func (s *store) tile(c *chunk, entry int) []uint64 {
	return s.words.Items[c.Directory[entry]:][:s.buffers*s.bufferWords]
}

// inOrder returns the chunks in reading order.
func (s *store) inOrder() []*chunk {
	if !s.sorted {
		sortChunks(s.list)
		s.sorted = true
	}
	return s.list
}

func (s *store) chunkAt(at cells.Point) *chunk {
	if c := s.chunks[at]; c != nil {
		return c
	}
	c := s.newChunk(at)
	for direction := range c.around {
		if neighbour := s.chunks[at.Add(offsetOf(direction))]; neighbour != nil {
			c.around[direction], neighbour.around[8-direction] = neighbour, c
		}
	}
	for entry := range entries(^inside) {
		if neighbour := c.around[sides[entry].direction]; neighbour != nil {
			c.Directory[entry] = neighbour.Directory[entry+sides[entry].shift]
		}
	}
	s.chunks[at], s.list, s.sorted = c, append(s.list, c), false
	return c
}

// setEntry records one of c's own tiles in each directory that lists it.
func (c *chunk) setEntry(entry int, offset uint32) {
	c.Directory[entry] = offset
	for rest := seenFrom[entry]; rest != 0; rest &= rest - 1 {
		direction := bits.TrailingZeros16(rest)
		if neighbour := c.around[direction]; neighbour != nil {
			neighbour.Directory[entry+shiftTo(direction)] = offset
		}
	}
}

// seenFrom has a bit for the direction of each other chunk that lists an entry's tile.
var seenFrom = func() (directions [pitch * pitch]uint16) {
	for entry := range entries(^inside) {
		directions[entry+sides[entry].shift] |= 1 << (8 - sides[entry].direction)
	}
	return directions
}()

func (s *store) makeTile(c *chunk, entry int) error {
	if len(s.free) == 0 {
		size := s.buffers * s.bufferWords
		offset := max(len(s.words.Items), size) // after the empty tile
		if !s.limit.Allows(s.words.Size(offset+size)+int64(len(s.chunks))*chunkBytes) || int64(offset+size) > 1<<32 {
			return s.limit.Exceeded()
		}
		if offset+size > cap(s.words.Items) && !s.words.Reserve(max(2*offset, 8*size)) {
			return s.limit.Exceeded()
		}
		s.words.Items = s.words.Items[:offset+size]
		s.free = append(s.free, uint32(offset))
	}
	c.setEntry(entry, s.free[len(s.free)-1])
	c.held |= 1 << entry
	s.free = s.free[:len(s.free)-1]
	s.live++
	return nil
}

// sweep frees the empty tiles and chunks that moving objects leave behind,
// once there may be enough of them to pay for looking.
func (s *store) sweep() {
	if s.live < s.swept+s.swept/2+48 {
		return
	}
	for _, c := range s.list {
		for entry := range entries(c.held &^ c.Woken) {
			if isEmpty(s.tile(c, entry)) {
				s.free = append(s.free, c.Directory[entry])
				c.setEntry(entry, 0)
				c.held &^= 1 << entry
				s.live--
			}
		}
		if c.held == 0 {
			for direction, neighbour := range c.around {
				if neighbour != nil {
					neighbour.around[8-direction] = nil
				}
			}
			// One stale pointer would otherwise keep the whole trail of a spaceship.
			clear(c.around[:])
			delete(s.chunks, c.at)
			s.unused = append(s.unused, c)
		}
	}
	s.list = slices.DeleteFunc(s.list, func(c *chunk) bool { return c.held == 0 })
	s.swept = s.live
}

func isEmpty(words []uint64) bool {
	return !slices.ContainsFunc(words, func(word uint64) bool { return word != 0 })
}
