package gates

import "life/engine/rule"

// For returns a small network for t.
//
// The size of a network depends on the order in which the table is split on its
// cells. So For swaps adjacent cells of that order until no swap saves a gate.
func For(t rule.Table) *Network {
	b := newBuilder()
	order := [Inputs]value{1, 7, 3, 5, 4, 2, 6, 0, 8} // the sides, the middle, then the corners
	best := b.build(t, order)

	const adjacentPairs = Inputs - 1
	failures := 0
	for i := 0; failures < adjacentPairs; i = (i + 1) % adjacentPairs {
		swapped := order
		swapped[i], swapped[i+1] = order[i+1], order[i]
		candidate := b.build(t, swapped)
		if candidate.Len() >= best.Len() {
			failures++
			continue
		}
		best = candidate
		order = swapped
		failures = 0
	}
	return best
}

// A builder makes networks. It identifies each value by its truth table.
type builder struct {
	inputTables [firstGate]rule.Table // the truth tables of the inputs and constants
	order       [Inputs]value         // the order in which to split on the cells
	known       map[rule.Table]value  // the values that have been built
	gates       []gate
}

func newBuilder() *builder {
	b := &builder{known: map[rule.Table]value{}}
	for cell := range Inputs {
		b.inputTables[cell] = rule.TableOf(func(arrangement uint) bool { return arrangement>>(Inputs-1-cell)&1 != 0 })
	}
	b.inputTables[always] = rule.TableOf(func(uint) bool { return true })
	return b
}

func (b *builder) build(t rule.Table, order [Inputs]value) *Network {
	clear(b.known)
	for v, table := range b.inputTables {
		b.known[table] = value(v)
	}
	b.order = order
	b.gates = nil
	result := b.valueOf(t)
	return &Network{gates: b.gates, result: result}
}

func (b *builder) isBuilt(t rule.Table) bool {
	_, ok := b.known[t]
	return ok
}

// valueOf returns the value whose truth table is t, and adds the gates that it needs.
func (b *builder) valueOf(t rule.Table) value {
	v, ok := b.known[t]
	if !ok {
		g := b.gateFor(t)
		v = firstGate + value(len(b.gates))
		b.gates = append(b.gates, g)
		b.known[t] = v
	}
	return v
}

// gateFor returns the last gate of t, which must not be a constant. It splits t on the
// first cell that matters. Choosing between the two halves by that cell takes three
// gates in general, and the cases before the last return find cheaper ways.
func (b *builder) gateFor(t rule.Table) gate {
	var (
		cell            value
		ifDead, ifAlive rule.Table
	)
	for i := 0; ifDead == ifAlive; i++ {
		cell = b.order[i]
		ifDead, ifAlive = b.split(t, cell)
	}
	alive := b.inputTables[cell]
	none := b.inputTables[never]
	all := b.inputTables[always]
	join := func(o op, x, y rule.Table) gate { return gate{o, b.valueOf(x), b.valueOf(y)} }
	switch difference := xorOf(ifDead, ifAlive); {
	case ifDead == none:
		return join(and, alive, ifAlive)
	case ifAlive == none:
		return join(notAnd, alive, ifDead)
	case ifAlive == all:
		return join(or, alive, ifDead)
	case b.isBuilt(difference) && b.isBuilt(ifAlive):
		return join(xor, ifAlive, without(difference, alive))
	case b.isBuilt(difference):
		return join(xor, ifDead, andOf(difference, alive))
	case implies(ifDead, ifAlive):
		return join(or, ifDead, andOf(ifAlive, alive))
	case implies(ifAlive, ifDead):
		return join(or, ifAlive, without(ifDead, alive))
	}
	return join(or, without(ifDead, alive), andOf(ifAlive, alive))
}

// split returns what t amounts to if a cell is taken as dead, and as alive.
func (b *builder) split(t rule.Table, cell value) (ifDead, ifAlive rule.Table) {
	// Two arrangements that differ only in this cell are so many bits apart in a table.
	distance := 1 << (Inputs - 1 - cell)
	for i, mask := range b.inputTables[cell] {
		if distance < 64 {
			dead, alive := t[i]&^mask, t[i]&mask
			ifDead[i] = dead | dead<<distance
			ifAlive[i] = alive | alive>>distance
		} else {
			ifDead[i] = t[i&^(distance/64)]
			ifAlive[i] = t[i|distance/64]
		}
	}
	return ifDead, ifAlive
}

func andOf(a, b rule.Table) rule.Table {
	for i := range a {
		a[i] &= b[i]
	}
	return a
}

func xorOf(a, b rule.Table) rule.Table {
	for i := range a {
		a[i] ^= b[i]
	}
	return a
}

// without returns the table of "a and not b".
func without(a, b rule.Table) rule.Table { return xorOf(a, andOf(a, b)) }

// implies reports whether b is true wherever a is.
func implies(a, b rule.Table) bool { return andOf(a, b) == a }
