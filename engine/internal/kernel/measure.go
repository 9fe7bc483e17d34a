package kernel

import "math/bits"

// A Measure sums up the cells of a tile. That of an empty tile is zero.
type Measure struct {
	Hash       uint64 // of their states and places
	Population uint32
	Columns    uint32 // a bit for each that has a cell
}

// MeasureTile sums up the planes of the tile whose top-left cell is (x, y).
func MeasureTile(tile []uint64, x, y int64) Measure {
	population, hash, all := fastest.measure((*block)(tile))
	if len(tile) > TileWords {
		population, hash, all = measurePlanes(tile)
	}
	return Measure{Mix(hash, Mix(uint64(x), uint64(y))) * population, uint32(population), uint32(all|all>>32) >> TileRim}
}

// measurePlanes gives the hash of the first plane if the others are empty.
func measurePlanes(tile []uint64) (population, hash, all uint64) {
	var occupied block
	for p := 0; p < len(tile); p += TileWords {
		count, planeHash, planeAll := fastest.measure((*block)(tile[p:]))
		if p == 0 || count > 0 {
			hash, all = hash+planeHash*uint64(p+1), all|planeAll
		}
		for i := range occupied {
			occupied[i] |= tile[p+i]
		}
	}
	for _, word := range occupied {
		population += uint64(bits.OnesCount64(word))
	}
	return population, hash, all
}

// hashKeys are random. The hash is NH: the sum of products of lanes, each plus its key.
var hashKeys = block{
	0x4164d8399f767c45, 0x5bc8fbbcbde5c099, 0xb0c11fdecb91ce37, 0xd76d4330f1446bea,
	0xa6eb8c9ebd69fe29, 0x87b0b125ec1d7da0, 0xd7210dff076ce2ef, 0xc6a5387777330bdb,
	0x3fc1ea36f17fd374, 0x0d464138a6233255, 0x2827688de6a16a3b, 0x5f2dd97f1cfb10f6,
	0xde5271007814e8a2, 0x617959ce3f1f65a8, 0x1a1afe878b33e968, 0x3fd4235992edcf45,
}

func measureGo(b *block) (population, hash, all uint64) {
	for i, word := range b {
		population, all = population+uint64(bits.OnesCount64(word)), all|word
		hash += uint64(uint32(word)+uint32(hashKeys[i])) * uint64(uint32(word>>32)+uint32(hashKeys[i]>>32))
	}
	return population, hash, all
}

// Mix hashes two words.
func Mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xc2b2ae3d27d4eb4f)
	return high ^ low
}

// OccupiedRows returns a bit for each row of a tile that has a cell in any plane.
func OccupiedRows(tile []uint64) uint32 {
	const carry = (1<<31 - 1) * bothLanes // into the top bit of a lane that is not empty
	var rows uint64
	for i := 0; i < len(tile); i += vectorWords {
		w := (*vector)(tile[i:])
		lanes := (w[0]+carry)>>31&bothLanes | (w[1]+carry)>>23&(bothLanes<<8) | (w[2]+carry)>>15&(bothLanes<<16) | (w[3]+carry)>>7&(bothLanes<<24)
		rows |= lanes << (uint(i) / vectorWords % vectorsPerBlock)
	}
	return uint32(rows|rows>>32<<vectorsPerBlock) >> TileRim
}
