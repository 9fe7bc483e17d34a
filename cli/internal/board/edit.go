package board

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/format"
	"life/pipe"
	"life/pipe/transform"
)

// edit makes f the board, if it can run.
func (b *Board) edit(f pipe.Frame) error {
	if err := cmp.Or(f.Rule.Runnable(), f.Check()); err != nil {
		return err
	}
	b.moments.Push(b.edited(f.Frame))
	b.jumped()
	return nil
}

// Draw sets the cells along a line. A line that continues a stroke is undone
// together with it.
func (b *Board) Draw(from, to cells.Point, state cells.State, continues bool) error {
	f := b.Frame()
	var drawn cells.Builder
	line := to.Sub(from)
	steps := max(line.X, -line.X, line.Y, -line.Y, 1)
	for i := range steps + 1 {
		if p := from.Add(cells.Point{X: line.X * i / steps, Y: line.Y * i / steps}); p.In(engine.Area(f.Rule.Grid())) {
			drawn.Add(p, cmp.Or(state, cells.Alive))
		}
	}
	if state == cells.Dead {
		return b.paint(f.Cells.Minus(drawn.Set()), continues)
	}
	return b.paint(f.Cells.Union(drawn.Set()), continues)
}

// Stamp adds cells, which must lie on the grid or wrap round it.
func (b *Board) Stamp(set cells.Set) error {
	f, err := new(transform.Editor).Fit(b.Frame().Frame, set)
	if err != nil {
		return err
	}
	return b.paint(b.Frame().Cells.Union(f.Cells), false)
}

// paint replaces the cells, as an edit of its own unless it continues the last.
func (b *Board) paint(set cells.Set, continues bool) error {
	f := b.Frame()
	if f.Cells.Equal(set) {
		return nil
	}
	f.Cells, f.RNG = set, nil
	if continues && !b.moments.Now().Stepped && b.moments.Len() > 1 {
		b.moments.Replace(b.edited(f.Frame))
		b.jumped()
		return nil
	}
	return b.edit(f)
}

// Clear kills every cell, and stops at generation 0.
func (b *Board) Clear() error { return b.Load(pipe.Frame{}) }

// Load replaces the cells by a pattern, centred on the board's grid and under its rule.
func (b *Board) Load(pattern pipe.Frame) error {
	pattern.Format, b.left = b.origin.Format, 0
	f, err := pipe.Setup{Rule: new(b.rule()), RuleGrid: true, Center: !b.rule().Grid().IsPlane()}.Apply(pattern)
	if err != nil {
		return err
	}
	return b.edit(f)
}

// Soup fills the grid at random, or on the plane a square of the given side.
func (b *Board) Soup(side int64, seed uint64) error {
	grid := b.rule().Grid()
	return b.Load(pipe.Soup(cmp.Or(grid.Cols, side), cmp.Or(grid.Rows, side), 0.5, seed))
}

// SetRule reads a rule, which keeps the board's grid unless it names another.
func (b *Board) SetRule(text string) error {
	// The board's own table may have come in a stream, so it is not looked for.
	own := b.rule().RuleTable()
	name, _, _ := strings.Cut(text, ":")
	keeps := own != nil && strings.TrimSpace(name) == own.Name()
	if keeps {
		text = "life" + text[len(name):]
	}
	r, err := b.rule().ReplaceUsing(text, b.Tables)
	if keeps {
		r = rule.FromTable(own).WithGrid(r.Grid())
	}
	if err != nil {
		return err
	}
	return b.change(r)
}

// SetGrid moves the pattern to the middle of another grid. What does not fit is lost.
func (b *Board) SetGrid(g rule.Grid) error { return b.change(b.rule().WithGrid(g)) }

func (b *Board) change(r rule.Rule) error {
	f, from, to := b.Frame(), b.rule().Grid(), r.Grid()
	if r.States() < f.Rule.States() {
		f.Cells = f.Cells.Living()
	}
	f.Drawn = f.Cells.Bounds()
	resized := !to.IsPlane() && (from.Cols != to.Cols || from.Rows != to.Rows)
	f, err := pipe.Setup{Rule: &r, RuleGrid: true, Center: resized, Clip: true}.Apply(keepingPlace(f, to))
	if err != nil {
		return err
	}
	return b.edit(f)
}

// keepingPlace hides f's origin from a setup, which would place it by that.
func keepingPlace(f pipe.Frame, to rule.Grid) pipe.Frame {
	f.Format, f.Rule = format.Grid, f.Rule.WithGrid(to)
	return f
}

// A Half is one of the two sets of counts that make a rule.
type Half int

// The halves.
const (
	Birth Half = iota
	Survival
)

func (h Half) of(c *rule.Counting) *rule.Counts {
	if h == Birth {
		return &c.Birth
	}
	return &c.Survival
}

// Counts returns one half of the rule, and how many neighbours a cell has.
func (b *Board) Counts(h Half) (counts rule.Counts, neighbours int, err error) {
	c, ok := b.rule().Counting()
	if !ok {
		return nil, 0, fmt.Errorf("rule %.30s is not made of counts; type a whole rule instead", b.rule())
	}
	return *h.of(&c), c.Size(), nil
}

// ToggleCount adds a count to one half of the rule, or takes it out.
func (b *Board) ToggleCount(h Half, n int) error {
	counts, _, err := b.Counts(h)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(counts, func(i rule.Interval) bool { return i.Min <= n && n <= i.Max }); i < 0 {
		counts = append(counts, rule.Interval{Min: n, Max: n})
	} else {
		parts := rule.Counts{{Min: counts[i].Min, Max: n - 1}, {Min: n + 1, Max: counts[i].Max}}
		counts = slices.Replace(counts, i, i+1, slices.DeleteFunc(parts, func(i rule.Interval) bool { return i.Min > i.Max })...)
	}
	c, _ := b.rule().Counting()
	*h.of(&c) = counts
	r, err := b.rule().WithCounting(c)
	if err != nil {
		return err
	}
	return b.change(r)
}
