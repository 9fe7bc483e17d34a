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

// A Group is the tiles of a directory, with a bit for each entry in two sets.
type Group struct {
	Directory Directory // assembly expects it first
	Woken     uint64    // to be stepped, once those on the edge are left out
	Changed   uint64    // in the latest step
}

// WakeFor wakes the tiles that can see the cells of one, given as its planes.
func (g *Group) WakeFor(entry int, tile []uint64) {
	var c changes
	for ; len(tile) > 0; tile = tile[TileWords:] {
		c.add((*block)(tile), &fullReach)
	}
	g.note(uint32(entry), c)
}

// columnWoken turns the lanes that changed into a column of three entries: the
// tile itself, and those above and below if they can see the change.
var columnWoken = func() (columns [256]uint32) {
	for lanes := range uint32(len(columns)) {
		columns[lanes] = lanes&1 | min(lanes, 1)<<DirectorySide | lanes>>7<<(2*DirectorySide)
	}
	return columns
}()

// toCorner is from an entry to the one north-west of it.
const toCorner = DirectorySide + 1

// note wakes the tiles that can see the changes in one.
func (g *Group) note(entry uint32, c changes) {
	square := uint64(columnWoken[c.west] | columnWoken[c.anywhere]<<1 | columnWoken[c.east]<<2)
	g.Woken |= square << ((entry - toCorner) & 63)
	g.Changed |= square >> toCorner & 1 << (entry & 63)
}

// A visit asks for one tile to be stepped, and tells where it changed.
type visit struct {
	group   *Group
	entry   uint32 // not on the directory's edge
	changes changes
}

// changes tells where a tile changed: within reach of the tile to its west,
// anywhere, and within reach of that to its east. In each, bits 1 to 6 stand for
// four rows each, and bits 0 and 7 for the rows within reach of the tiles above and below.
type changes struct{ west, anywhere, east uint8 }

// A reach is the part of a tile that its neighbours can see in one visit.
type reach struct {
	west, east uint64 // columns
	oneRow     bool   // at the top and the bottom, or else TileRim of them
}

var (
	nearReach = reach{1 << TileRim * bothLanes, 1 << (TileRim + TileSide - 1) * bothLanes, true}
	fullReach = reach{westColumns, eastColumns, false}
)

func (c *changes) add(changed *block, r *reach) {
	var all vector
	for i, word := range changed {
		all[i%vectorWords] |= word
	}
	top, bottom := all[0], all[vectorWords-1]
	if r.oneRow {
		top, bottom = changed[0], changed[blockWords-1]
	}
	all[0], all[vectorWords-1] = all[0]|top>>32, all[vectorWords-1]|bottom<<32
	c.west |= lanesWith(&all, r.west)
	c.anywhere |= lanesWith(&all, tileColumns)
	c.east |= lanesWith(&all, r.east)
}

func (s *stepper) Tiles(next, current []uint64, groups []*Group, generation int64, n int) {
	r := &fullReach
	if n == 1 {
		r = &nearReach
	}
	if s.tilesAtOnce {
		s.conwayTiles(next, current, groups, n, r)
		return
	}
	const batch = 24
	visits := s.visits[:0]
	for i, g := range groups {
		for woken := g.Woken; woken != 0; woken &= woken - 1 {
			visits = append(visits, visit{group: g, entry: uint32(bits.TrailingZeros64(woken))})
		}
		g.Woken, g.Changed = 0, 0
		if len(visits) < batch && i+1 < len(groups) {
			continue
		}
		s.makeBatch(len(visits))
		for p, blocks := range s.batch {
			s.gatherTiles(blocks, current[p*TileWords:], visits)
		}
		s.stepBatch(generation, n)
		for p, blocks := range s.batch {
			s.commitTiles(next[p*TileWords:], blocks, visits, r)
		}
		for _, v := range visits {
			v.group.note(v.entry, v.changes)
		}
		visits = visits[:0]
	}
	s.visits = visits
}

const (
	tileRowMask = 1<<TileSide - 1
	bothLanes   = 1<<32 | 1
	tileColumns = tileRowMask << TileRim * bothLanes
	westColumns = (1<<TileRim - 1) << TileRim * bothLanes
	eastColumns = (1<<TileRim - 1) << TileSide * bothLanes
)

func tileRowPlace(y int) (word, shift int) {
	lane := y/vectorsPerBlock + 1
	return y%vectorsPerBlock*vectorWords + lane/2, lane%2*32 + TileRim
}

// A Canvas is 64 cells of each row of a tile, in the order of a block's lanes.
type Canvas [2 * blockWords]uint64

// CanvasRow returns where row y of a tile is in a [Canvas].
func CanvasRow(y int) uint { return uint(y)%vectorsPerBlock*8 + uint(y)/vectorsPerBlock + 1 }

// Paint adds one plane of a tile from column x on. It may stick out on either side.
func (c *Canvas) Paint(tile []uint64, x int) {
	fastest.paint(c, (*block)(tile), uint64(max(x-TileRim, 0)), uint64(max(TileRim-x, 0)))
}

func paintGo(c *Canvas, b *block, east, west uint64) {
	for i, word := range b {
		c[2*i] |= word & (1<<32 - 1) << (east & 63) >> (west & 63)
		c[2*i+1] |= word >> 32 << (east & 63) >> (west & 63)
	}
}

// AddTileRow adds the lowest TileSide bits of row to row y of a tile.
func AddTileRow(tile []uint64, y int, row uint64) {
	word, shift := tileRowPlace(y)
	tile[word] |= row & tileRowMask << shift
}

func gatherTilesGo(blocks, store []uint64, visits []visit) {
	for i, visit := range visits {
		// wide returns a word of a tile with its west and east rims filled in.
		wide := func(entry, word uint32) uint64 {
			row := visit.group.Directory[entry-1:][:3]
			return store[row[0]+word]&eastColumns>>TileSide | store[row[1]+word] | store[row[2]+word]&westColumns<<TileSide
		}
		b := (*block)(blocks[i*blockWords:])
		for word := range uint32(blockWords) {
			b[word] = wide(visit.entry, word)
		}
		for first := uint32(0); first < blockWords; first += vectorWords {
			b[first] |= wide(visit.entry-DirectorySide, first+3) & (1<<32 - 1)
			b[first+3] |= wide(visit.entry+DirectorySide, first) &^ (1<<32 - 1)
		}
	}
}

func commitTilesGo(store, blocks []uint64, visits []visit, r *reach) {
	inside := vector{tileColumns &^ (1<<32 - 1), tileColumns, tileColumns, tileColumns & (1<<32 - 1)}
	for i := range visits {
		visit := &visits[i]
		tile := (*block)(store[visit.group.Directory[visit.entry]:])
		var changed block
		for j, word := range (*block)(blocks[i*blockWords:]) {
			word &= inside[j%vectorWords]
			changed[j], tile[j] = word^tile[j], word
		}
		visit.changes.add(&changed, r)
	}
}

func lanesWith(v *vector, columns uint64) (lanes uint8) {
	for i, word := range v {
		word &= columns
		lanes |= uint8(min(word&(1<<32-1), 1)|min(word>>32, 1)<<1) << (2 * i)
	}
	return lanes
}
