package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"life/engine/cells"
	"life/engine/rule"
)

// Limits on a census.
const (
	MaxCensusPopulation = 1 << 22
	MaxCensusPeriod     = 512
)

// A Census splits frames into separate objects. It remembers the shapes that it
// has met, and may be used by several goroutines. The zero Census is ready.
//
// Cells that share a neighbour form a cluster. A cluster that repeats is split
// into the smallest parts that go through its period alone as they do together.
// One that does not may be a piece of an object with gaps, or several objects
// passing close by, so it is tried with its neighbours and in parts.
type Census struct {
	// These are filled by [remember], so their cells have their corners at (0, 0).
	shapes     memo[string, part]
	cycles     memo[string, *Cycle] // of single objects
	successors memo[string, cells.Set]
	groups     memo[string, *orbit] // of close objects together; nil if they do not repeat

	codes  memo[*Cycle, string]
	orbits memo[*Cycle, *orbit]
}

// An Object is a part of a frame that does not touch the rest.
type Object struct {
	// Cells lie where they do in the frame, but an object across the seam of a
	// grid is in one piece, and so partly outside.
	Cells cells.Set
	// Cycle is nil if the cells do not repeat. Objects of one shape usually share
	// a Cycle, so its cells may lie elsewhere than the object's.
	Cycle *Cycle
}

// Objects returns the objects of f, which together hold each of its cells once.
func (c *Census) Objects(ctx context.Context, f Pattern, engine Engine) ([]Object, error) {
	if populationExceeds(f.Cells, MaxCensusPopulation) {
		return nil, fmt.Errorf("a population of %s is past the limit of %d for a census", f.Cells.Population(), MaxCensusPopulation)
	}
	if f.Rule.BirthOnZero() && f.Rule.Grid().Finite() {
		return nil, errors.New("a finite grid with birth on 0 neighbours has no separate objects to count")
	}
	s := newSplitter(ctx, c, f, engine)
	objects := s.objects(f)
	return objects, s.err
}

// objects splits f into its objects.
func (s *splitter) objects(f Pattern) []Object {
	// Two cells share a neighbour if they are within twice the rule's range.
	reach := 2 * f.Rule.Range()
	if !s.payToConnect(f.Cells, reach) {
		return nil
	}
	pieces := connectOn(f.Rule.Grid(), f.Cells, reach)
	clusters := make([]part, len(pieces))
	for i, p := range pieces {
		clusters[i] = s.partOf(p)
		clusters[i].cluster = i
	}

	// All the parts of a cluster that do not repeat count as one object.
	objects := make([]Object, 0, 2*len(pieces))
	unsettledAt := map[int]int{} // the index of that object, by cluster
	for _, p := range s.regroup(clusters) {
		switch i, begun := unsettledAt[p.cluster]; {
		case !p.unsettled():
			objects = append(objects, p.objects...)
		case begun:
			objects[i].Cells = objects[i].Cells.Union(p.set)
		default:
			unsettledAt[p.cluster] = len(objects)
			objects = append(objects, Object{Cells: p.set})
		}
	}
	return objects
}

// Count counts the objects of f by apgcode, and those that do not repeat as [Unsettled].
func (c *Census) Count(ctx context.Context, f Pattern, engine Engine) (map[string]int64, error) {
	if f.Rule.States() > 2 {
		return nil, fmt.Errorf("a census names objects by apgcode, which cannot hold the states above 1 of rule %s", f.Rule)
	}
	objects, err := c.Objects(ctx, f, engine)
	if err != nil {
		return nil, err
	}
	return c.countByCode(ctx, objects, engine)
}

// count is like [Census.Count], but returns nil for objects that cannot be named.
func (s *splitter) count(objects []Object) map[string]int64 {
	if s.err != nil || s.plane.Rule.States() > 2 {
		return nil
	}
	counts, _ := s.census.countByCode(s.ctx, objects, s.engine)
	return counts
}

func (c *Census) countByCode(ctx context.Context, objects []Object, engine Engine) (map[string]int64, error) {
	counts := map[string]int64{}
	for _, object := range objects {
		code, known := c.codes.load(object.Cycle)
		if object.Cycle == nil {
			code = string(Unsettled)
		} else if !known {
			var err error
			code, err = object.Cycle.Apgcode(ctx, engine)
			if err != nil {
				return nil, err
			}
			c.codes.store(object.Cycle, code)
		}
		counts[code]++
	}
	return counts, nil
}

// A splitter takes the census of one frame.
type splitter struct {
	stepper
	census *Census
	// plane has no cells. It holds the frame's rule without its grid, and the
	// generation 0 or 1, which decides the background if that alternates.
	plane Pattern
	rule  string // the plane's rule, printed once for the keys of the memos
	// maxPeriod is the period up to which objects are looked for. The memos depend
	// on it, so splitters that share a census must have the same value.
	maxPeriod int64
}

func newSplitter(ctx context.Context, c *Census, f Pattern, engine Engine) *splitter {
	plane := Pattern{Rule: f.Rule.WithGrid(rule.Grid{}), Generation: f.Generation % 2}
	return &splitter{
		stepper:   stepper{ctx: ctx, engine: engine.ForParts()},
		census:    c,
		plane:     plane,
		rule:      plane.Rule.String(),
		maxPeriod: MaxCensusPeriod,
	}
}

// A part is some of a frame's cells, with their objects if they repeat.
type part struct {
	set     cells.Set
	objects []Object
	cluster int // the index of the cluster that the cells came from
}

func (p part) unsettled() bool { return p.objects == nil && !p.set.Empty() }

// pattern puts a set on the splitter's plane.
func (s *splitter) pattern(set cells.Set) Pattern {
	f := s.plane
	f.Cells = set
	return f
}

// recur returns the cycle that set is part of. Its period is 0 if there is none.
func (s *splitter) recur(set cells.Set) (c Cycle) {
	if s.err == nil {
		c, s.err = Recur(s.ctx, s.pattern(set), s.maxPeriod, s.engine)
	}
	return c
}

// partOf finds the objects of a piece, and returns them in the piece's own place.
func (s *splitter) partOf(p piece) part {
	found := remember(s, &s.census.shapes, p, func(shape cells.Set) part {
		return part{set: shape, objects: s.findObjects(shape)}
	})
	corner := p.corner()
	found.set = found.set.Translate(corner)
	found.objects = slices.Clone(found.objects) // The memo's own objects must not be moved.
	for i := range found.objects {
		found.objects[i].Cells = found.objects[i].Cells.Translate(corner)
	}
	return found
}

// objectsOf returns the objects of a set that repeats as a whole, and nil for any other.
func (s *splitter) objectsOf(set cells.Set) []Object { return s.partOf(pieceOf(set)).objects }

func (s *splitter) findObjects(set cells.Set) []Object {
	whole := s.recur(set)
	if whole.Period == 0 {
		return nil
	}
	return s.objectsOfCycle(whole)
}

// objectsOfCycle splits the first frame of a cycle on the plane.
func (s *splitter) objectsOfCycle(whole Cycle) (objects []Object) {
	pieces := s.separate(whole.First.Cells, whole.Period, &whole.Move)
	if len(pieces) == 1 {
		return []Object{{whole.First.Cells, &whole}}
	}
	for _, piece := range pieces {
		cycle := remember(s, &s.census.cycles, pieceOf(piece), func(shape cells.Set) *Cycle {
			return new(s.recur(shape))
		})
		if cycle.Period == 0 {
			// This piece needs the others to repeat, so the whole is one object.
			return []Object{{whole.First.Cells, &whole}}
		}
		objects = append(objects, Object{piece, cycle})
	}
	return objects
}
