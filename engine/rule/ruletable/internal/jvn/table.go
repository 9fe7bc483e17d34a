package jvn

import (
	"fmt"
	"strconv"
	"strings"
)

// A table collects the text of a .rule file. As in any table, the first transition that matches wins.
type table struct {
	states      int
	variables   strings.Builder
	transitions strings.Builder
	names       map[string]string // of the variables, by their place and their states
}

func newTable(states int) *table { return &table{states: states, names: map[string]string{}} }

// neighbours has the set that a transition accepts on each side.
type neighbours [4]set

// with returns n with another set on one side.
func (n neighbours) with(side direction, s set) neighbours {
	n[side] = s
	return n
}

func (t *table) everyState() (all set) {
	for s := range state(t.states) {
		all = append(all, s)
	}
	return all
}

// except returns the neighbours in which no side has a state of the given sets.
func (t *table) except(excluded setBySide) (n neighbours) {
	for _, side := range directions {
		n[side] = t.everyState().without(excluded(side))
	}
	return n
}

// add writes one transition.
func (t *table) add(cell set, n neighbours, result state) {
	fmt.Fprintf(&t.transitions, "%s,%s,%s,%s,%s,%d\n", t.term("c", cell),
		t.term("n", n[north]), t.term("e", n[east]), t.term("s", n[south]), t.term("w", n[west]), result)
}

// addIfAny writes the transitions for when at least one of the sides has a state of the
// wanted sets, and the other sides are as in n.
func (t *table) addIfAny(cell set, n neighbours, sides []direction, wanted setBySide, result state) {
	for _, side := range sides {
		t.add(cell, n.with(side, wanted(side)), result)
	}
}

// addOtherwise writes the transition for when no earlier one matches.
func (t *table) addOtherwise(cell set, result state) { t.add(cell, neighbours{}, result) }

// term returns the state or the variable that stands for a set. Each place has variables of its
// own, because a variable that appeared twice in a transition would have to have one state.
func (t *table) term(place string, s set) string {
	if s == nil {
		s = t.everyState()
	}
	members := make([]string, len(s))
	for i, member := range s {
		members[i] = strconv.Itoa(int(member))
	}
	list := strings.Join(members, ",")
	if len(s) == 1 {
		return list
	}
	name, declared := t.names[place+list]
	if !declared {
		name = place + strconv.Itoa(len(t.names))
		t.names[place+list] = name
		fmt.Fprintf(&t.variables, "var %s={%s}\n", name, list)
	}
	return name
}

// text returns the finished file.
func (t *table) text(name string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "@RULE %s\n@TABLE\nn_states:%d\nneighborhood:vonNeumann\nsymmetries:none\n", name, t.states)
	text.WriteString(t.variables.String())
	text.WriteString(t.transitions.String())
	text.WriteString("@COLORS\n")
	for _, s := range t.everyState() {
		rgb := colourOf(s)
		fmt.Fprintf(&text, "%d %d %d %d\n", s, rgb[0], rgb[1], rgb[2])
	}
	return text.String()
}

// colourOf gives each kind of cell a hue, and each state of that kind a shade of it.
func colourOf(s state) [3]int {
	shade := func(first state) int { return 16 * int(s-first) }
	switch {
	case s == ground:
		return [3]int{24, 24, 24}
	case s < state(ordinary): // from red to orange
		return [3]int{240, 48 + shade(sensitised), 32}
	case s < state(excitedOrdinary): // blue
		return [3]int{64, 88 + shade(state(ordinary)), 224}
	case s < state(special): // green
		return [3]int{48 + shade(state(excitedOrdinary)), 232, 96}
	case s < state(excitedSpecial): // dark red
		return [3]int{176, 48, 56 + shade(state(special))}
	case s < confluent00: // pink
		return [3]int{248, 104 + shade(state(excitedSpecial)), 248}
	}
	return [3]int{248, 224, 32 + 2*shade(confluent00)} // from yellow to white
}
