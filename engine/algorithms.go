package engine

import (
	"context"
	"fmt"
	"time"

	"life/engine/cells"
	"life/engine/internal/changes"
	"life/engine/internal/hashlife"
	"life/engine/internal/islands"
	"life/engine/internal/kernel"
	"life/engine/internal/lookup"
	"life/engine/internal/memory"
	"life/engine/internal/parallel"
	"life/engine/rule"
)

// An Algorithm is a way of stepping.
type Algorithm string

// The algorithms that can be asked for.
const (
	Auto     Algorithm = ""         // whichever is fastest
	Dense    Algorithm = "dense"    // every cell of a grid, or of a box around each island; any rule
	Tiles    Algorithm = "tiles"    // only where cells change; range 1 on the plane
	HashLife Algorithm = "hashlife" // remembers squares; range 1 on the plane

	// StreamLife is HashLife for streams of gliders that pass each other. It runs rules of
	// range 1 on the plane that have two states and no birth on 0.
	StreamLife Algorithm = "streamlife"
)

// check returns an error if a is unknown, or cannot run r.
func (a Algorithm) check(r rule.Rule) error {
	switch a {
	case Auto, Dense:
		return nil
	case Tiles, HashLife, StreamLife:
		if !suitsContenders(r) {
			return fmt.Errorf("the %s engine runs only rules of range 1 on the plane, not %s", a, r)
		}
		if a == StreamLife && !hashlife.SuitsLayers(r) {
			return fmt.Errorf("the %s engine runs only rules with two states and no birth on 0, not %s", a, r)
		}
		return nil
	}
	return fmt.Errorf("unknown engine %q", a)
}

// suitsContenders reports whether the algorithms of a [plane] can run r.
func suitsContenders(r rule.Rule) bool { return r.Range() == 1 && r.Grid().IsPlane() }

// An algorithm holds a pattern and steps it.
type algorithm interface {
	// Advance steps at most n generations and returns how many it did, even with
	// an error. It returns soon after the deadline, perhaps having done none.
	Advance(ctx context.Context, n int64, deadline time.Time) (int64, error)
	Cells() (cells.Set, error)
	Close()
}

// resources are what every algorithm is built from.
type resources struct {
	rule  rule.Rule
	pool  *parallel.Pool
	limit memory.Limit
}

func (r resources) kernel() kernel.Kernel {
	if lookup.Suits(r.rule) {
		return lookup.For(r.rule)
	}
	return kernel.For(r.rule)
}

// newAlgorithm returns an algorithm that suits f and the options, and holds f's cells.
// With an error it may return an algorithm too, which must then be closed.
func newAlgorithm(f Frame, options Options) (algorithm, error) {
	cores := 0 // all of them
	if options.Siblings > 0 {
		cores = 1
	}
	with := resources{rule: f.Rule, pool: parallel.NewPool(cores), limit: options.limit()}
	grid := f.Rule.Grid()
	isAuto := options.Algorithm == Auto
	// Package changes looks only near a change, so it needs empty space to stay empty.
	suitsChanges := lookup.Suits(f.Rule) && !f.Rule.BirthOnZero()

	switch {
	case suitsContenders(f.Rule) && options.Algorithm != Dense:
		p := newPlane(with, f.Generation, options)
		return p, p.load(f.Cells, options.Algorithm)
	case suitsChanges && isAuto:
		return changes.New(lookup.For(f.Rule), with.pool, with.limit, f.Cells, Area(grid))
	case grid.Finite():
		g := &finiteGrid{resources: with, start: f.Generation, generation: f.Generation}
		g.islandsAllowed = isAuto && islands.Suits(f.Rule)
		return g, g.load(f.Cells)
	}
	if !with.limit.Allows(f.Cells.FlatSize()) {
		return nil, with.limit.Exceeded()
	}
	return islands.New(with.kernel(), with.pool, with.limit, f.Cells, f.Generation), nil
}
