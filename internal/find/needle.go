// Package find finds the occurrences of one pattern, the needle, in another.
//
// The needle is tried in each of its forms, which are its phases in each orientation.
// The places at which a form occurs are themselves a set of cells: one cell for the
// top-left corner of each occurrence. That set is a tree, which is made from the frame's
// tree one distinct square at a time. So it can be counted, or used to replace every
// occurrence, however many there are.
package find

import (
	"context"
	"errors"
	"sync"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/background"
	"life/internal/forms"
)

// A Query says what to look for.
type Query struct {
	// Pattern is the needle. It runs under the rule of the frame that is searched, not its own.
	Pattern analysis.Pattern
	// Replacement lies in the needle's coordinates. Only [Matches.Replaced] uses it.
	Replacement cells.Set

	Fixed bool // Only the orientation and phase given count.
	Loose bool // Other cells may touch an occurrence.
}

// Check returns the faults that do not depend on the rule.
func (q Query) Check() error {
	if q.Pattern.Cells.Empty() {
		return errors.New("the needle is empty")
	}
	if err := forms.CheckSize("the needle", q.Pattern.Cells); err != nil {
		return err
	}
	if err := forms.CheckSize("the replacement", q.Replacement); err != nil {
		return err
	}
	if !q.Replacement.Bounds().In(q.Pattern.Cells.Bounds().Grow(forms.MaxSide)) {
		return errors.New("the replacement is past the limit of 2^30 cells from the needle")
	}
	return nil
}

// A Needle is a query made ready for one rule. Several goroutines may use it at once.
type Needle struct {
	forms   []form
	byShape map[string]int // the index of each form, by [forms.Shape]
	loose   bool
	// odd, if set, stands in for this needle in frames of odd generations. Where the
	// background alternates, the same cells are another object there.
	odd *Needle

	// LacksPhases is set if any phase would do, but the needle was not seen to repeat.
	// Only the phase given is then looked for.
	LacksPhases bool
}

// A form is one phase of the needle in one orientation.
type form struct {
	cells cells.Set // with the top-left corner at (0, 0)
	// These two are made when they are first needed.
	patches     func() []patch
	replacement func() cells.Set
}

// Under makes the query ready for frames of the given rule and grid.
func (q Query) Under(ctx context.Context, r rule.Rule, options engine.Options) (*Needle, error) {
	if err := q.Check(); err != nil {
		return nil, err
	}
	if err := forms.CheckStates("the needle", q.Pattern.Cells, r); err != nil {
		return nil, err
	}
	if err := forms.CheckStates("the replacement", q.Replacement, r); err != nil {
		return nil, err
	}
	phases, repeats, err := q.phases(ctx, r, options)
	if err != nil {
		return nil, err
	}
	if !repeats || !r.Alternates() {
		n := q.needleOf(phases, r)
		n.LacksPhases = !q.Fixed && !repeats
		return n, nil
	}
	var byParity [2][]phase
	for age, p := range phases {
		parity := (q.Pattern.Generation + int64(age)) & 1
		byParity[parity] = append(byParity[parity], p)
	}
	n := q.needleOf(byParity[0], r)
	n.odd = q.needleOf(byParity[1], r)
	return n, nil
}

// needleOf returns the needle that has some phases, in each orientation that is wanted.
func (q Query) needleOf(phases []phase, r rule.Rule) *Needle {
	turns := forms.Turns(r)
	touching := forms.Touching(r, turns)
	if q.Fixed {
		turns = turns[:1]
	}
	n := &Needle{byShape: map[string]int{}, loose: q.Loose}
	for _, turn := range turns {
		for _, p := range phases {
			n.add(p, turn, touching)
		}
	}
	return n
}

// A phase is the needle and its replacement, after the same number of generations.
type phase struct{ needle, replacement cells.Set }

// phases returns the needle as it was given and, if it is periodic, the rest of its period.
func (q Query) phases(ctx context.Context, r rule.Rule, options engine.Options) (phases []phase, repeats bool, err error) {
	toOrigin := cells.Point{}.Sub(q.Pattern.Cells.Bounds().Min)
	phases = []phase{{q.Pattern.Cells.Translate(toOrigin), q.Replacement.Translate(toOrigin)}}
	if q.Fixed || background.FillsGrid(r) {
		return phases, false, nil
	}

	needle := analysis.Pattern{Cells: phases[0].needle, Rule: r.WithGrid(rule.Grid{}), Generation: q.Pattern.Generation}
	cycle, err := forms.CycleOf(ctx, "the needle", needle, options)
	if err != nil {
		return nil, false, err
	}
	replacement := needle
	replacement.Cells = phases[0].replacement
	for later, err := range forms.Generations(ctx, replacement, cycle.Period(), options.ForParts()) {
		if err != nil {
			return nil, false, err
		}
		if err := forms.CheckSize("a later generation of the replacement", later.Cells); err != nil {
			return nil, false, err
		}
		if age := later.Generation - replacement.Generation; age > 0 {
			phases = append(phases, phase{cycle.Phases[age], later.Cells})
		}
	}
	return phases, cycle.Period() > 0, nil
}

// add adds a form, unless an earlier one has the same cells. The order of the forms thus
// decides how a symmetric needle is replaced. A glider is its own mirror image after two
// steps, and stepping comes first, so all the gliders of a stream are replaced alike.
func (n *Needle) add(p phase, turn forms.Turn, touching []cells.Point) {
	turned := turn.Set(p.needle)
	shape := forms.Shape(turned)
	if _, known := n.byShape[shape]; known {
		return
	}
	toOrigin := cells.Point{}.Sub(turned.Bounds().Min)
	placed := turned.Translate(toOrigin)
	patches := func() []patch {
		if n.loose {
			return patchesOf(placed, cells.Set{})
		}
		return patchesOf(placed, forms.Border(placed, touching))
	}
	n.byShape[shape] = len(n.forms)
	n.forms = append(n.forms, form{
		cells:       placed,
		patches:     sync.OnceValue(patches),
		replacement: sync.OnceValue(func() cells.Set { return turn.Set(p.replacement).Translate(toOrigin) }),
	})
}
