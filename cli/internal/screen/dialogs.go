package screen

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"unicode/utf8"

	"life/cli/internal/board"
	"life/cli/internal/terminal"
	"life/engine/rule"
	"life/pipe"
	"life/pipe/library"
)

// A dialog is a list to choose from, with a line to type in if it takes text.
type dialog struct {
	title    string
	items    func() []item // made anew for each drawing, so that ticks stay true
	selected int           // -1 for the line of text

	prompt string
	text   string
	submit func(text string) error // nil if it takes no text
	caret  int                     // 1 + the offset of a fault in text
}

// An item that stays leaves its dialog open.
type item struct {
	label string
	act   func() error
	stays bool
	key   string // that chooses it, if any
}

// keyed returns an item that its key chooses too.
func keyed(key, label string, act func()) item {
	return item{key: key, label: key + "  " + label, act: func() error {
		act()
		return nil
	}}
}

func (d *dialog) move(by int) {
	first := 0
	if d.submit != nil {
		first = -1
	}
	d.selected = min(max(d.selected+by, first), len(d.items())-1)
}

func (s *Screen) open(d dialog) {
	s.dialog = &d
	if d.submit != nil {
		d.selected = -1
	}
}

// choose acts on an item or on the text, and closes the dialog if that went well.
func (s *Screen) choose(selected int) {
	d := s.dialog
	chosen := item{act: func() error { return d.submit(d.text) }}
	d.selected = selected
	if selected >= 0 {
		chosen = d.items()[selected]
	}
	err := chosen.act()
	if fault, ok := errors.AsType[*rule.Error](err); ok && selected < 0 {
		d.caret = fault.Offset + 1
	}
	s.report(err)
	if err == nil && !chosen.stays && s.dialog == d { // it may have opened another
		s.dialog = nil
	}
}

func (s *Screen) dialogKey(key terminal.Key) {
	d, name := s.dialog, keyName(key)
	d.caret = 0
	switch {
	case key == terminal.Escape, name == "q" && d.submit == nil:
		s.dialog = nil
	case key == terminal.Up, key == terminal.BackTab:
		d.move(-1)
	case key == terminal.Down, key == terminal.Tab:
		d.move(1)
	case name == "Enter", name == "Space" && d.selected >= 0:
		s.choose(d.selected)
	case d.submit == nil && name != "":
		s.chooseByInitial(name)
	case d.submit == nil:
	case key == terminal.Backspace:
		_, size := utf8.DecodeLastRuneInString(d.text)
		d.text, d.selected = d.text[:len(d.text)-size], -1
	case key == terminal.CtrlU:
		d.text, d.selected = "", -1
	case key.IsText():
		d.text, d.selected = d.text+string(key), -1
	}
}

// chooseByInitial chooses an item by its key, or goes to the next item that starts with a letter.
func (s *Screen) chooseByInitial(key string) {
	d, items := s.dialog, s.dialog.items()
	for i := range items {
		next := (d.selected + 1 + i) % len(items)
		if items[next].key == key {
			s.choose(next)
			return
		} else if items[next].key == "" && strings.HasPrefix(items[next].label, key) {
			d.selected = next
			return
		}
	}
}

func ticked(on bool, label string) string {
	if on {
		return "[x] " + label
	}
	return "[ ] " + label
}

func (s *Screen) openCounts(half board.Half) {
	if _, _, err := s.board.Counts(half); err != nil {
		s.report(err)
		return
	}
	title := [...]string{board.Birth: "Born with these neighbours", board.Survival: "Survives with these neighbours"}[half]
	s.open(dialog{title: title, items: func() (items []item) {
		const mostListed = 1000
		counts, neighbours, _ := s.board.Counts(half)
		for n := range min(neighbours, mostListed) + 1 {
			items = append(items, item{ticked(counts.Has(n), strconv.Itoa(n)), func() error { return s.board.ToggleCount(half, n) }, true, strconv.Itoa(n)})
		}
		return items
	}})
}

