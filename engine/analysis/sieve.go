package analysis

import (
	"context"

	"life/engine/cells"
)

// A Sieve tells quickly whether patterns on the plane are ash, by remembering the
// shapes that it has met. It may be used by several goroutines, for one rule or
// more. The zero Sieve is ready.
//
// Deprecated: It is a part of the search in package soup. Use that search, or [Foresee].
type Sieve struct{ census Census }

// Remains are objects that repeat and never meet.
//
// Deprecated: Only a [Sieve] makes them. Use the [Outcome] that [Foresee] returns.
type Remains struct {
	Objects map[string]int64 // by apgcode
	Whole   bool             // they have one velocity, and so repeat as a whole

	ash         ash
	populations func(int64) int64
}

// After returns their cells n generations later, or earlier if n is negative.
func (r *Remains) After(n int64) cells.Set { return r.ash.after(n) }

// PopulationAfter is like [Remains.After], and counts the cells.
func (r *Remains) PopulationAfter(n int64) int64 {
	if r.populations == nil {
		r.populations = r.ash.populations()
	}
	return r.populations(n)
}

// Sift proves that f has settled as it stands. It reports false otherwise, and
// for an object that has a long period or no apgcode.
func (v *Sieve) Sift(ctx context.Context, f Pattern, engine Engine) (*Remains, bool) {
	s := newSplitter(ctx, &v.census, f, engine)
	a, ok := s.sift(f.Cells)
	if !ok {
		return nil, false
	}
	objects := s.count(s.objectsOfAsh(a))
	if objects == nil {
		return nil, false
	}
	return &Remains{Objects: objects, Whole: a.movesAsOne(), ash: a}, true
}

// sift is like asAsh, but quicker for the usual ash, in which each cluster repeats by itself.
func (s *splitter) sift(set cells.Set) (ash, bool) {
	clusters, count := connectOn(s.plane.Rule.Grid(), set, 2*s.plane.Rule.Range())
	bodies := make([]body, 0, count)
	for cluster := range clusters {
		b := s.bodyOf(cluster)
		if b.orbit == nil {
			return s.asAsh(set)
		}
		bodies = append(bodies, b)
	}
	return s.proveApart(bodies)
}
