package collide

import (
	"cmp"
	"context"

	"life/engine/cells"
	"life/engine/rule"
)

// An outlook is what each cell on or beside a pattern sees of that pattern. The cells
// are grouped by their view, so that two views are compared once for all who have them.
type outlook []view

// A view is an arrangement of a 3×3 square, as in a [rule.Table].
type view struct {
	arrangement uint
	from        []cells.Point // the cells in the middle of such a square
}

const fullSquare = 1<<9 - 1

func outlookOf(set cells.Set) outlook {
	seen := map[cells.Point]uint{}
	for p := range set.All() {
		// Bit 0 is the south-east of a square, so p has that bit for the cell to its north-west.
		for bit := range int64(9) {
			seen[p.Add(cells.Point{X: bit%3 - 1, Y: bit/3 - 1})] |= 1 << bit
		}
	}
	var byArrangement [fullSquare + 1][]cells.Point
	for p, arrangement := range seen {
		byArrangement[arrangement] = append(byArrangement[arrangement], p)
	}
	var f outlook
	for arrangement, from := range byArrangement {
		if from != nil {
			f = append(f, view{uint(arrangement), from})
		}
	}
	return f
}

// affects reports whether a cell that sees a of one pattern and b of another does
// anything but what it would for each alone. Two patterns that share a cell, now or in
// the next generation, affect each other too.
func affects(table rule.Table, a, b uint) bool {
	fromA := table.Next(a)
	fromB := table.Next(b)
	shareCell := a&b != 0 || (fromA && fromB)
	return shareCell || table.Next(a|b) != (fromA || fromB)
}

// contacts returns each offset by which B can be moved from its track so that, in a
// generation in which A has the given outlook, the two affect each other.
func (e *Encounter) contacts(ctx context.Context, t track, generation int64, a outlook, table rule.Table) (map[cells.Point]struct{}, error) {
	phase, moved := t.Locate(t.start + generation)
	offsets := map[cells.Point]struct{}{}
	const offsetsPerCheck = 1 << 12
	nextCheck := 0
	for _, ofB := range t.outlooks[phase] {
		for _, ofA := range a {
			if !affects(table, ofA.arrangement, ofB.arrangement) {
				continue
			}
			for _, q := range ofB.from {
				for _, p := range ofA.from {
					offsets[p.Sub(q).Sub(moved)] = struct{}{}
				}
				if len(offsets) < nextCheck {
					continue
				}
				if err := cmp.Or(ctx.Err(), e.checkRoom(len(offsets))); err != nil {
					return nil, err
				}
				nextCheck = len(offsets) + offsetsPerCheck
			}
		}
	}
	return offsets, nil
}
