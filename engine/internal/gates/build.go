package gates

import "life/engine/rule"

// For returns a small network for t. The order of the splits decides its size,
// so neighbours in that order are swapped for as long as that helps.
func For(t rule.Table) *Network {
	b := builder{known: map[rule.Table]value{}}
	for cell := range Inputs {
		b.given[cell] = rule.TableOf(func(a uint) bool { return a>>(Inputs-1-cell)&1 != 0 })
	}
	b.given[always] = rule.TableOf(func(uint) bool { return true })

	order := [Inputs]value{1, 7, 3, 5, 4, 2, 6, 0, 8} // sides, middle, corners
	best := b.build(t, order)
	for i, failures := 0, 0; failures < Inputs-1; i = (i + 1) % (Inputs - 1) {
		swapped := order
		swapped[i], swapped[i+1] = order[i+1], order[i]
		if n := b.build(t, swapped); len(n.gates) < len(best.gates) {
			best, order, failures = n, swapped, 0
		} else {
			failures++
		}
	}
	return best
}

type builder struct {
	given [firstGate]rule.Table // of the inputs and constants
	order [Inputs]value
	known map[rule.Table]value
	gates []gate
}

func (b *builder) build(t rule.Table, order [Inputs]value) *Network {
	clear(b.known)
	for v, table := range b.given {
		b.known[table] = value(v)
	}
	b.order, b.gates = order, nil
	result := b.valueOf(t)
	return &Network{b.gates, result}
}

func (b *builder) has(t rule.Table) bool {
	_, ok := b.known[t]
	return ok
}

func (b *builder) valueOf(t rule.Table) value {
	v, ok := b.known[t]
	if !ok {
		g := b.gateFor(t)
		v, b.gates = firstGate+value(len(b.gates)), append(b.gates, g)
		b.known[t] = v
	}
	return v
}

// gateFor returns the last gate of t, which is not a constant. Choosing between
// two tables takes three gates, but fewer if they are related.
func (b *builder) gateFor(t rule.Table) gate {
	var (
		cell            value
		ifDead, ifAlive rule.Table
	)
	for i := 0; ifDead == ifAlive; i++ {
		cell = b.order[i]
		ifDead, ifAlive = b.split(t, cell)
	}
	alive, none, all := b.given[cell], b.given[never], b.given[always]
	join := func(o op, x, y rule.Table) gate { return gate{o, b.valueOf(x), b.valueOf(y)} }
	switch difference := xorOf(ifDead, ifAlive); {
	case ifDead == none:
		return join(and, alive, ifAlive)
	case ifAlive == none:
		return join(notAnd, alive, ifDead)
	case ifAlive == all:
		return join(or, alive, ifDead)
	case b.has(difference) && b.has(ifAlive):
		return join(xor, ifAlive, without(difference, alive))
	case b.has(difference):
		return join(xor, ifDead, andOf(difference, alive))
	case without(ifDead, ifAlive) == none:
		return join(or, ifDead, andOf(ifAlive, alive))
	case without(ifAlive, ifDead) == none:
		return join(or, ifAlive, without(ifDead, alive))
	}
	return join(or, without(ifDead, alive), andOf(ifAlive, alive))
}

// split returns what t amounts to if a cell is taken as dead, and as alive.
func (b *builder) split(t rule.Table, cell value) (ifDead, ifAlive rule.Table) {
	distance := 1 << (Inputs - 1 - cell) // between arrangements that differ in that cell
	for i, mask := range b.given[cell] {
		if distance < 64 {
			dead, alive := t[i]&^mask, t[i]&mask
			ifDead[i], ifAlive[i] = dead|dead<<distance, alive|alive>>distance
		} else {
			ifDead[i], ifAlive[i] = t[i&^(distance/64)], t[i|distance/64]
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

func without(a, b rule.Table) rule.Table { return xorOf(a, andOf(a, b)) }
