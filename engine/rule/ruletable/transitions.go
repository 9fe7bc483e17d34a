package ruletable

import (
	"slices"
	"strings"
)

// A symmetry is some equal turns of a ring of neighbours, perhaps with their mirror images.
type symmetry struct {
	name    string
	turns   int
	mirrors bool
}

type neighbourhood struct {
	name       string
	places     []int // in the order of a transition: the centre, then a ring
	symmetries []symmetry
}

var (
	none    = symmetry{"none", 1, false}
	permute = symmetry{"permute", 1, false}
)

var neighbourhoods = [...]neighbourhood{
	{"Moore", []int{centre, north, ne, east, se, south, sw, west, nw}, []symmetry{
		none, {"rotate4", 4, false}, {"rotate8", 8, false}, {"reflect_horizontal", 1, true},
		{"rotate4reflect", 4, true}, {"rotate8reflect", 8, true}, permute,
	}},
	{"vonNeumann", []int{centre, north, east, south, west}, []symmetry{
		none, {"rotate4", 4, false}, {"reflect_horizontal", 1, true}, {"rotate4reflect", 4, true}, permute,
	}},
	{"hexagonal", []int{centre, north, east, se, south, west, nw}, []symmetry{
		none, {"rotate2", 2, false}, {"rotate3", 3, false}, {"rotate6", 6, false}, {"rotate6reflect", 6, true}, permute,
	}},
	{"oneDimensional", []int{centre, west, east}, []symmetry{none, {"reflect", 2, false}, permute}},
}

var tableSettings = []string{"n_states", "neighborhood", "symmetries"}

type variable struct {
	name   string
	states []uint8 // as they were listed
	set    uint32
}

// A tableParser reads the variables and transitions of a @TABLE section.
type tableParser struct {
	*compiler
	ring      []int
	symmetry  symmetry
	variables map[string]*variable
}

func (t *Table) parseTransitions(s *section, mostBytes int) (Diagram, error) {
	lines, values, rest, err := s.settings(tableSettings...)
	if err != nil {
		return Diagram{}, err
	}
	states, err := lines[0].numberIn(values[0], "a number of states", 2, maxStates)
	if err != nil {
		return Diagram{}, err
	}
	n, err := choose(lines[1], values[1], "a neighborhood", neighbourhoods[:], func(n neighbourhood) string { return n.name })
	if err != nil {
		return Diagram{}, err
	}
	symmetry, err := choose(lines[2], values[2], "symmetries of "+n.name, n.symmetries, func(s symmetry) string { return s.name })
	if err != nil {
		return Diagram{}, err
	}
	t.hexagonal = n.name == "hexagonal"
	p := tableParser{newCompiler(states, n.places, symmetry == permute, mostBytes), n.places[1:], symmetry, map[string]*variable{}}
	var words []word
	for _, l := range rest {
		words = l.words(words)
		switch setting := settingIn(words, tableSettings); {
		case setting >= 0 && len(words) == 2 && strings.EqualFold(words[1].text, values[setting].text):
		case setting >= 0:
			err = l.errorAt(words[0].at, "%s was given on line %d, and holds for the whole table", tableSettings[setting], lines[setting].number)
		case len(words) > 0 && strings.EqualFold(words[0].text, "var"):
			err = p.declare(l, words[1:])
		default:
			err = p.transition(l, words)
		}
		if err == nil && p.spent() {
			err = l.errorOf(p.excess())
		}
		if err != nil {
			return Diagram{}, err
		}
	}
	d, err := p.compile()
	if err != nil {
		return Diagram{}, s.head.errorOf(err)
	}
	return d, nil
}

func choose[T any](l line, w word, what string, options []T, nameOf func(T) string) (chosen T, err error) {
	var names []string
	for _, option := range options {
		if strings.EqualFold(w.text, nameOf(option)) {
			return option, nil
		}
		names = append(names, nameOf(option))
	}
	return chosen, l.errorAt(w.at, "expected %s (%s), not %.30q", what, strings.Join(names, ", "), w.text)
}

