package ruletable

import (
	"slices"
	"strings"
)

// The first transition that matches wins, so a transition that follows a more general one
// never applies. Its author nearly always meant it to come first.

// maxCoverSteps bounds the search for covered transitions, which compares pairs of them. A
// table that reaches it has thousands of transitions with variables, and the rest are not checked.
const maxCoverSteps = 1 << 23

// A coverFinder goes through a table, and compares each transition with those before it.
type coverFinder struct {
	list         *transitionList
	orientations [][]int
	steps        int

	// A transition without variables covers only its equals, so a map finds it at once.
	exact map[inputs]*transition
	// The others are listed under each state that they accept in the centre.
	general [][]*transition
}

// warnOfCovered warns of each transition that can never match because one earlier transition
// matches whenever it does.
func (list *transitionList) warnOfCovered(warn func(*Error)) {
	f := coverFinder{
		list:         list,
		orientations: list.symmetry.orientations(len(list.neighbourhood.ring)),
		exact:        map[inputs]*transition{},
		general:      make([][]*transition, list.states),
	}
	for i := 0; i < len(list.transitions) && f.steps < maxCoverSteps; i++ {
		t := &list.transitions[i]
		if earlier := f.find(t); earlier != nil {
			indent := len(t.line.code) - len(strings.TrimLeft(t.line.code, " \t"))
			warn(t.line.errorAt(indent, "this transition can never match, because line %d comes first and covers it: %.100s",
				earlier.line.number, strings.TrimSpace(earlier.line.code)))
		} else {
			f.remember(t)
		}
	}
}

// find returns an earlier transition that covers t, or nil.
func (f *coverFinder) find(t *transition) *transition {
	if key, isExact := f.exactKey(t); isExact && f.exact[key] != nil {
		return f.exact[key]
	}
	oneCentre := f.list.variables[t.inputs[0]].states[0]
	for _, earlier := range f.general[oneCentre] {
		if f.covers(earlier, t) {
			return earlier
		}
	}
	return nil
}

func (f *coverFinder) remember(t *transition) {
	if key, isExact := f.exactKey(t); isExact {
		f.exact[key] = t
		return
	}
	for _, state := range f.list.variables[t.inputs[0]].states {
		f.general[state] = append(f.general[state], t)
		f.steps++
	}
}

// exactKey returns t's states in the orientation that sorts first, which is the same for all
// transitions that match the same cells. It reports false if some input can have several states.
func (f *coverFinder) exactKey(t *transition) (key inputs, isExact bool) {
	for i, input := range f.list.inputsOf(t) {
		states := f.list.variables[input].states
		if len(states) > 1 {
			return key, false
		}
		key[i] = term(states[0])
	}
	if f.list.symmetry == permute {
		slices.Sort(key[1 : 1+len(f.list.neighbourhood.ring)])
		return key, true
	}
	least := key
	for _, orientation := range f.orientations {
		if oriented := key.oriented(orientation); slices.Compare(oriented[:], least[:]) < 0 {
			least = oriented
		}
	}
	return least, true
}

// covers reports whether, in some orientation, earlier matches every neighbourhood that later does.
func (f *coverFinder) covers(earlier, later *transition) bool {
	general := f.list.inputsOf(earlier)
	if !f.accepts(general, later.inputs[:], 0) {
		return false
	}
	if f.list.symmetry == permute {
		specific := later.inputs
		return f.coversInSomeOrder(general, specific[:len(general)], 1)
	}
	for _, orientation := range f.orientations {
		specific := later.inputs.oriented(orientation)
		accepted := 1
		for accepted < len(general) && f.accepts(general, specific[:], accepted) {
			accepted++
		}
		if accepted == len(general) {
			return true
		}
	}
	return false
}

// coversInSomeOrder tries each order of the specific terms from position i on.
func (f *coverFinder) coversInSomeOrder(general, specific []term, i int) bool {
	if i == len(general) {
		return true
	}
	for j := i; j < len(specific) && f.steps < maxCoverSteps; j++ {
		if alreadyTried := slices.Contains(specific[i:j], specific[j]); alreadyTried {
			continue
		}
		specific[i], specific[j] = specific[j], specific[i]
		if f.accepts(general, specific, i) && f.coversInSomeOrder(general, specific, i+1) {
			return true
		}
		specific[i], specific[j] = specific[j], specific[i]
	}
	return false
}

// accepts reports whether the general term at position i matches every cell that the specific one does.
func (f *coverFinder) accepts(general, specific []term, i int) bool {
	f.steps++
	variables := f.list.variables
	if !variables[general[i]].set.includes(&variables[specific[i]].set) {
		return false
	}
	if len(variables[general[i]].states) == 1 {
		return true
	}
	// A variable that appeared before must have the same state again. The specific transition
	// promises that only if it too repeats a term, or has the same single state in both places.
	first := slices.Index(general, general[i])
	here := &variables[specific[i]]
	sameState := len(here.states) == 1 && here.set == variables[specific[first]].set
	return specific[first] == specific[i] || sameState
}
