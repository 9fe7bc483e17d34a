package screen

import (
	"fmt"

	"life/engine/cells"
	"life/pipe/library"
	"life/pipe/transform"
)

// A stamp is a pattern that follows the pointer, to be put on the board.
type stamp struct {
	name  string
	cells cells.Set
}

// at returns the stamp's cells with their middle on p.
func (st *stamp) at(p cells.Point) cells.Set {
	box := st.cells.Bounds()
	return st.cells.PlacedAt(p.Sub(cells.Point{X: box.Cols() / 2, Y: box.Rows() / 2}))
}

// patternItems lists the built-in patterns.
func patternItems(use func(library.Pattern) error) (items []item) {
	for _, p := range library.All() {
		items = append(items, item{label: fmt.Sprintf("%-15s %s", p.Name, p.About), act: func() error { return use(p) }})
	}
	return items
}

func (s *Screen) openStamps() {
	s.open(dialog{title: "Stamp", items: func() []item {
		return patternItems(func(p library.Pattern) error {
			s.stamp = &stamp{p.Name, p.Frame().Cells}
			s.moveCursor(cells.Point{})
			return nil
		})
	}})
}

func (s *Screen) putStamp() { s.report(s.board.Stamp(s.stamp.at(s.cursor))) }

// stampControls take the place of the others while a stamp is held.
func (s *Screen) stampControls() []control {
	turn := func(o cells.Orientation) func() { return func() { s.stamp.cells = s.stamp.cells.Orient(o) } }
	return []control{
		{"d", "Put", "", always, s.putStamp},
		{"r", "Turn", "", always, turn(transform.Quarter)},
		{"m", "Mirror", "", always, turn(cells.FlipX)},
		{"Esc", "Done", "", always, func() { s.stamp = nil }},
		{"Enter", "", "", unlisted, s.putStamp},
	}
}
