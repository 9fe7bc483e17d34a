package cells

import "math/bits"

// Fingerprint is equal for sets of the same shape, wherever they lie and however
// they are stored, and seldom otherwise.
func (s Set) Fingerprint() uint64 { return s.fingerprint(true) }

// Checksum is like [Set.Fingerprint], but reads every cell of a huge pattern too.
func (s Set) Checksum() uint64 { return s.fingerprint(false) }

func (s Set) fingerprint(maySample bool) uint64 {
	mix := func(a, b uint64) uint64 {
		high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xc2b2ae3d27d4eb4f)
		return high ^ low
	}
	s = s.PlacedAt(Point{})
	box, population := s.Bounds(), s.Population()
	sum := mix(mix(uint64(box.Cols()), uint64(box.Rows())), population.Uint64())
	if maySample && population.BitLen() > 22 {
		const sample = 1 << 11 // the side of what is read of a huge pattern
		box = Box(0, 0, sample, sample)
	}
	for span := range s.Spans(box) {
		shift := span.Start.X & 63
		for p, plane := range span.Planes {
			place, carry := mix(uint64(span.Start.Y), uint64(p))+uint64(span.Start.X>>6), uint64(0)
			for j := range len(plane) + 1 {
				word := carry
				if j < len(plane) {
					word, carry = word|plane[j]<<shift, plane[j]>>(64-shift)
				}
				if word != 0 {
					sum += mix(word, (place+uint64(j))*0x9e3779b97f4a7c15)
				}
			}
		}
	}
	return sum
}
