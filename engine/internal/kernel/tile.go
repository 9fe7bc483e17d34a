package kernel

import "math/bits"

// A tile is the middle of a block, stored as a block whose rim is dead. With
// the rim filled in from its neighbours it can take TileRim steps alone.
const (
	TileRim   = 4
	TileSide  = 32 - 2*TileRim
	TileWords = blockWords
)

// A Directory locates a square of 8×8 tiles in reading order, by their offsets
// in a store of words.
type Directory [DirectorySide * DirectorySide]uint32

// DirectorySide is the side of a [Directory], in tiles.
const DirectorySide = 8

// A Group is the tiles of a directory. Woken and Changed have a bit for each entry.
type Group struct {
	Directory Directory // The assembly expects this field to come first.
	Woken     uint64    // The tiles to step. Those on the edge must be removed before a step.
	Changed   uint64    // The tiles that changed in the latest step.
}

// WakeFor wakes every tile that can see a cell of the tile at entry, as if those cells
// had just appeared. The slice tile holds that tile's planes.
func (g *Group) WakeFor(entry int, tile []uint64) {
	var c changes
	for ; len(tile) > 0; tile = tile[TileWords:] {
		c.add((*block)(tile), &fullReach)
	}
	g.noteChanges(uint32(entry), c)
}

// columnWoken maps a field of [changes] to a column of three entries. It has the tile
// itself if anything changed, and the tiles above and below if they can see the change.
var columnWoken = func() (columns [256]uint32) {
	for lanes := range uint32(len(columns)) {
		above := lanes & 1
		itself := min(lanes, 1)
		below := lanes >> 7
		columns[lanes] = above | itself<<DirectorySide | below<<(2*DirectorySide)
	}
	return columns
}()

// toCorner is the distance from an entry to the one north-west of it.
const toCorner = DirectorySide + 1

// noteChanges records the changes in the tile at entry, and wakes the tiles that can see them.
func (g *Group) noteChanges(entry uint32, c changes) {
	// These are the 3×3 entries to wake, placed in the top left corner of a directory.
	square := uint64(columnWoken[c.west] | columnWoken[c.anywhere]<<1 | columnWoken[c.east]<<2)
	g.Woken |= square << ((entry - toCorner) & 63)
	g.Changed |= square >> toCorner & 1 << (entry & 63)
}

// A visit asks for one tile to be stepped, and tells where it changed.
type visit struct {
	group   *Group
	entry   uint32 // never on the directory's edge
	changes changes
}

// changes tells where a tile changed. Its fields cover three sets of columns: those that
// the tile to the west can see, all of them, and those that the tile to the east can see.
//
// In each field, bits 1 to 6 stand for four rows each. Bit 0 stands for the rows that the
// tile above can see, and bit 7 for those that the tile below can see.
type changes struct{ west, anywhere, east uint8 }

// A reach is the part of a tile that its neighbours can see in one visit.
type reach struct {
	west, east uint64 // masks of the columns that are seen from each side
	oneRow     bool   // whether one row is seen from above and below, and not TileRim rows
}

// nearReach serves a visit of one generation, and fullReach any longer one.
var (
	nearReach = reach{west: 1 << TileRim * bothLanes, east: 1 << (TileRim + TileSide - 1) * bothLanes, oneRow: true}
	fullReach = reach{west: westColumns, east: eastColumns}
)

// add records the cells that changed in one plane of a tile.
func (c *changes) add(changed *block, r *reach) {
	var all vector
	for i, word := range changed {
		all[i%vectorWords] |= word
	}
	top, bottom := all[0], all[vectorWords-1]
	if r.oneRow {
		top, bottom = changed[0], changed[blockWords-1]
	}
	// The first and last lanes are the rim, so they are free to take the rows that are
	// seen from above and below.
	all[0] |= top >> 32
	all[vectorWords-1] |= bottom << 32
	c.west |= lanesWith(&all, r.west)
	c.anywhere |= lanesWith(&all, tileColumns)
	c.east |= lanesWith(&all, r.east)
}

func (s *stepper) Tiles(next, current []uint64, groups []*Group, generation int64, n int) {
	r := &fullReach
	if n == 1 {
		r = &nearReach
	}
	if s.usesConwayTiles {
		s.conwayTiles(next, current, groups, n, r)
		return
	}
	const minBatch = 24
	visits := s.visits[:0]
	for i, g := range groups {
		for woken := g.Woken; woken != 0; woken &= woken - 1 {
			visits = append(visits, visit{group: g, entry: uint32(bits.TrailingZeros64(woken))})
		}
		g.Woken = 0
		g.Changed = 0
		if isLast := i == len(groups)-1; isLast || len(visits) >= minBatch {
			s.visitTiles(next, current, visits, generation, n, r)
			visits = visits[:0]
		}
	}
	s.visits = visits
}

