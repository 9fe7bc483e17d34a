package tiles

import (
	"slices"

	"life/engine/cells"
	"life/engine/internal/memory"
)

// A store holds the chunks, and keeps all their tiles in one array of words. A
// tile is its buffers, one after another, and a buffer is its bit planes.
type store struct {
	limit       memory.Limit
	buffers     int // in each tile
	bufferWords int

	words           memory.Array[uint64]
	freeTiles       []uint32 // offsets in words of empty tiles that can be used again
	tileCount       int      // how many tiles are in use
	tilesAfterSweep int      // how many were in use after the last sweep

	chunks     map[cells.Point]*chunk
	chunkList  []*chunk // the same chunks as in the map
	isSorted   bool     // whether chunkList is in reading order
	freeChunks []*chunk // chunks that can be used again
}

// reset empties the store, but keeps its memory.
func (s *store) reset() {
	clear(s.words.Items)
	s.words.Items = s.words.Items[:0]
	s.freeTiles = s.freeTiles[:0]
	s.tileCount = 0
	s.tilesAfterSweep = 0

	clear(s.chunks)
	s.freeChunks = append(s.freeChunks, s.chunkList...)
	s.chunkList = s.chunkList[:0]
}

// tile returns all the buffers of a tile.
func (s *store) tile(c *chunk, entry int) []uint64 {
	return s.words.Items[c.Directory[entry]:][:s.buffers*s.bufferWords]
}

// sortedChunks returns the chunks in reading order.
func (s *store) sortedChunks() []*chunk {
	if !s.isSorted {
		sortChunks(s.chunkList)
		s.isSorted = true
	}
	return s.chunkList
}

// chunkAt returns the chunk at a place, and makes it if there is none.
func (s *store) chunkAt(at cells.Point) *chunk {
	if c := s.chunks[at]; c != nil {
		return c
	}
	c := s.newChunk(at)
	s.linkToNeighbours(c)
	s.chunks[at] = c
	s.chunkList = append(s.chunkList, c)
	s.isSorted = false
	return c
}

func (s *store) newChunk(at cells.Point) *chunk {
	last := len(s.freeChunks) - 1
	if last < 0 {
		return &chunk{at: at}
	}
	c := s.freeChunks[last]
	s.freeChunks = s.freeChunks[:last]
	*c = chunk{at: at}
	return c
}

// linkToNeighbours points a new chunk and its neighbours at each other, and
// copies their tiles' offsets into the border of its directory.
func (s *store) linkToNeighbours(c *chunk) {
	for direction := range c.neighbours {
		if neighbour := s.chunks[c.at.Add(offsetOf(direction))]; neighbour != nil {
			c.neighbours[direction] = neighbour
			neighbour.neighbours[opposite(direction)] = c
		}
	}
	for entry := range entries(^ownEntries) {
		owner := &owners[entry]
		if neighbour := c.neighbours[owner.direction]; neighbour != nil {
			c.Directory[entry] = neighbour.Directory[entry+owner.shift]
		}
	}
}

// allocateTile gives an empty tile to one of a chunk's own entries.
func (s *store) allocateTile(c *chunk, entry int) error {
	if len(s.freeTiles) == 0 && !s.growByOneTile() {
		return s.limit.Exceeded()
	}
	last := len(s.freeTiles) - 1
	c.setEntry(entry, s.freeTiles[last])
	c.allocated |= 1 << entry
	s.freeTiles = s.freeTiles[:last]
	s.tileCount++
	return nil
}

// growByOneTile adds a free tile. It reports false if there is no memory for one.
func (s *store) growByOneTile() bool {
	const maxWords = 1 << 32 // A directory holds offsets of 32 bits.
	size := s.buffers * s.bufferWords
	offset := max(len(s.words.Items), size) // The tile at offset 0 always stays empty.
	end := offset + size

	if !s.hasRoomFor(end) || int64(end) > maxWords {
		return false
	}
	if end > cap(s.words.Items) && !s.words.Reserve(s.wordsToReserve(end)) {
		return false
	}
	s.words.Items = s.words.Items[:end]
	s.freeTiles = append(s.freeTiles, uint32(offset))
	return true
}

// hasRoomFor reports whether so many words fit within the cap, beside the chunks.
func (s *store) hasRoomFor(words int) bool {
	return s.limit.Allows(s.words.Size(words) + int64(len(s.chunks))*chunkBytes)
}

// wordsToReserve returns about twice the words that are needed. Near the cap it returns
// fewer, since a ulimit counts even the pages that are never touched.
func (s *store) wordsToReserve(needed int) int {
	const fewestTiles = 8
	extra := max(needed, fewestTiles*s.buffers*s.bufferWords)
	for extra > 0 && !s.hasRoomFor(needed+extra) {
		extra /= 2
	}
	return needed + extra
}

// sweep frees the empty tiles and chunks that moving objects leave behind. It has
// to read every tile, so it does nothing until their number has grown by half.
func (s *store) sweep() {
	const minGrowth = 48
	if s.tileCount < s.tilesAfterSweep+s.tilesAfterSweep/2+minGrowth {
		return
	}
	for _, c := range s.chunkList {
		s.freeEmptyTiles(c)
		if c.allocated == 0 {
			s.freeChunk(c)
		}
	}
	s.chunkList = slices.DeleteFunc(s.chunkList, func(c *chunk) bool { return c.allocated == 0 })
	s.tilesAfterSweep = s.tileCount
}

// freeEmptyTiles frees the tiles that are empty in every buffer and are not about to be visited.
func (s *store) freeEmptyTiles(c *chunk) {
	for entry := range entries(c.allocated &^ c.Woken) {
		if isEmpty(s.tile(c, entry)) {
			s.freeTiles = append(s.freeTiles, c.Directory[entry])
			c.setEntry(entry, 0)
			c.allocated &^= 1 << entry
			s.tileCount--
		}
	}
}

// freeChunk unlinks a chunk that has no tiles. The caller removes it from chunkList.
func (s *store) freeChunk(c *chunk) {
	for direction, neighbour := range c.neighbours {
		if neighbour != nil {
			neighbour.neighbours[opposite(direction)] = nil
		}
	}
	// If freed chunks still pointed at each other, a pointer to one of them would
	// keep a spaceship's whole trail from Go's garbage collector.
	clear(c.neighbours[:])
	delete(s.chunks, c.at)
	s.freeChunks = append(s.freeChunks, c)
}

func isEmpty(words []uint64) bool {
	return !slices.ContainsFunc(words, func(word uint64) bool { return word != 0 })
}