// term reads a variable, or else a state.
func (p *tableParser) term(l line, w word) (*variable, int, error) {
	if v := p.variables[w.text]; v != nil {
		return v, 0, nil
	}
	if strings.Trim(w.text, "0123456789") != "" {
		return nil, 0, l.errorAt(w.at, "%.30q is no state, and no variable that is declared above", w.text)
	}
	state, err := l.numberIn(w, "a state", 0, p.states-1)
	return nil, state, err
}

func (p *tableParser) declare(l line, words []word) error {
	if len(words) < 2 {
		return l.errorAt(len(l.code), "expected a name and its states, as in var a={0,1}")
	}
	declared := &variable{name: words[0].text}
	var set stateSet
	for _, w := range words[1:] {
		v, state, err := p.term(l, w)
		if err != nil {
			return err
		}
		states := []uint8{uint8(state)}
		if v != nil {
			states = v.states
		}
		for _, state := range states {
			before := set
			set.add(int(state))
			if set != before {
				declared.states = append(declared.states, state)
			}
		}
		p.steps += len(states)
	}
	declared.set = p.set(set)
	p.variables[declared.name] = declared
	p.bytes += 128 + cap(declared.states)
	return nil
}

func (p *tableParser) transition(l line, words []word) error {
	length := len(p.ring) + 2
	if len(words) == 1 && p.states <= 10 && strings.Trim(words[0].text, "0123456789") == "" { // a digit for each state
		digits := words[0]
		words = words[:0]
		for i := range min(len(digits.text), 100) {
			words = append(words, word{digits.text[i : i+1], digits.at + i})
		}
	}
	if brace := strings.IndexByte(l.code, '{'); brace >= 0 {
		return l.errorAt(brace, "a set of states needs a name: declare it above, as in var a={0,1}")
	}
	if len(words) != length {
		at := len(l.code)
		if len(words) > length {
			at = words[length].at
		}
		return l.errorAt(at, "a transition has %d entries (the cell, %d neighbours and the result), not %d", length, len(p.ring), len(words))
	}
	var (
		room      [10]*variable
		variables = room[:length]
		sets      [10]uint32
		bound     []*variable // those that appear twice, and so stand for one state
	)
	for i, w := range words {
		v, state, err := p.term(l, w)
		if err != nil {
			return err
		}
		sets[i] = uint32(state)
		if v == nil {
			continue
		}
		repeated := slices.Contains(variables, v)
		if i == length-1 && !repeated && len(v.states) > 1 {
			return l.errorAt(w.at, "the result %.30q must also be among the inputs, to have one value", w.text)
		}
		if repeated && !slices.Contains(bound, v) {
			bound = append(bound, v)
		}
		variables[i], sets[i] = v, v.set
	}
	// Where two choices match, the first wins. In Golly the last name varies slowest.
	slices.SortFunc(bound, func(a, b *variable) int { return strings.Compare(b.name, a.name) })
	p.bind(bound, variables, sets[:length])
	return nil
}

// bind adds a transition for each choice of states for the bound variables.
func (p *tableParser) bind(bound, variables []*variable, sets []uint32) {
	if len(bound) == 0 {
		p.addImages(sets)
		return
	}
	for _, state := range bound[0].states {
		for i, v := range variables {
			if v == bound[0] {
				sets[i] = uint32(state)
			}
		}
		if !p.spent() {
			p.bind(bound[1:], variables, sets)
		}
	}
}

// addImages adds a transition in each of the orientations of the table's symmetry.
func (p *tableParser) addImages(sets []uint32) {
	n, result := len(p.ring), uint8(sets[len(sets)-1])
	for turn := 0; turn < n; turn += n / p.symmetry.turns {
		square, mirrored := [9]uint32{centre: sets[0]}, [9]uint32{centre: sets[0]}
		for i, set := range sets[1 : 1+n] {
			square[p.ring[(turn+i)%n]], mirrored[p.ring[(turn+n-i)%n]] = set, set
		}
		p.add(&square, result)
		if p.symmetry.mirrors {
			p.add(&mirrored, result)
		}
	}
}
