package board

import (
	"fmt"
	"strings"

	"life/engine/rule"
	"life/format"
	"life/pipe"
)

// SetRule reads a rule, which keeps the board's grid unless it names another.
func (b *Board) SetRule(text string) error {
	parsed, err := b.parseRule(text)
	if err != nil {
		return err
	}
	return b.changeRule(parsed)
}

func (b *Board) parseRule(text string) (rule.Rule, error) {
	table := b.rule().RuleTable()
	name, _, _ := strings.Cut(text, ":")
	namesOwnTable := table != nil && strings.TrimSpace(name) == table.Name()
	if !namesOwnTable {
		return b.rule().ReplaceUsing(text, b.Tables)
	}
	// The board's own table may have come in a stream, with no file to find it in. So
	// only the grid is parsed, behind another name: "Mine:T8,8" is read as "life:T8,8".
	standIn, err := b.rule().ReplaceUsing("life"+text[len(name):], b.Tables)
	if err != nil {
		return rule.Rule{}, err
	}
	return rule.FromTable(table).WithGrid(standIn.Grid()), nil
}

// SetGrid moves the pattern to the middle of another grid. What does not fit is lost.
func (b *Board) SetGrid(grid rule.Grid) error { return b.changeRule(b.rule().WithGrid(grid)) }

// changeRule puts the pattern under another rule. It stays in its place, unless the grid gets a new size.
func (b *Board) changeRule(next rule.Rule) error {
	f := b.Frame()
	from, to := f.Rule.Grid(), next.Grid()
	if next.States() < f.Rule.States() {
		f.Cells = f.Cells.Living()
	}
	f.Drawn = f.Cells.Bounds()
	// A setup places a pattern by the format and the grid that it was read with.
	// With these two values it leaves the cells where they are.
	f.Format = format.Grid
	f.Rule = f.Rule.WithGrid(to)

	resized := !to.IsPlane() && (from.Cols != to.Cols || from.Rows != to.Rows)
	setup := pipe.Setup{Rule: &next, RuleGrid: true, Center: resized, Clip: true}
	f, err := setup.Apply(f)
	if err != nil {
		return err
	}
	return b.edit(f)
}

// A Half is one of the two sets of neighbour counts that make a rule.
type Half int

// The halves. In B3/S23, Birth is 3 and Survival is 2 and 3.
const (
	Birth Half = iota
	Survival
)

func (h Half) of(counting *rule.Counting) *rule.Counts {
	if h == Birth {
		return &counting.Birth
	}
	return &counting.Survival
}

func (b *Board) counting() (rule.Counting, error) {
	counting, ok := b.rule().Counting()
	if !ok {
		return counting, fmt.Errorf("rule %.30s is not made of counts; type a whole rule instead", b.rule())
	}
	return counting, nil
}

// Counts returns one half of the rule, and how many neighbours a cell has.
func (b *Board) Counts(half Half) (counts rule.Counts, neighbours int, err error) {
	counting, err := b.counting()
	if err != nil {
		return nil, 0, err
	}
	return *half.of(&counting), counting.Size(), nil
}

// ToggleCount adds a count to one half of the rule, or takes it out.
func (b *Board) ToggleCount(half Half, count int) error {
	counting, err := b.counting()
	if err != nil {
		return err
	}
	counts := half.of(&counting)
	if counts.Has(count) {
		*counts = without(*counts, count)
	} else {
		*counts = append(*counts, rule.Interval{Min: count, Max: count})
	}
	next, err := b.rule().WithCounting(counting)
	if err != nil {
		return err
	}
	return b.changeRule(next)
}

// without takes one count out. For example, 2 to 5 without 3 is 2, and 4 to 5.
func without(counts rule.Counts, count int) (rest rule.Counts) {
	for _, interval := range counts {
		if interval.Min < count {
			rest = append(rest, rule.Interval{Min: interval.Min, Max: min(interval.Max, count-1)})
		}
		if interval.Max > count {
			rest = append(rest, rule.Interval{Min: max(interval.Min, count+1), Max: interval.Max})
		}
	}
	return rest
}
