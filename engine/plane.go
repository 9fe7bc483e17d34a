package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"life/engine/cells"
	"life/engine/internal/lookup"
)

// A plane steps a pattern by one of its contenders. It times their turns for its
// [policy], and moves the pattern from one to another as the policy decides.
type plane struct {
	contenders []contender // tiles, and then the challengers
	tiles      *tilesContender
	policy     policy

	active contender // holds the pattern
	wanted contender // should have the next turn
	pinned bool      // The pattern stays where it is, by request or for lack of memory.

	generation int64
	until      int64 // see [Options.Until]
	// reading is the time that a challenger has spent giving out its cells since its
	// last turn.
	reading time.Duration
}

// newPlane returns a plane that has no pattern yet.
func newPlane(with resources, generation int64, options Options) *plane {
	p := &plane{tiles: &tilesContender{resources: with}, generation: generation, until: options.until}
	p.policy.underTable = lookup.Suits(with.rule)
	p.contenders = []contender{p.tiles}
	for _, c := range newChallengers(with, options.Algorithm) {
		p.contenders = append(p.contenders, c)
		p.policy.challengers = append(p.policy.challengers, c.name())
	}
	return p
}

func (p *plane) named(a Algorithm) contender {
	i := slices.IndexFunc(p.contenders, func(c contender) bool { return c.name() == a })
	return p.contenders[i]
}

// load gives the pattern to the algorithm that was asked for. For [Auto], that is the
// first contender that has room for it.
func (p *plane) load(set cells.Set, asked Algorithm) error {
	switch {
	case asked != Auto:
		p.pinned = true
		return p.giveToAny(set, p.named(asked))
	case set.IsTree():
		// A tree may be far too large for tiles, and the challengers take it as it is.
		return p.giveToAny(set, p.contenders[1:]...)
	}
	return p.giveToAny(set, p.contenders...)
}

// giveToAny makes the first of the candidates that can load set the active contender.
// If none can, it returns the last one's error.
func (p *plane) giveToAny(set cells.Set, candidates ...contender) (err error) {
	for _, c := range candidates {
		err = c.load(set, p.generation)
		if err != nil {
			continue
		}
		if p.active != nil {
			p.active.unload()
		}
		p.active = c
		p.wanted = c
		p.reading = 0
		return nil
	}
	return err
}

// moveTo moves the pattern to a contender, and reports whether that could load it.
func (p *plane) moveTo(c contender) bool {
	set, err := p.active.Cells()
	return err == nil && p.giveToAny(set, c) == nil
}

func (p *plane) onTiles() bool { return p.active == p.tiles }

func (p *plane) Advance(ctx context.Context, n int64, deadline time.Time) (int64, error) {
	if !p.pinned && p.wanted != p.active {
		// Before tiles hand over, they take the odd generations that would be slow for
		// a challenger. Of 1000 generations, they take 8 and leave 31 steps of 32.
		if odd := n % p.wanted.shortestStep(); odd > 0 && p.onTiles() {
			return p.advanceActive(ctx, odd, deadline)
		}
		p.pinned = !p.moveTo(p.wanted)
	}
	// A single generation of tiles never leads to a trial, and may take less time than
	// reading the clock.
	isOneStepOfTiles := n == 1 && p.onTiles()
	if p.pinned || isOneStepOfTiles {
		return p.advanceActive(ctx, n, deadline)
	}
	return p.takeTurn(ctx, n, deadline)
}

// takeTurn advances for as long as the policy allows, and then asks the policy which
// contender should have the next turn.
func (p *plane) takeTurn(ctx context.Context, n int64, deadline time.Time) (int64, error) {
	start := time.Now()
	seconds := min(p.policy.turnLength(p.active.name()), max(deadline.Sub(start), 0).Seconds())
	done, err := p.advanceActive(ctx, n, start.Add(time.Duration(seconds*float64(time.Second))))
	if p.pinned || err != nil {
		return done, err
	}

	t := turn{
		seconds: (time.Since(start) + p.reading).Seconds(),
		done:    done,
		left:    max(n-done, p.until-p.generation),
	}
	p.reading = 0
	if p.onTiles() {
		p.wanted = p.named(p.policy.afterTiles(t, p.tiles.tileCount(), p.tiles.Activity()))
	} else {
		p.wanted = p.named(p.policy.afterChallenger(p.active.name(), t, p.active.tileCount))
	}
	return done, nil
}

// advanceActive advances the active contender. If that runs out of memory, the pattern
// moves to another one and stays there.
func (p *plane) advanceActive(ctx context.Context, n int64, deadline time.Time) (int64, error) {
	done, err := p.active.Advance(ctx, n, deadline)
	p.generation += done
	if err == nil || p.pinned {
		return done, err
	}
	if _, outOfMemory := errors.AsType[*MemoryError](err); outOfMemory {
		return done, p.leaveFullContender(err)
	}
	return done, err
}

// leaveFullContender moves the pattern from the active contender, which has failed with
// the given error, to any other. It returns that error if none has room.
func (p *plane) leaveFullContender(full error) error {
	set, err := p.active.Cells()
	if err != nil {
		return full
	}
	others := slices.DeleteFunc(slices.Clone(p.contenders), func(c contender) bool { return c == p.active })
	// The memory is freed first, since converting the cells may take as much again.
	p.active.Close()
	p.active = stranded{contender: p.active, set: set, full: full}
	p.pinned = true
	if p.giveToAny(set, others...) != nil {
		return full
	}
	return nil
}

// stranded stands in for a contender that ran out of memory and was closed. It still
// has the pattern, but cannot step it.
type stranded struct {
	contender
	set  cells.Set
	full error
}

func (s stranded) Advance(context.Context, int64, time.Time) (int64, error) { return 0, s.full }
func (s stranded) Cells() (cells.Set, error)                                { return s.set, nil }
func (s stranded) unload()                                                  {}

// Cells returns the pattern. A challenger has to convert the whole pattern each time,
// so that time counts as part of its next turn.
func (p *plane) Cells() (cells.Set, error) {
	if p.onTiles() {
		return p.tiles.Cells()
	}
	start := time.Now()
	set, err := p.active.Cells()
	p.reading += time.Since(start)
	return set, err
}

func (p *plane) Close() {
	for _, c := range p.contenders {
		c.Close()
	}
}
