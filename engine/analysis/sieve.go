package analysis

import (
	"context"

	"life/engine/cells"
)

// A Sieve tells quickly whether patterns on the plane are ash, by remembering the
// shapes that it has met. It may be used by several goroutines, for one rule or
// more. The zero Sieve is ready.
type Sieve struct{ census Census }

// Remains are objects that repeat and never meet.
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
	s.longest = shortPeriods
	a, ok := s.asAsh(f.Cells)
	if !ok {
		return nil, false
	}
	r := &Remains{Objects: s.count(a.objects), Whole: a.movesAsOne(), ash: a}
	return r, r.Objects != nil
}
