package kernel

import "math/bits"

// A Measure sums up the cells of a tile. For an empty tile, every field but Hash is zero.
type Measure struct {
	Population    uint32
	Hash          uint32 // of the cells' states and places in the tile
	Rows, Columns uint32 // a bit for each row and column that has a cell
}

// MeasureTiles measures the tiles at some entries of a directory. There must be at least
// one entry. The measure of the tile at an offset in store goes to measures[offset/TileWords].
func MeasureTiles(measures []Measure, store []uint64, planes int, d *Directory, entries uint64) {
	fastest.measure(measures, store, d, entries)
	if planes == 1 {
		return
	}
	for ; entries != 0; entries &= entries - 1 {
		offset := d[bits.TrailingZeros64(entries)]
		measures[offset/TileWords].addPlanes(store[offset:][:planes*TileWords])
	}
}

// addPlanes turns the measure of a tile's first plane into that of all its planes. If
// the others are empty, the hash stays as it is.
func (m *Measure) addPlanes(tile []uint64) {
	occupied := block(tile)
	for p := TileWords; p < len(tile); p += TileWords {
		for i, word := range (*block)(tile[p:]) {
			occupied[i] |= word
			m.Hash += uint32(word * (hashKeys[i] + uint64(p)) >> 32)
		}
	}
	all := measureBlock(&occupied)
	m.Population = all.Population
	m.Rows = all.Rows
	m.Columns = all.Columns
}

// hashKeys are random numbers for the hash of a tile, which is like NH from UMAC. A key is
// added to each lane, the two lanes of a word are multiplied, and the upper halves of the
// products are summed.
var hashKeys = block{
	0x4164d8399f767c45, 0x5bc8fbbcbde5c099, 0xb0c11fdecb91ce37, 0xd76d4330f1446bea,
	0xa6eb8c9ebd69fe29, 0x87b0b125ec1d7da0, 0xd7210dff076ce2ef, 0xc6a5387777330bdb,
	0x3fc1ea36f17fd374, 0x0d464138a6233255, 0x2827688de6a16a3b, 0x5f2dd97f1cfb10f6,
	0xde5271007814e8a2, 0x617959ce3f1f65a8, 0x1a1afe878b33e968, 0x3fd4235992edcf45,
}

// measureGo is [MeasureTiles] for one plane.
func measureGo(measures []Measure, store []uint64, d *Directory, entries uint64) {
	for ; entries != 0; entries &= entries - 1 {
		offset := d[bits.TrailingZeros64(entries)]
		measures[offset/TileWords] = measureBlock((*block)(store[offset:]))
	}
}

func measureBlock(b *block) (m Measure) {
	var all uint64
	for i, word := range b {
		m.Population += uint32(bits.OnesCount64(word))
		all |= word
		low := uint32(word) + uint32(hashKeys[i])
		high := uint32(word>>32) + uint32(hashKeys[i]>>32)
		m.Hash += uint32(uint64(low) * uint64(high) >> 32)
	}
	m.Rows = occupiedRows(b)
	m.Columns = uint32(all|all>>32) >> TileRim
	return m
}

// Mix hashes two words.
func Mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xc2b2ae3d27d4eb4f)
	return high ^ low
}

// occupiedRows returns a bit for each row of a tile that has a cell.
func occupiedRows(b *block) uint32 {
	// The top bit of a lane is in the rim, and so is clear. Adding this sets it unless the lane is empty.
	const carry = (1<<31 - 1) * bothLanes
	var rows uint64
	for v := range vectorsPerBlock {
		// Word i of vector v holds rows 8i+v and 8i+v+4. Each gets bit 8i+v of its own lane.
		w := (*vector)(b[v*vectorWords:])
		lanes := (w[0] + carry) >> 31 & bothLanes
		lanes |= (w[1] + carry) >> 23 & (bothLanes << 8)
		lanes |= (w[2] + carry) >> 15 & (bothLanes << 16)
		lanes |= (w[3] + carry) >> 7 & (bothLanes << 24)
		rows |= lanes << v
	}
	return uint32(rows|rows>>32<<vectorsPerBlock) >> TileRim
}
