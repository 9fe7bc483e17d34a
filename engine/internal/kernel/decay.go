package kernel

// decay finishes a generation of a rule with decaying states. It works on a range of
// words in each plane, which must be whole vectors. On entry, next[0] holds the cells
// that passed the rule's test.
func (k *bitwise) decay(next, current [][]uint64, from, to int) {
	// The assembly checks no bounds, so they are checked here.
	for p := range current {
		_ = next[p][to-1]
		_ = current[p][to-1]
	}
	k.age(next, current, from, to, uint64(k.rule.States()-2))
}

// ageGo does the work of [bitwise.decay]. Plane 0 holds the live cells. The other planes
// are the bits of a cell's age, which is 0 unless the cell is decaying. A live cell that
// failed the test gets the age 1, a decaying cell gets older, and one at lastAge dies.
func ageGo(next, current [][]uint64, from, to int, lastAge uint64) {
	ages, nextAges := current[1:], next[1:]
	for i := from; i < to; i++ {
		var decaying uint64
		expiring := ^uint64(0)
		for p, plane := range ages {
			decaying |= plane[i]
			onesIfBitIsClear := lastAge>>(p&63)&1 - 1
			expiring &= plane[i] ^ onesIfBitIsClear
		}
		alive := next[0][i] &^ decaying
		next[0][i] = alive

		// Add 1 to the age of each cell that has just failed, or is decaying already.
		carry := current[0][i]&^alive | decaying
		for p, plane := range ages {
			nextAges[p][i] = (plane[i] ^ carry) &^ expiring
			carry &= plane[i]
		}
	}
}
