package solve

import (
	"math/bits"
	"slices"

	"life/engine/rule"
)

// A table's inputs are nine bits, and an arrangement is one value of them all.
const (
	inputs       = 9
	arrangements = 1 << inputs
	allInputs    = arrangements - 1
)

// An implication says that some of a cell's inputs are enough to decide its next state.
// Under Conway's rule, for example, any four live neighbours decide that it is dead.
// Each implication is one clause.
type implication struct {
	known  uint // a bit for each input that matters
	values uint // what those inputs are
	next   bool
}

func (i implication) covers(arrangement uint) bool { return arrangement&i.known == i.values }

// An encoding is the clauses that tie a cell to the square around it.
//
// Under most rules it matters only how many cells are alive in the square's top row, and
// how many in its bottom row. Those rows are then sorted, live cells first, into helper
// variables that the cells above and below share. That leaves far fewer arrangements to
// tell apart, and lets the solver learn about a count without going through each way to reach it.
type encoding struct {
	sortsRows    bool
	implications []implication
}

func encodingOf(table rule.Table) encoding {
	sortsRows := table == rule.TableOf(func(arrangement uint) bool { return table.Next(withSortedRows(arrangement)) })
	if sortsRows {
		isSorted := func(arrangement uint) bool { return arrangement == withSortedRows(arrangement) }
		return encoding{sortsRows: true, implications: implicationsOf(table, isSorted)}
	}
	all := implicationsOf(table, func(uint) bool { return true })
	return encoding{implications: withoutRedundant(all)}
}

// bytesPerCell is about what the built-in solver was measured to take for one cell's clauses.
func (e encoding) bytesPerCell() int64 {
	if e.sortsRows {
		return 10 << 10
	}
	return 20 << 10
}

// withSortedRows moves the live cells of the top and bottom rows to each row's lowest bits.
func withSortedRows(arrangement uint) uint {
	sorted := func(row uint) uint { return 1<<bits.OnesCount(row) - 1 }
	return sorted(arrangement>>6)<<6 | arrangement&0b000_111_000 | sorted(arrangement&0b111)
}

// implicationsOf returns every implication of a table from which no input can be
// dropped. It heeds only the arrangements that are possible.
func implicationsOf(table rule.Table, isPossible func(arrangement uint) bool) []implication {
	// outcomes[known][values] has the next states that those inputs leave open.
	const mayDie, mayLive = 1, 2
	outcomes := make([][arrangements]uint8, arrangements)
	for arrangement := range uint(arrangements) {
		if !isPossible(arrangement) {
			continue
		}
		outcome := uint8(mayDie)
		if table.Next(arrangement) {
			outcome = mayLive
		}
		for known := range uint(arrangements) {
			outcomes[known][arrangement&known] |= outcome
		}
	}
	needsEveryInput := func(known, values uint) bool {
		for input := uint(1); input < arrangements; input <<= 1 {
			if known&input != 0 && outcomes[known&^input][values&^input] != mayDie|mayLive {
				return false
			}
		}
		return true
	}

	var found []implication
	for known := range uint(arrangements) {
		for values := range uint(arrangements) {
			outcome := outcomes[known][values]
			isDecided := outcome == mayDie || outcome == mayLive
			if isDecided && needsEveryInput(known, values) {
				found = append(found, implication{known: known, values: values, next: outcome == mayLive})
			}
		}
	}
	return found
}

// withoutRedundant drops implications, the longest first, for as long as the rest still
// decide every arrangement.
func withoutRedundant(all []implication) []implication {
	var deciders [arrangements]int
	count := func(i implication, change int) (fewest int) {
		fewest = len(all)
		for arrangement := range uint(arrangements) {
			if i.covers(arrangement) {
				deciders[arrangement] += change
				fewest = min(fewest, deciders[arrangement])
			}
		}
		return fewest
	}
	for _, i := range all {
		count(i, +1)
	}
	slices.SortStableFunc(all, func(a, b implication) int { return bits.OnesCount(b.known) - bits.OnesCount(a.known) })
	return slices.DeleteFunc(all, func(i implication) bool {
		if count(i, -1) > 0 {
			return true
		}
		count(i, +1)
		return false
	})
}