// visitTiles steps one batch of tiles, and wakes those that can see their changes.
func (s *stepper) visitTiles(next, current []uint64, visits []visit, generation int64, n int, r *reach) {
	s.makeBatch(len(visits))
	for p, blocks := range s.batch {
		s.gatherTiles(blocks, current[p*TileWords:], visits)
	}
	s.stepBatch(generation, n)
	for p, blocks := range s.batch {
		s.commitTiles(next[p*TileWords:], blocks, visits, r)
	}
	for _, v := range visits {
		v.group.noteChanges(v.entry, v.changes)
	}
}

// A word of a block holds two rows, in its two lanes of 32 bits. These masks select parts of it.
const (
	lowLane     = 1<<32 - 1
	tileRowMask = 1<<TileSide - 1
	bothLanes   = 1<<32 | 1 // Multiplying by this repeats a mask in the high lane.
	tileColumns = tileRowMask << TileRim * bothLanes
	westColumns = (1<<TileRim - 1) << TileRim * bothLanes
	eastColumns = (1<<TileRim - 1) << TileSide * bothLanes
)

// tileRowPlace returns the word of a tile that holds row y, and the bit where the row starts.
func tileRowPlace(y int) (word, shift int) {
	lane := y/vectorsPerBlock + 1
	return y%vectorsPerBlock*vectorWords + lane/2, lane%2*32 + TileRim
}

// A Canvas is as high as a tile and 64 cells wide. Tiles are painted on it to cut them into
// words. Its rows are in the order of a block's lanes; see [CanvasRow].
type Canvas [2 * blockWords]uint64

// CanvasRow returns where row y of a tile is in a [Canvas].
func CanvasRow(y int) uint { return uint(y)%vectorsPerBlock*8 + uint(y)/vectorsPerBlock + 1 }

// Paint adds one plane of a tile, whose left edge goes at column x. Cells that fall
// outside the canvas are left out.
func (c *Canvas) Paint(tile []uint64, x int) {
	fastest.paint(c, (*block)(tile), uint64(max(x-TileRim, 0)), uint64(max(TileRim-x, 0)))
}

// paintGo adds the rows of b to c, moved so many cells to the east and to the west.
func paintGo(c *Canvas, b *block, east, west uint64) {
	for i, word := range b {
		c[2*i] |= word & lowLane << (east & 63) >> (west & 63)
		c[2*i+1] |= word >> 32 << (east & 63) >> (west & 63)
	}
}

// AddTileRow adds the lowest TileSide bits of row to row y of a tile.
func AddTileRow(tile []uint64, y int, row uint64) {
	word, shift := tileRowPlace(y)
	tile[word] |= row & tileRowMask << shift
}

// gatherTilesGo copies each visit's tile to a block, and fills in the rim from its neighbours.
func gatherTilesGo(blocks, store []uint64, visits []visit) {
	for i, visit := range visits {
		// withSideRims returns a word of a tile with its west and east rims filled in.
		withSideRims := func(entry, word uint32) uint64 {
			row := visit.group.Directory[entry-1:][:3]
			westRim := store[row[0]+word] & eastColumns >> TileSide
			eastRim := store[row[2]+word] & westColumns << TileSide
			return westRim | store[row[1]+word] | eastRim
		}
		b := (*block)(blocks[i*blockWords:])
		for word := range uint32(blockWords) {
			b[word] = withSideRims(visit.entry, word)
		}
		// The first lane of each vector comes from the tile above, and the last from the tile below.
		for first := uint32(0); first < blockWords; first += vectorWords {
			b[first] |= withSideRims(visit.entry-DirectorySide, first+3) & lowLane
			b[first+3] |= withSideRims(visit.entry+DirectorySide, first) &^ lowLane
		}
	}
}

// commitTilesGo copies each block back to its tile, without the rim. It records in the
// visit how the block differs from what the tile held.
func commitTilesGo(store, blocks []uint64, visits []visit, r *reach) {
	inside := vector{tileColumns &^ lowLane, tileColumns, tileColumns, tileColumns & lowLane}
	for i := range visits {
		visit := &visits[i]
		tile := (*block)(store[visit.group.Directory[visit.entry]:])
		var changed block
		for j, word := range (*block)(blocks[i*blockWords:]) {
			word &= inside[j%vectorWords]
			changed[j] = word ^ tile[j]
			tile[j] = word
		}
		visit.changes.add(&changed, r)
	}
}

// lanesWith returns a bit for each lane of v that has a cell in the given columns.
func lanesWith(v *vector, columns uint64) (lanes uint8) {
	for i, word := range v {
		word &= columns
		lanes |= uint8(min(word&(1<<32-1), 1)|min(word>>32, 1)<<1) << (2 * i)
	}
	return lanes
}