// refitting shows the whole board after a change that may have replaced it.
func (s *Screen) refitting(change func() error) error {
	before := s.board.Frame()
	err := change()
	after := s.board.Frame()
	if after.Rule.Grid() != before.Rule.Grid() {
		s.view.Fit()
	}
	if lost := new(big.Int).Sub(before.Cells.Population(), after.Cells.Population()); lost.Sign() > 0 {
		s.say(fmt.Sprintf("%s of the cells had no place and were dropped; u undoes that", lost))
	}
	return err
}

func (s *Screen) openRules() {
	set := func(text string) error { return s.refitting(func() error { return s.board.SetRule(text) }) }
	s.open(dialog{title: "Rule", prompt: "Type any rule:", submit: set, items: func() (items []item) {
		for name, notation := range rule.Names() {
			items = append(items, item{label: fmt.Sprintf("%-17s %s", name, notation), act: func() error { return set(name) }})
		}
		return items
	}})
}

func (s *Screen) openGrids() {
	current := func() rule.Grid { return s.board.Frame().Rule.Grid() }
	set := func(topology rule.Topology, rows, cols int64) error {
		return s.refitting(func() error { return s.board.SetGrid(rule.Grid{Topology: topology, Rows: rows, Cols: cols}) })
	}
	resize := func(rows, cols int64) error { return set(min(current().Topology, rule.Torus), rows, cols) }
	screenRows, screenCols := int64(max(s.rows-2, 1)), int64(max(s.cols-2, 2)/2)
	s.open(dialog{title: "Grid", prompt: "Rows and columns:",
		submit: func(text string) error {
			var rows, cols int64
			if _, err := fmt.Sscan(strings.NewReplacer("x", " ", ",", " ").Replace(text), &rows, &cols); err != nil || min(rows, cols) < 1 {
				return errors.New("type two numbers from 1 up, such as 20 40")
			}
			return resize(rows, cols)
		},
		items: func() []item {
			g := current()
			rows, cols := cmp.Or(g.Rows, screenRows), cmp.Or(g.Cols, screenCols)
			items := []item{
				{ticked(g.IsPlane(), "plane"), func() error { return set(rule.DeadEdges, 0, 0) }, true, ""},
				{ticked(!g.IsPlane() && g.Topology == rule.DeadEdges, "dead edges"), func() error { return set(rule.DeadEdges, rows, cols) }, true, ""},
				{ticked(g.Topology == rule.Torus, "torus"), func() error { return set(rule.Torus, rows, cols) }, true, ""},
			}
			for _, size := range [][2]int64{{screenRows, screenCols}, {10, 10}, {16, 16}, {32, 32}, {64, 64}, {128, 128}} {
				label := ticked(g.Rows == size[0] && g.Cols == size[1], fmt.Sprintf("%d rows, %d columns", size[0], size[1]))
				items = append(items, item{label, func() error { return resize(size[0], size[1]) }, true, ""})
			}
			return items
		},
	})
}

func (s *Screen) openCycles() {
	set := func(text string) error {
		n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
		if err != nil || n < 1 {
			return errors.New("type a whole number from 1 up")
		}
		s.board.Cycles = n
		return nil
	}
	s.open(dialog{title: "Cycles that Start runs", prompt: "Type a number:", submit: set, items: func() (items []item) {
		for _, n := range []string{"1", "5", "10", "20", "50", "100", "1000"} {
			items = append(items, item{label: n, act: func() error { return set(n) }})
		}
		return items
	}})
}

func (s *Screen) openPatterns() {
	s.open(dialog{title: "Pattern", items: func() []item {
		soup := item{label: "random soup", act: func() error {
			defer s.view.Fit()
			return s.board.Soup(pipe.DefaultSide, uint64(rand.Uint32()))
		}}
		return append([]item{soup}, patternItems(func(p library.Pattern) error {
			defer s.view.Fit()
			return s.board.Load(p.Frame())
		})...)
	}})
}

// openHelp lists the controls, so it is also the menu of a cramped screen.
func (s *Screen) openHelp() {
	s.open(dialog{title: "Keys", items: func() (items []item) {
		for _, c := range s.controls() {
			if c.shown != unlisted && c.key != "?" {
				it := keyed(c.key, "", c.act)
				it.label = fmt.Sprintf("%-5s %-9s %s", c.key, c.label, c.about)
				items = append(items, it)
			}
		}
		return items
	}})
}
