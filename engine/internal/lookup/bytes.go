package lookup

// The rest of the engine keeps a cell as one bit in each of several planes. These
// functions convert 8 cells at a time between that form and a word with a byte for
// each cell.

// eachByte has a 1 in each byte.
const eachByte = 0x0101010101010101

// toBytes turns each bit of a byte into a byte of a word: 0b101 becomes 0x010001.
func toBytes(bits uint8) uint64 {
	const bitIOfByteI = 0x8040201008040201
	selected := uint64(bits) * eachByte & bitIOfByteI
	// Adding 0x7f carries into the top bit of every byte that is not 0.
	return (selected + 0x7f*eachByte) >> 7 & eachByte
}

// toBits is the inverse of toBytes. It ignores all but the lowest bit of each byte.
func toBits(bytes uint64) uint64 {
	const gatherInTopByte = 0x0102040810204080
	return (bytes & eachByte) * gatherInTopByte >> 56
}

// notZero has a 1 in each byte that is not 0.
func notZero(bytes uint64) uint64 {
	const lowBits = 0x7f * eachByte
	return ((bytes&lowBits + lowBits) | bytes) >> 7 & eachByte
}

// unpack returns the states of the 8 cells that start at bit from. Planes holds one
// word of each plane. As [cells.State.Bits] says, plane 0 is set for state 1, and the
// other planes hold a higher state less 1.
func unpack(planes []uint64, from uint) (states uint64) {
	for p, word := range planes[1:] {
		states |= toBytes(uint8(word>>(from&63))) << (p & 7)
	}
	return states + (notZero(states) | toBytes(uint8(planes[0]>>(from&63))))
}

// Pack is the inverse of unpack. It adds the states of 8 cells, a byte each, to one
// word of each plane, starting at bit from.
func Pack(planes []uint64, from uint, states uint64) {
	occupied := notZero(states)
	lessOne := states - occupied
	planes[0] |= toBits(occupied&^notZero(lessOne)) << (from & 63)
	for p := 1; p < len(planes); p++ {
		planes[p] |= toBits(lessOne) << (from & 63)
		lessOne >>= 1
	}
}
