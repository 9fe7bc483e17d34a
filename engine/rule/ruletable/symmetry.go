package ruletable

import "slices"

// Keeps reports whether the table has a symmetry. The symmetry moves each place i of the 3×3
// square, counted in reading order, to the place to[i]. A negative to[i] moves it out of the
// square. The table has the symmetry if that move never changes a cell's next state.
//
// If the table is too large to find that out, Keeps goes by the symmetries that its file declares.
func (t *Table) Keeps(to [9]int) bool {
	if known, ok := t.symmetries.Load(to); ok {
		return known.(bool)
	}
	kept := t.declares(to)
	if !kept && t.diagram.fallback == nil {
		kept = t.diagram.keeps(to)
	}
	t.symmetries.Store(to, kept)
	return kept
}

// declares reports whether a move of the places is one of the symmetries that the file names.
func (t *Table) declares(to [9]int) bool {
	ring := t.neighbourhood.ring
	orientation := make([]int, len(ring))
	for i, place := range ring {
		orientation[i] = slices.Index(ring, to[place])
	}
	if to[centre] != centre || slices.Contains(orientation, -1) {
		return false
	}
	if t.declared == permute {
		return true
	}
	return slices.ContainsFunc(t.declared.orientations(len(ring)), func(declared []int) bool {
		return slices.Equal(declared, orientation)
	})
}

// keeps makes each question ask about the moved place, puts the questions back in their
// usual order, and compares the result with d.
func (d *Diagram) keeps(to [9]int) bool {
	b := d.builder()
	if b.spent() {
		return false
	}
	var matters [9]bool
	for _, place := range b.places {
		matters[place] = b.dependsOn(place)
	}
	for level, place := range b.places {
		if !matters[place] {
			continue
		}
		moved := to[place]
		if moved < 0 || moved >= len(matters) || !matters[moved] {
			return false
		}
		b.places[level] = moved
	}
	b.reorder(questions(d.Corners))
	return !b.spent() && slices.Equal(b.diagram().Nodes, d.Nodes)
}

// builder returns a builder that holds d's nodes.
func (d *Diagram) builder() *builder {
	b := newBuilder(d.states, questions(d.Corners), maxBytes)
	b.addGraph(0, len(d.Nodes)/d.states, func(level int, node uint32, state int) uint32 {
		child := d.Nodes[int(node)*d.states+state]
		if level == len(b.places)-1 {
			return child
		}
		return child / uint32(d.states) // The builder wants nodes numbered in turn, and not by their offsets.
	})
	return b
}
