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
	for _, pattern := range library.All() {
		label := fmt.Sprintf("%-23s %s", pattern.Name, pattern.About)
		items = append(items, item{label: label, act: func() error { return use(pattern) }})
	}
	return items
}

func (s *Screen) openStamps() {
	s.open(dialog{title: "Stamp", items: func() []item {
		return patternItems(func(pattern library.Pattern) error {
			s.holdStamp(pattern.Name, pattern.Frame().Cells)
			return nil
		})
	}})
}

func (s *Screen) holdStamp(name string, set cells.Set) {
	s.stamp = &stamp{name: name, cells: set}
	s.showCursor()
}

func (s *Screen) putStamp() { s.report(s.board.Stamp(s.stamp.at(s.cursor))) }

// stampControls take the place of the others while a stamp is held.
func (s *Screen) stampControls() []control {
	turn := func() { s.stamp.cells = s.stamp.cells.Orient(transform.Quarter) }
	mirror := func() { s.stamp.cells = s.stamp.cells.Orient(cells.FlipX) }
	return []control{
		{"d", "Put", "", always, s.putStamp},
		{"r", "Turn", "", always, turn},
		{"m", "Mirror", "", always, mirror},
		{"Esc", "Done", "", always, func() { s.stamp = nil }},
		{"Enter", "", "", unlisted, s.putStamp},
	}
}
