package steady

import (
	"context"
	"iter"

	"life/engine"
)

// A past makes recent generations of a run again, by stepping from a frame that it
// has kept. It keeps two frames, so that the older is always far enough back.
type past struct {
	older, newer engine.Frame
	spacing      int64 // the generations between the frames that are kept
	load         func(engine.Frame) (*engine.Universe, error)
}

// newPast returns a past that can go back by depth generations, but not before first.
func newPast(first engine.Frame, depth int64, options engine.Options) past {
	// Keeping a frame takes as long as several steps, so it should not be done often.
	const leastSpacing = 1024
	options.Progress = nil // Generations that are made again must not show as progress.
	return past{
		older:   first,
		newer:   first,
		spacing: max(depth, leastSpacing),
		load:    func(f engine.Frame) (*engine.Universe, error) { return engine.Load(f, options) },
	}
}

// follow keeps the universe's frame, if it is time for another.
func (p *past) follow(u *engine.Universe) error {
	if u.Generation()-p.newer.Generation < p.spacing {
		return nil
	}
	f, err := u.Frame()
	if err != nil {
		return err
	}
	p.older = p.newer
	p.newer = f
	return nil
}

// loadBefore returns a universe that holds the latest kept frame from which a
// generation can be reached.
func (p *past) loadBefore(generation int64) (*engine.Universe, error) {
	if p.newer.Generation <= generation {
		return p.load(p.newer)
	}
	return p.load(p.older)
}

func (p *past) frameAt(ctx context.Context, generation int64) (engine.Frame, error) {
	u, err := p.loadBefore(generation)
	if err != nil {
		return engine.Frame{}, err
	}
	defer u.Close()
	return u.Next(ctx, generation-u.Generation())
}

// frames yields the generations from start up to end, without any that come before the
// run's first. An error ends it.
func (p *past) frames(ctx context.Context, start, end int64) iter.Seq2[engine.Frame, error] {
	return func(yield func(engine.Frame, error) bool) {
		u, err := p.loadBefore(start)
		if err != nil {
			yield(engine.Frame{}, err)
			return
		}
		defer u.Close()
		for generation := max(start, u.Generation()); generation < end; generation++ {
			f, err := u.Next(ctx, generation-u.Generation())
			if !yield(f, err) || err != nil {
				return
			}
		}
	}
}
