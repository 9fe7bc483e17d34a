package pipe

import (
	"errors"
	"fmt"

	"life/engine/rule"
	"life/internal/marks"
	"life/internal/rulenames"
)

// A Setup changes the rule and grid of frames as they enter a pipe. The zero
// Setup changes nothing.
type Setup struct {
	Rule     *rule.Rule
	RuleGrid bool // Rule was given with a grid of its own

	Birth, Survival *rule.Counts
	Neighbourhood   *rule.Neighbourhood
	CountsSelf      bool // the counts include the cell itself; used only with Neighbourhood

	Rows, Cols int64 // of a finite grid
	AsDrawn    bool  // make a finite grid of the input's extent
	Finite     bool  // make a finite grid of the default size, if there is no other
	Periodic   bool  // join the grid's edges into a torus
	Center     bool  // put the pattern in the middle of the grid
	Clip       bool  // drop the cells outside the grid, instead of failing
}

// The kinds of fault in applying a setup.
var (
	ErrOutsideGrid    = errors.New("the pattern lies outside the grid")
	ErrLargerThanGrid = errors.New("the pattern is larger than the grid")
	ErrNoExtent       = errors.New("an empty pattern has no extent to make a grid of")
	ErrNotCounts      = errors.New("not made of counts, so it cannot be changed by halves")
)

// A SetupError says that a setup asks for something impossible.
type SetupError struct{ Cause error }

func (e *SetupError) Error() string { return fmt.Sprint(e.Cause) }
func (e *SetupError) Unwrap() error { return e.Cause }

// Apply returns f under the setup's rule, placed on its grid. If f has the marks of
// a rule such as LifeHistory, and the new rule has two states, only its odd states stay alive.
func (s Setup) Apply(f Frame) (Frame, error) {
	if s == (Setup{}) {
		return f, nil
	}
	r, err := s.rule(f.Rule)
	if err != nil {
		return f, &SetupError{err}
	}
	if marks.AreLost(f.Rule, r) {
		f.Cells = marks.Drop(f.Cells)
	}
	grid := s.grid(f)
	if s.AsDrawn && !grid.Finite() {
		return f, ErrNoExtent
	}
	if err := r.WithGrid(grid).Runnable(); err != nil {
		return f, &SetupError{err}
	}
	f, err = s.place(f, grid)
	if err != nil {
		return f, err
	}
	r = r.WithGrid(grid)
	if !r.Equal(f.Rule) {
		f.Period = 0
	}
	f.Rule = r
	return f, f.Check()
}

// Check returns the faults that do not depend on the input.
func (s Setup) Check() error {
	grid := s.grid(Frame{})
	r, err := s.rule(rule.Rule{})
	if s.Rule == nil && s.Neighbourhood == nil {
		// The counts will be checked against the input's rule, which is not known yet.
		err = grid.Check()
	} else if err == nil && (s.Rows > 0 || s.RuleGrid) {
		err = r.WithGrid(grid).Runnable()
	}
	if err != nil {
		return &SetupError{err}
	}
	return nil
}

// rule returns the rule for a frame that came with r.
func (s Setup) rule(r rule.Rule) (rule.Rule, error) {
	if s.Rule != nil {
		r = *s.Rule
	}
	if s.Birth == nil && s.Survival == nil && s.Neighbourhood == nil {
		return r, nil
	}
	c, ok := r.Counting()
	if !ok {
		return r, fmt.Errorf("rule %s is %w", rulenames.Short(r), ErrNotCounts)
	}
	if s.Neighbourhood != nil {
		c.Neighbourhood = *s.Neighbourhood
		c.CountsSelf = s.CountsSelf
	}
	if err := checkCounts("birth", s.Birth, c.Most()); err != nil {
		return r, err
	}
	if err := checkCounts("survival", s.Survival, c.Most()); err != nil {
		return r, err
	}
	if s.Birth != nil {
		c.Birth = *s.Birth
	}
	if s.Survival != nil {
		c.Survival = *s.Survival
		if c.CountsSelf {
			c.Survival = c.Survival.WithoutSelf()
		}
	}
	return r.WithCounting(c)
}

// checkCounts returns an error if any of the counts, which may be nil, is above most.
func checkCounts(kind string, counts *rule.Counts, most int) error {
	if counts == nil {
		return nil
	}
	for _, interval := range *counts {
		if interval.Max > most {
			return fmt.Errorf("%s counts must be from 0 to %d in this neighbourhood", kind, most)
		}
	}
	return nil
}
