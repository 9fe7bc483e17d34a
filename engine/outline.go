package engine

import "context"

// Outline returns the current generation.
//
// Deprecated: It is the same as [Universe.Frame]. Use that for the cells, and
// [Universe.Summary] for the population and the bounds alone.
func (u *Universe) Outline() (Frame, error) { return u.Frame() }

// A Relay gives one generation after another.
//
// Deprecated: Call [Universe.Next] in a loop.
type Relay struct {
	universe   *Universe
	generation int64 // of the frame that it gave last

}

// Relay returns a relay that starts with the generation after the current one.
//
// Deprecated: Call [Universe.Next] in a loop.
func (u *Universe) Relay(_ context.Context, _ int64) *Relay {
	return &Relay{universe: u, generation: u.Generation()}
}

// Next returns the next generation. The universe must not have been advanced past it.
func (r *Relay) Next(ctx context.Context) (Frame, error) {
	r.generation++
	return r.universe.Next(ctx, r.generation-r.universe.Generation())
}

// Close does nothing. It leaves the universe open.
func (r *Relay) Close() {}
