package kernel

// decay finishes a generation of a rule with decaying states, for some whole
// vectors of each plane. On entry next[0] holds the cells that passed the rule's test.
func (k *bitwise) decay(next, current [][]uint64, from, to int) {
	for p := range current {
		_, _ = next[p][to-1], current[p][to-1] // assembly checks nothing
	}
	k.age(next, current, from, to, uint64(k.rule.States()-2))
}

func ageGo(next, current [][]uint64, from, to int, lastAge uint64) {
	ages, nextAges := current[1:], next[1:]
	for i := from; i < to; i++ {
		var decaying uint64
		expiring := ^uint64(0)
		for p, plane := range ages {
			decaying |= plane[i]
			expiring &= plane[i] ^ (lastAge>>(p&63)&1 - 1)
		}
		alive := next[0][i] &^ decaying
		next[0][i] = alive
		carry := current[0][i]&^alive | decaying
		for p, plane := range ages {
			nextAges[p][i] = (plane[i] ^ carry) &^ expiring
			carry &= plane[i]
		}
	}
}
