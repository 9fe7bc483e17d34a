package ruletable

import (
	"slices"
	"strings"
)

// One line of a table stands for many cases. A variable that appears twice in it is bound:
// it has the same state in both places. And the line applies in each orientation of the
// table's symmetry. Expanding a line lists those cases, so that each place of a case can be
// matched by itself.

// A square has a term for each place of the 3×3 square. Places outside the table's
// neighbourhood mean nothing.
type square [9]term

// An expander lists the cases of a table's transitions.
type expander struct {
	list         *transitionList
	orientations [][]int
	budget       *budget // Expanding stops once this is spent.
	add          func(s *square, result uint8)
}

// expand calls add for each case of each transition, in the order in which they are to be
// tried. Under permute it gives just one order of the neighbours. It fails if add spends the budget.
func (list *transitionList) expand(b *budget, add func(s *square, result uint8)) error {
	e := expander{list: list, orientations: list.symmetry.orientations(len(list.neighbourhood.ring)), budget: b, add: add}
	for i := range list.transitions {
		t := &list.transitions[i]
		e.bind(*t, list.boundVariables(t))
		if b.spent() {
			return t.line.wrap(b.excess())
		}
	}
	return nil
}

// expandFully is like expand, but under permute it gives every different order of the neighbours.
func (list *transitionList) expandFully(b *budget, add func(s *square, result uint8)) error {
	if list.symmetry != permute {
		return list.expand(b, add)
	}
	// Two variables with the same states need not be exchanged, so one stands for them all.
	firstWith := map[stateSet]term{}
	for t, v := range slices.Backward(list.variables) {
		firstWith[v.set] = term(t)
	}
	return list.expand(b, func(s *square, result uint8) {
		for _, place := range list.neighbourhood.ring {
			s[place] = firstWith[list.variables[s[place]].set]
		}
		eachOrder(s, list.neighbourhood.ring, func() { add(s, result) })
	})
}

// eachOrder calls visit for each different order of the terms in the given places of s.
func eachOrder(s *square, places []int, visit func()) {
	if len(places) == 0 {
		visit()
		return
	}
	first := places[0]
	for i, other := range places {
		alreadyTried := slices.ContainsFunc(places[:i], func(place int) bool { return s[place] == s[other] })
		if alreadyTried {
			continue
		}
		s[first], s[other] = s[other], s[first]
		eachOrder(s, places[1:], visit)
		s[first], s[other] = s[other], s[first]
	}
}

// boundVariables returns the variables that appear more than once in t, counting its result.
//
// Their order matters, because under a symmetry two choices of their states can match the same
// cell, and the first one wins. Golly varies the alphabetically last name slowest, so that comes first.
func (list *transitionList) boundVariables(t *transition) (bound []term) {
	inputs := list.inputsOf(t)
	for i, input := range inputs {
		if !list.isVariable(input) || slices.Contains(bound, input) {
			continue
		}
		if input == t.result || slices.Contains(inputs[i+1:], input) {
			bound = append(bound, input)
		}
	}
	slices.SortFunc(bound, func(a, b term) int { return strings.Compare(list.variables[b].name, list.variables[a].name) })
	return bound
}

// bind adds the cases of t for each choice of states for the bound variables.
func (e *expander) bind(t transition, bound []term) {
	if len(bound) == 0 {
		e.orient(&t)
		return
	}
	for _, state := range e.list.variables[bound[0]].states {
		if e.budget.spent() {
			return
		}
		e.bind(t.replace(bound[0], term(state)), bound[1:])
	}
}

// replace returns t with a state in every place where it has the variable.
func (t transition) replace(variable, state term) transition {
	for i, input := range t.inputs {
		if input == variable {
			t.inputs[i] = state
		}
	}
	if t.result == variable {
		t.result = state
	}
	return t
}

// orient adds t, which has no bound variables, in each orientation.
func (e *expander) orient(t *transition) {
	result := e.list.variables[t.result].states[0]
	ring := e.list.neighbourhood.ring
	s := square{centre: t.inputs[0]}
	for _, orientation := range e.orientations {
		for neighbour, position := range orientation {
			s[ring[position]] = t.inputs[1+neighbour]
		}
		e.add(&s, result)
	}
}
