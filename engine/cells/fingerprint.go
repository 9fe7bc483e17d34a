package cells

import "math/bits"

// Fingerprint is equal for sets of the same shape, wherever they lie and however
// they are stored, and seldom otherwise.
func (s Set) Fingerprint() uint64 { return s.fingerprint(true) }

// Checksum is like [Set.Fingerprint], but reads every cell of a huge pattern too.
func (s Set) Checksum() uint64 { return s.fingerprint(false) }

// A pattern with a population of more than hugeBits bits may be sampled. Only a square
// of sampleSide cells at its top-left corner is then read.
const (
	hugeBits   = 22
	sampleSide = 1 << 11
)

// These are large odd numbers with no pattern in their bits.
const (
	scrambleA = 0x9e3779b97f4a7c15
	scrambleB = 0xc2b2ae3d27d4eb4f
)

// mix hashes two words into one.
func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^scrambleA, b^scrambleB)
	return high ^ low
}

// fingerprint adds up a hash of each word and its place. The words are first shifted to
// start at multiples of 64 from the left edge, so that the storage makes no difference.
func (s Set) fingerprint(maySample bool) uint64 {
	s = s.PlacedAt(Point{})
	box := s.Bounds()
	population := s.Population()
	sum := mix(mix(uint64(box.Cols()), uint64(box.Rows())), population.Uint64())
	if maySample && population.BitLen() > hugeBits {
		box = Box(0, 0, sampleSide, sampleSide)
	}
	for span := range s.Spans(box) {
		shift := span.Start.X & 63
		for p, plane := range span.Planes {
			place := mix(uint64(span.Start.Y), uint64(p)) + uint64(span.Start.X>>6)
			var carry uint64
			for _, word := range plane {
				sum += hashOfWord(word<<shift|carry, place)
				carry = word >> (64 - shift)
				place++
			}
			sum += hashOfWord(carry, place)
		}
	}
	return sum
}

// hashOfWord is 0 for an empty word, since one kind of storage may have it and another not.
func hashOfWord(word, place uint64) uint64 {
	if word == 0 {
		return 0
	}
	return mix(word, place*scrambleA)
}
