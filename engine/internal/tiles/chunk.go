package tiles

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"life/engine/cells"
	"life/engine/internal/kernel"
)

// A chunk is a square of 6×6 tiles. Its directory has 8×8 entries, in reading
// order: the chunk's own tiles, and a border of the tiles around them, which
// belong to the neighbouring chunks. A set of entries is a word with a bit for each.
type chunk struct {
	kernel.Group
	// allocated is the set of the chunk's own entries that have a tile. The
	// others point at offset 0 of the store, where there is an empty tile.
	allocated  uint64
	isActive   bool              // whether the chunk is in the plane's list of active chunks
	at         cells.Point       // counted in chunks, not in cells
	neighbours [9]*chunk         // by direction; see [offsetOf]
	tallies    [maxBuffers]tally // one for each buffer
}

const (
	tileSide      = kernel.TileSide
	directorySide = kernel.DirectorySide
	entryCount    = directorySide * directorySide
	chunkSide     = directorySide - 2 // in tiles
	maxBuffers    = 3

	// ownEntries is the set of a directory's entries without its border.
	ownEntries uint64 = 0x007e7e7e7e7e7e00

	// chunkBytes is about what a chunk takes, together with its entry in the store's map.
	chunkBytes = 704
)

// left returns the x of the leftmost cells of an entry's tile.
func (c *chunk) left(entry int) int64 {
	column := int64(uint(entry)%directorySide) - 1
	return (c.at.X*chunkSide + column) * tileSide
}

// top returns the y of the topmost cells of an entry's tile.
func (c *chunk) top(entry int) int64 {
	row := int64(uint(entry)/directorySide) - 1
	return (c.at.Y*chunkSide + row) * tileSide
}

// setEntry records where one of the chunk's own tiles is in the store. It also
// updates the neighbours that have this tile in their border.
func (c *chunk) setEntry(entry int, offset uint32) {
	c.Directory[entry] = offset
	for rest := borderingDirections[entry]; rest != 0; rest &= rest - 1 {
		direction := bits.TrailingZeros16(rest)
		if neighbour := c.neighbours[direction]; neighbour != nil {
			neighbour.Directory[entry+shiftTo(direction)] = offset
		}
	}
}

// entries yields the members of a set of entries, in reading order.
func entries(set uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; set != 0; set &= set - 1 {
			if !yield(bits.TrailingZeros64(set)) {
				return
			}
		}
	}
}

// rowEntries returns the set of entries in one row of a directory.
func rowEntries(row int) uint64 { return (1<<directorySide - 1) << (row * directorySide) }

// offsetOf returns the step to the chunk in a direction. Directions number a 3×3
// square in reading order: 0 is north-west, 4 is the chunk itself and 8 is south-east.
func offsetOf(direction int) cells.Point {
	return cells.Point{X: int64(direction%3 - 1), Y: int64(direction/3 - 1)}
}

func opposite(direction int) int { return 8 - direction }

// shiftTo returns what to add to a tile's entry to get the entry that the same
// tile has in the directory of the neighbour in a direction.
func shiftTo(direction int) int {
	offset := offsetOf(direction)
	return -chunkSide * int(offset.Y*directorySide+offset.X)
}

// An owner describes the chunk that an entry's tile belongs to.
type owner struct {
	direction int
	entries   uint64 // all the entries whose tiles belong to that chunk
	shift     int    // [shiftTo] of the direction
}

// owners gives the owner of each entry.
var owners = func() (owners [entryCount]owner) {
	// third returns 0 for the first row or column, 2 for the last, and 1 for those between.
	third := func(i int) int { return (i + chunkSide - 1) / chunkSide }
	var entriesByDirection [9]uint64
	for entry := range owners {
		direction := third(entry/directorySide)*3 + third(entry%directorySide)
		owners[entry] = owner{direction: direction, shift: shiftTo(direction)}
		entriesByDirection[direction] |= 1 << entry
	}
	for entry := range owners {
		owners[entry].entries = entriesByDirection[owners[entry].direction]
	}
	return owners
}()

// borderingDirections has, for each of a chunk's own entries, a bit for the
// direction of each neighbour that has the entry's tile in its border.
var borderingDirections = func() (directions [entryCount]uint16) {
	for entry := range entries(^ownEntries) {
		owner := owners[entry]
		directions[entry+owner.shift] |= 1 << opposite(owner.direction)
	}
	return directions
}()

// sortChunks puts chunks in reading order.
func sortChunks(chunks []*chunk) {
	slices.SortFunc(chunks, func(a, b *chunk) int {
		if a.at.Y != b.at.Y {
			return cmp.Compare(a.at.Y, b.at.Y)
		}
		return cmp.Compare(a.at.X, b.at.X)
	})
}
