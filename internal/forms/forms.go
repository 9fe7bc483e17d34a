// Package forms lists the forms that a small pattern takes under a rule: its
// orientations and, if it is periodic, its phases.
package forms

import (
	"encoding/binary"
	"fmt"

	"life/engine/cells"
	"life/engine/rule"
	"life/internal/rulenames"
)

// Limits on a pattern whose forms are listed. They exist because each form is made
// and compared one cell at a time.
const (
	MaxCells = 1 << 16
	MaxSide  = 1 << 30
)

// CheckSize returns an error if a set is past the limits. The error calls it by the
// given name, such as "the needle".
func CheckSize(name string, set cells.Set) error {
	box := set.Bounds()
	switch {
	case set.Count() > MaxCells:
		return fmt.Errorf("%s has %d cells, which is past the limit of %d", name, set.Population(), MaxCells)
	case max(box.Cols(), box.Rows()) > MaxSide:
		return fmt.Errorf("%s is past the limit of 2^30 cells across", name)
	}
	return nil
}

// CheckStates returns an error if a set has a state that a rule lacks. The error calls it by the given name.
func CheckStates(name string, set cells.Set, r rule.Rule) error {
	if highest := int(set.HighestState()); highest >= r.States() {
		return fmt.Errorf("%s has cells in state %d, but rule %s has only %d states", name, highest, rulenames.Short(r), r.States())
	}
	return nil
}

// Key returns a text that is equal exactly for sets with the same cells in the same place.
func Key(set cells.Set) string {
	var key []byte
	for p, state := range set.All() {
		key = binary.AppendVarint(key, p.X)
		key = binary.AppendVarint(key, p.Y)
		key = append(key, byte(state))
	}
	return string(key)
}

// Shape is like [Key], but is the same wherever the set lies.
func Shape(set cells.Set) string { return Key(set.PlacedAt(cells.Point{})) }
