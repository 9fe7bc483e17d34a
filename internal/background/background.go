// Package background deals with the empty space around a pattern, under a rule with
// birth on 0 neighbours.
//
// On an unbounded grid that space comes alive, either for good or in every odd
// generation. A frame then holds the cells that differ from the background.
package background

import "life/engine/rule"

// FillsGrid reports whether a rule brings the empty part of its finite grid to life.
// No part of a pattern then runs by itself.
func FillsGrid(r rule.Rule) bool { return r.BirthOnZero() && r.Grid().Finite() }

// IsAlive reports whether the background is alive in a generation, which may be negative.
func IsAlive(r rule.Rule, generation int64) bool {
	if r.Alternates() {
		return generation%2 != 0
	}
	return r.BirthOnZero() && !r.Grid().Finite()
}

// Table returns the table that takes the cells of a frame from a generation to the next.
// Where the background is always dead, that is the rule's own table.
func Table(r rule.Rule, generation int64) rule.Table {
	const allAlive = 1<<9 - 1
	table := r.Table()
	isAliveNow := IsAlive(r, generation)
	isAliveNext := IsAlive(r, generation+1)
	if !isAliveNow && !isAliveNext {
		return table
	}
	return rule.TableOf(func(arrangement uint) bool {
		if isAliveNow {
			arrangement ^= allAlive
		}
		return table.Next(arrangement) != isAliveNext
	})
}
