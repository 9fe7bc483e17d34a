package analysis

import (
	"context"
	"slices"

	"life/engine/cells"
)

// A Sieve tells quickly whether patterns on the plane are ash, by remembering the
// shapes that it has met. It may be used by several goroutines, for one rule or
// more. The zero Sieve is ready.
//
// Deprecated: It is a part of the search in package soup. Use that search, or [Foresee].
type Sieve struct {
	census   Census
	clusters memo[string, *cluster] // nil for one that does not repeat, or cannot be named
}

// A cluster is cells that share neighbours and repeat together.
type cluster struct {
	*orbit
	codes []string // of each object
}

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
	s.maxPeriod = shortPeriods
	a, objects, ok := v.siftClusters(s, f.Cells)
	if objects == nil {
		a, ok = s.asAsh(f.Cells)
		objects = s.count(a.objects)
	}
	if !ok || objects == nil {
		return nil, false
	}
	return &Remains{Objects: objects, Whole: a.movesAsOne(), ash: a}, true
}

// siftClusters is the quick way for the usual ash, in which each cluster repeats by
// itself and so needs just one look-up. If a cluster does not, the objects are nil.
func (v *Sieve) siftClusters(s *splitter, set cells.Set) (a ash, objects map[string]int64, ok bool) {
	pieces := connectRuns(pieceOf(set), 2*int64(s.plane.Rule.Range()))
	a.bodies = make([]body, len(pieces))
	objects = map[string]int64{}
	for i, p := range pieces {
		c := remember(s, &v.clusters, p, s.clusterOf)
		if c == nil {
			return ash{}, nil, false
		}
		a.bodies[i] = body{c.orbit, p.corner()}
		for _, code := range c.codes {
			objects[code]++
		}
	}
	a, ok = s.proveApart(a)
	return a, objects, ok
}

// clusterOf returns nil for a shape that does not repeat, or whose objects cannot be named.
func (s *splitter) clusterOf(shape cells.Set) *cluster {
	whole := s.recur(shape)
	if whole.Period == 0 {
		return nil
	}
	c := &cluster{orbit: s.orbit(whole)}
	for code, count := range s.count(s.objectsOfCycle(whole)) {
		c.codes = append(c.codes, slices.Repeat([]string{code}, int(count))...)
	}
	if c.codes == nil || s.err != nil {
		return nil
	}
	return c
}
