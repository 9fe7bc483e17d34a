package screen

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"

	"life/cli/internal/board"
	"life/engine/rule"
	"life/pipe"
	"life/pipe/library"
)

// tickItem returns an item with a box that shows whether it is on. Choosing it leaves the dialog open.
func tickItem(on bool, label string, act func() error) item {
	return item{label: either(on, "[x] ", "[ ] ") + label, act: act, staysOpen: true}
}

// openCounts offers the neighbour counts of one half of the rule.
func (s *Screen) openCounts(half board.Half) {
	if _, _, err := s.board.Counts(half); err != nil {
		s.report(err)
		return
	}
	title := either(half == board.Birth, "Born with these neighbours", "Survives with these neighbours")
	s.open(dialog{title: title, items: func() (items []item) {
		const mostListed = 1000
		counts, neighbours, _ := s.board.Counts(half) // The error was checked above.
		for count := range min(neighbours, mostListed) + 1 {
			item := tickItem(counts.Has(count), strconv.Itoa(count), func() error { return s.board.ToggleCount(half, count) })
			item.key = strconv.Itoa(count)
			items = append(items, item)
		}
		return items
	}})
}

// changeRuleOrGrid makes a change that may give the board another grid. It fits
// the view to a new grid, and says how many cells were dropped.
func (s *Screen) changeRuleOrGrid(change func() error) error {
	before := s.board.Frame()
	err := change()
	after := s.board.Frame()
	if after.Rule.Grid() != before.Rule.Grid() {
		s.view.Fit()
	}
	lost := new(big.Int).Sub(before.Cells.Population(), after.Cells.Population())
	if lost.Sign() > 0 {
		s.say(fmt.Sprintf("%s of the cells had no place and were dropped; u undoes that", lost))
	}
	return err
}

func (s *Screen) setRule(text string) error {
	return s.changeRuleOrGrid(func() error { return s.board.SetRule(text) })
}

func (s *Screen) openRules() {
	s.open(dialog{title: "Rule", prompt: "Type any rule:", submit: s.setRule, items: func() (items []item) {
		for name, notation := range rule.Names() {
			label := fmt.Sprintf("%-17s %s", name, notation)
			items = append(items, item{label: label, act: func() error { return s.setRule(name) }})
		}
		return items
	}})
}

type gridSize struct{ rows, cols int64 }

func (s *Screen) setGrid(topology rule.Topology, size gridSize) error {
	grid := rule.Grid{Topology: topology, Rows: size.rows, Cols: size.cols}
	return s.changeRuleOrGrid(func() error { return s.board.SetGrid(grid) })
}

// resizeGrid keeps dead edges dead. Any grid whose edges are joined becomes a torus.
func (s *Screen) resizeGrid(size gridSize) error {
	if s.board.Frame().Rule.Grid().Topology == rule.DeadEdges {
		return s.setGrid(rule.DeadEdges, size)
	}
	return s.setGrid(rule.Torus, size)
}

// resizeGridToText takes a size as "20 40", "20x40" or "20,40".
func (s *Screen) resizeGridToText(text string) error {
	var size gridSize
	text = strings.NewReplacer("x", " ", ",", " ").Replace(text)
	_, err := fmt.Sscan(text, &size.rows, &size.cols)
	if err != nil || size.rows < 1 || size.cols < 1 {
		return errors.New("type two numbers from 1 up, such as 20 40")
	}
	return s.resizeGrid(size)
}

func (s *Screen) openGrids() {
	// The grid's border takes a character on each side, and a cell is two characters wide.
	fillsScreen := gridSize{
		rows: int64(max(s.layout.boardRows-2, 1)),
		cols: int64(max((s.layout.cols-2)/2, 1)),
	}
	s.open(dialog{
		title:  "Grid",
		prompt: "Rows and columns:",
		submit: s.resizeGridToText,
		items:  func() []item { return s.gridItems(fillsScreen) },
	})
}

func (s *Screen) gridItems(fillsScreen gridSize) []item {
	grid := s.board.Frame().Rule.Grid()
	// The plane has no size, so it takes the screen's when it is given edges.
	size := gridSize{rows: cmp.Or(grid.Rows, fillsScreen.rows), cols: cmp.Or(grid.Cols, fillsScreen.cols)}
	hasDeadEdges := !grid.IsPlane() && grid.Topology == rule.DeadEdges
	items := []item{
		tickItem(grid.IsPlane(), "plane", func() error { return s.setGrid(rule.DeadEdges, gridSize{}) }),
		tickItem(hasDeadEdges, "dead edges", func() error { return s.setGrid(rule.DeadEdges, size) }),
		tickItem(grid.Topology == rule.Torus, "torus", func() error { return s.setGrid(rule.Torus, size) }),
	}
	for _, offered := range []gridSize{fillsScreen, {10, 10}, {16, 16}, {32, 32}, {64, 64}, {128, 128}} {
		isCurrent := grid.Rows == offered.rows && grid.Cols == offered.cols
		label := fmt.Sprintf("%d rows, %d columns", offered.rows, offered.cols)
		items = append(items, tickItem(isCurrent, label, func() error { return s.resizeGrid(offered) }))
	}
	return items
}

func (s *Screen) setCycles(text string) error {
	cycles, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if err != nil || cycles < 1 {
		return errors.New("type a whole number from 1 up")
	}
	s.board.Cycles = cycles
	return nil
}

func (s *Screen) openCycles() {
	s.open(dialog{title: "Cycles that Start runs", prompt: "Type a number:", submit: s.setCycles, items: func() (items []item) {
		for _, cycles := range []string{"1", "5", "10", "20", "50", "100", "1000"} {
			items = append(items, item{label: cycles, act: func() error { return s.setCycles(cycles) }})
		}
		return items
	}})
}

func (s *Screen) openPatterns() {
	loadSoup := func() error {
		s.view.Fit()
		return s.board.Soup(pipe.DefaultSide, uint64(rand.Uint32()))
	}
	load := func(pattern library.Pattern) error {
		s.view.Fit()
		return s.board.Load(pattern.Frame())
	}
	s.open(dialog{title: "Pattern", items: func() []item {
		return append([]item{{label: "random soup", act: loadSoup}}, patternItems(load)...)
	}})
}

// openHelp lists the controls. They can be chosen, so it is also the menu of a cramped screen.
func (s *Screen) openHelp() {
	s.open(dialog{title: "Keys", items: func() (items []item) {
		for _, control := range s.controls() {
			if control.place == unlisted || control.key == "?" {
				continue
			}
			item := keyedItem(control.key, "", control.act)
			item.label = fmt.Sprintf("%-5s %-9s %s", control.key, control.label, control.about)
			items = append(items, item)
		}
		return items
	}})
}
