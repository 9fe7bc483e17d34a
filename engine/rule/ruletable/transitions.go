package ruletable

import (
	"math/bits"
	"strings"
)

// A transitionList is a @TABLE section as it was written, with its names looked up.
type transitionList struct {
	states        int
	neighbourhood neighbourhood
	symmetry      symmetry
	variables     []variable // by term
	transitions   []transition
}

// A term is an entry of a transition. A term below the number of states is that state,
// and any other is a variable. So that the two can be treated alike, the list of variables
// starts with one for each state.
type term uint32

// A variable stands for any of its states.
type variable struct {
	name   string
	states []uint8 // in the order in which they were listed
	set    stateSet
}

// maxNeighbours is the size of the largest neighbourhood.
const maxNeighbours = 8

// A transition is one line of a table, such as "0,a,0,a,0,1".
type transition struct {
	line   *line
	inputs inputs
	result term
}

// inputs has the terms for a cell and then for its ring of neighbours, which may not fill it.
type inputs [1 + maxNeighbours]term

// oriented returns the inputs with each neighbour moved as one of a symmetry's orientations says.
func (in inputs) oriented(orientation []int) inputs {
	moved := in
	for neighbour, position := range orientation {
		moved[1+position] = in[1+neighbour]
	}
	return moved
}

// inputsOf returns the terms for the cell and for each neighbour that the table has.
func (list *transitionList) inputsOf(t *transition) []term {
	return t.inputs[:1+len(list.neighbourhood.ring)]
}

func (list *transitionList) isVariable(t term) bool { return int(t) >= list.states }

// A stateSet has a bit for each state.
type stateSet [maxStates / 32]uint32

func (s *stateSet) add(state uint8)      { s[state/32] |= 1 << (state % 32) }
func (s *stateSet) has(state uint8) bool { return s[state/32]>>(state%32)&1 != 0 }

func (s *stateSet) includes(other *stateSet) bool {
	for i, word := range other {
		if word&^s[i] != 0 {
			return false
		}
	}
	return true
}

func (s *stateSet) size() (size int) {
	for _, word := range s {
		size += bits.OnesCount32(word)
	}
	return size
}

// The settings that open a @TABLE section.
const (
	statesSetting = iota
	neighbourhoodSetting
	symmetrySetting
)

var tableSettings = []string{statesSetting: "n_states", neighbourhoodSetting: "neighborhood", symmetrySetting: "symmetries"}

// A tableParser reads a @TABLE section.
type tableParser struct {
	transitionList
	budget
	options  Options
	settings []setting
	declared map[string]term
}

func parseTransitions(s *section, o Options) (*transitionList, error) {
	settings, rest, err := s.settings(o, tableSettings...)
	if err != nil {
		return nil, err
	}
	p := &tableParser{budget: budget{byteLimit: o.byteLimit()}, options: o, settings: settings, declared: map[string]term{}}
	if err := p.applySettings(); err != nil {
		return nil, err
	}
	p.transitions = make([]transition, 0, len(rest))
	var words []word
	for i := range rest {
		l := &rest[i]
		words = l.words(words)
		if err := p.parseLine(l, words); err != nil {
			return nil, err
		}
		if p.spent() {
			return nil, l.wrap(p.excess())
		}
	}
	return &p.transitionList, nil
}

func (p *tableParser) applySettings() (err error) {
	p.states, err = p.settings[statesSetting].number("a number of states", 2, maxStates)
	if err != nil {
		return err
	}
	for state := range p.states {
		var only variable
		only.add(uint8(state))
		p.variables = append(p.variables, only)
	}
	p.neighbourhood, err = choose(p.settings[neighbourhoodSetting], "a neighborhood",
		neighbourhoods, func(n neighbourhood) string { return n.name })
	if err != nil {
		return err
	}
	p.symmetry, err = choose(p.settings[symmetrySetting], "symmetries of "+p.neighbourhood.name,
		p.neighbourhood.symmetries, func(s symmetry) string { return s.name })
	return err
}

// choose returns the option that a setting names, in any letter case.
func choose[T any](s setting, what string, options []T, nameOf func(T) string) (chosen T, err error) {
	var names []string
	for _, option := range options {
		if strings.EqualFold(s.value.text, nameOf(option)) {
			return option, nil
		}
		names = append(names, nameOf(option))
	}
	return chosen, s.errorAtValue("expected %s (%s), not %.30q", what, strings.Join(names, ", "), s.value.text)
}

// parseLine reads a line that follows the settings.
func (p *tableParser) parseLine(l *line, words []word) error {
	if i := settingIndex(words, tableSettings); i >= 0 {
		first := p.settings[i]
		if len(words) == 2 && strings.EqualFold(words[1].text, first.value.text) {
			return nil // A setting may be repeated, so long as it does not change.
		}
		return l.errorAt(words[0].at, "%s was given on line %d, and holds for the whole table", tableSettings[i], first.line.number)
	}
	if len(words) > 0 && strings.EqualFold(words[0].text, "var") {
		return p.parseVariable(l, words[1:])
	}
	return p.parseTransition(l, words)
}

func (v *variable) add(state uint8) {
	if !v.set.has(state) {
		v.set.add(state)
		v.states = append(v.states, state)
	}
}

// parseVariable reads the words after "var": a name, and then states or earlier variables.
func (p *tableParser) parseVariable(l *line, words []word) error {
	if len(words) < 2 {
		return l.errorAt(len(l.code), "expected a name and its states, as in var a={0,1}")
	}
	v := variable{name: words[0].text}
	for _, w := range words[1:] {
		member, err := p.parseTerm(l, w)
		if err != nil {
			return err
		}
		for _, state := range p.variables[member].states {
			v.add(state)
		}
		p.steps += len(p.variables[member].states)
	}
	p.declared[v.name] = term(len(p.variables))
	p.variables = append(p.variables, v)
	const bytesPerVariable = 128
	p.bytes += bytesPerVariable + cap(v.states)
	return nil
}
