// Package gates applies any table of a 3×3 square to many cells at once, as a
// network of bitwise gates.
//
// The table is split on one neighbour after another, as in a binary decision
// diagram: where that neighbour is dead it is one smaller table, and where it is
// alive another. Every value in the network is known by its own table, so a part
// that is needed twice is built once.
//
// A network has about a hundred gates. Interpreting it spends most of the time
// on loads and stores, so it can also be turned into machine code; see [Network.Code].
package gates

// A Network is a list of gates, each of which reads earlier values.
type Network struct {
	gates  []gate
	result value
}

// A value is an input, a constant, or the output of a gate.
type value uint16

// Inputs is how many cells a network reads: a 3×3 square, in reading order.
const Inputs = 9

// Values are numbered in this order: the inputs, the two constants, then the gates.
const (
	never value = Inputs + iota
	always
	firstGate
)

type gate struct {
	op   op
	a, b value
}

type op uint8

const (
	and    op = iota
	notAnd    // (not a) and b
	or
	xor
)

// Len returns the number of gates.
func (n *Network) Len() int { return len(n.gates) }

// Values holds a network's values for 1,024 cells. It starts with the inputs.
type Values [][valueWords]uint64

const valueWords = 16

// NewValues returns the memory that evaluating n needs, with the constants filled in.
func (n *Network) NewValues() Values {
	values := make(Values, int(firstGate)+len(n.gates))
	for i := range values[always] {
		values[always][i] = ^uint64(0)
	}
	return values
}

// Evaluate returns the next state of the cells whose inputs are in values.
func (n *Network) Evaluate(values Values) *[valueWords]uint64 {
	outputs := values[firstGate:]
	for i, g := range n.gates {
		out := &outputs[i]
		a, b := &values[g.a], &values[g.b]
		// Each loop takes two words a turn. Writing j|1 for j+1 saves a bounds check.
		switch g.op {
		case and:
			for j := 0; j < len(out); j += 2 {
				out[j], out[j|1] = a[j]&b[j], a[j|1]&b[j|1]
			}
		case notAnd:
			for j := 0; j < len(out); j += 2 {
				out[j], out[j|1] = b[j]&^a[j], b[j|1]&^a[j|1]
			}
		case or:
			for j := 0; j < len(out); j += 2 {
				out[j], out[j|1] = a[j]|b[j], a[j|1]|b[j|1]
			}
		case xor:
			for j := 0; j < len(out); j += 2 {
				out[j], out[j|1] = a[j]^b[j], a[j|1]^b[j|1]
			}
		}
	}
	return &values[n.result]
}
