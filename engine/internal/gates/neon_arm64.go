//go:build !purego

package gates

// EvaluateNEON does what [Network.Evaluate] does, in vector registers.
func (n *Network) EvaluateNEON(values Values) *[valueWords]uint64 {
	if len(n.gates) > 0 {
		interpret(values[:int(firstGate)+len(n.gates)], n.gates)
	}
	return &values[n.result]
}

// interpret writes the output of each gate to values. There must be at least one gate.
func interpret(values Values, gates []gate)
