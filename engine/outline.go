package engine

import (
	"context"
	"math"
	"runtime"

	"life/engine/cells"
	"life/engine/internal/kernel"
	"life/engine/internal/lookup"
	"life/engine/internal/memory"
)

// longestReplay is the most generations that reading an outline's cells may take.
const longestReplay = 512

// Outline is like [Universe.Frame], for a caller that wants the population and
// the bounds of each generation, or to compare generations, and seldom more.
// Those cost only what has changed. Its cells stay exact and immutable, but
// reading them may mean stepping again from an earlier generation.
func (u *Universe) Outline() (Frame, error) {
	p, ok := u.algorithm.(*plane)
	if !ok || !p.onTiles() {
		return u.Frame()
	}
	summary := p.tiles.Summary()
	if u.frame.Generation-u.known.Generation > longestReplay || !summary.Bounds.In(cells.Everywhere()) {
		if _, err := u.Frame(); err != nil {
			return Frame{}, err
		}
	}
	f, known, n := u.frame, u.known, u.frame.Generation-u.known.Generation
	f.Cells = cells.Deferred(summary, func() cells.Set {
		again, err := Step(context.Background(), *known, n, Options{Algorithm: Tiles, MaxMemory: math.MaxInt64})
		if err != nil {
			panic(err) // these steps were taken once, so the machine is out of memory
		}
		return again.Cells
	})
	return f, nil
}

// A Relay outlines one generation after another, on two cores. Jumping over
// generations costs a fifth of stopping at each, so two universes take turns: one
// outlines a leg of the run while the other jumps to the next.
type Relay struct {
	universe   *Universe
	start, age int64

	legs  chan chan Frame // of the second universe; nil if there is none
	leg   chan Frame
	close func()
}

// The first universe has the shorter legs, since its caller uses every outline.
const firstLeg, secondLeg = 192, 320

// Relay returns the outlines of the next n generations. The universe may lag
// behind them, and must not be advanced past them. The relay must be closed.
func (u *Universe) Relay(ctx context.Context, n int64) *Relay {
	r := &Relay{universe: u, start: u.Generation(), close: func() {}}
	// A larger pattern uses every core as it is, and may leave no room for a copy.
	const mostBytes = 4 << 20
	if n < firstLeg+secondLeg || n > math.MaxInt64-r.start || !u.suitsRelay() || !(memory.Limit{Bytes: u.options.MaxMemory}).Allows(8*mostBytes) {
		return r
	}
	second := &Universe{options: Options{Algorithm: Tiles, MaxMemory: mostBytes, Siblings: 1}, frame: u.frame, known: u.known}
	ctx, cancel := context.WithCancel(ctx)
	legs := make(chan chan Frame, 1)
	go second.runSecondLegs(ctx, n, legs)
	r.legs, r.close = legs, func() {
		cancel()
		for running := true; running; {
			_, running = <-legs
		}
	}
	return r
}

func (u *Universe) suitsRelay() bool {
	f, a := u.frame, u.options.Algorithm
	const dearestRule = 2 // above that, jumping saves little
	onTiles := suitsContenders(f.Rule) && (a == Tiles || a == Auto && !f.Cells.IsTree())
	return onTiles && !u.stale && u.options.Siblings == 0 && runtime.GOMAXPROCS(0) > 1 && !lookup.Suits(f.Rule) && kernel.For(f.Rule).Cost() <= dearestRule
}

// runSecondLegs gives up at any error, which leaves the rest to the first universe.
// Each leg has room for all its frames, so that only a new leg has to wait.
func (u *Universe) runSecondLegs(ctx context.Context, n int64, legs chan<- chan Frame) {
	defer close(legs)
	defer u.Close()
	var err error
	for end := u.Generation() + n; err == nil && end-u.Generation() > firstLeg; {
		leg := make(chan Frame, secondLeg)
		legs <- leg
		err = u.runLeg(ctx, min(secondLeg, end-u.Generation()-firstLeg), leg)
	}
}

func (u *Universe) runLeg(ctx context.Context, n int64, leg chan<- Frame) error {
	defer close(leg)
	first := u.Generation() + firstLeg + 1
	for i := range n {
		f, err := u.outlineAt(ctx, first+i)
		if err != nil {
			return err
		}
		leg <- f
	}
	return nil
}

func (u *Universe) outlineAt(ctx context.Context, generation int64) (Frame, error) {
	if err := u.Advance(ctx, generation-u.Generation()); err != nil {
		return Frame{}, err
	}
	return u.Outline()
}

// Next returns the outline of the next generation.
func (r *Relay) Next(ctx context.Context) (Frame, error) {
	if r.legs != nil && r.age%(firstLeg+secondLeg) == firstLeg {
		r.leg = <-r.legs
	}
	r.age++
	if r.leg != nil {
		if f, ok := <-r.leg; ok {
			return f, ctx.Err()
		}
		r.leg = nil
	}
	return r.universe.outlineAt(ctx, r.start+r.age)
}

// Close stops the second universe.
func (r *Relay) Close() { r.close() }
