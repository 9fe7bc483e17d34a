package kernel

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

// A Visit asks for one tile to be stepped, and tells where it changed.
type Visit struct {
	Directory *Directory
	Entry     uint32 // not on the directory's edge
	Changes   Changes
}

// Changes has bit i set if rows 4i to 4i+3 of a tile's block changed: within the
// rim's width of the tile's west edge, anywhere, and likewise in the east.
type Changes struct{ West, Anywhere, East uint8 }

func (c *Changes) add(changed *vector) {
	c.West |= lanesWith(changed, westColumns)
	c.Anywhere |= lanesWith(changed, tileColumns)
	c.East |= lanesWith(changed, eastColumns)
}

// Occupancy returns the changes from an empty tile to the given planes of one.
func Occupancy(tile []uint64) (c Changes) {
	var occupied vector
	for i, word := range tile {
		occupied[i%vectorWords] |= word
	}
	c.add(&occupied)
	return c
}

func (s *stepper) Tiles(next, current []uint64, visits []Visit, generation int64, n int) {
	s.makeBatch(len(visits))
	for p, blocks := range s.batch {
		s.gatherTiles(blocks, current[p*TileWords:], visits)
	}
	s.stepBatch(generation, n)
	for p, blocks := range s.batch {
		s.commitTiles(next[p*TileWords:], blocks, visits)
	}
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

// TileRow returns row y of a tile.
func TileRow(tile []uint64, y int) uint64 {
	word, shift := tileRowPlace(y)
	return tile[word] >> shift & tileRowMask
}

// AddTileRow adds the lowest TileSide bits of row to row y of a tile.
func AddTileRow(tile []uint64, y int, row uint64) {
	word, shift := tileRowPlace(y)
	tile[word] |= row & tileRowMask << shift
}

func gatherTilesGo(blocks, store []uint64, visits []Visit) {
	for i, visit := range visits {
		// wide returns a word of a tile with its west and east rims filled in.
		wide := func(entry, word uint32) uint64 {
			row := visit.Directory[entry-1:][:3]
			return store[row[0]+word]&eastColumns>>TileSide | store[row[1]+word] | store[row[2]+word]&westColumns<<TileSide
		}
		b := (*block)(blocks[i*blockWords:])
		for word := range uint32(blockWords) {
			b[word] = wide(visit.Entry, word)
		}
		for first := uint32(0); first < blockWords; first += vectorWords {
			b[first] |= wide(visit.Entry-DirectorySide, first+3) & (1<<32 - 1)
			b[first+3] |= wide(visit.Entry+DirectorySide, first) &^ (1<<32 - 1)
		}
	}
}

func commitTilesGo(store, blocks []uint64, visits []Visit) {
	inside := vector{tileColumns &^ (1<<32 - 1), tileColumns, tileColumns, tileColumns & (1<<32 - 1)}
	for i := range visits {
		visit := &visits[i]
		tile := (*block)(store[visit.Directory[visit.Entry]:])
		var changed vector
		for j, word := range (*block)(blocks[i*blockWords:]) {
			word &= inside[j%vectorWords]
			changed[j%vectorWords] |= word ^ tile[j]
			tile[j] = word
		}
		visit.Changes.add(&changed)
	}
}

func lanesWith(v *vector, columns uint64) (lanes uint8) {
	for i, word := range v {
		word &= columns
		lanes |= uint8(min(word&(1<<32-1), 1)|min(word>>32, 1)<<1) << (2 * i)
	}
	return lanes
}
