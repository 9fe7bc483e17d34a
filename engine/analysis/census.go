package analysis

import (
	"context"
	"errors"
	"fmt"

	"life/engine/cells"
	"life/engine/internal/memory"
	"life/engine/rule"
	"life/internal/background"
)

// Limits on a census.
const (
	MaxCensusPopulation = 1 << 22
	MaxCensusPeriod     = 512
)

// A Census splits frames into separate objects. It remembers the shapes that it
// has met, and may be used by several goroutines. The zero Census is ready.
//
// Cells that share a neighbour form a cluster. A cluster that does not repeat may be a
// piece of an object with gaps, or several objects passing close by, so it is tried with
// its neighbours and in parts. Clusters that come close in a later phase are joined.
// What repeats is then split into the smallest parts that go through its period alone
// as they do together. So an oscillator has the same census in every phase.
type Census struct {
	// These are filled by [remember], so their cells have their corners at (0, 0).
	orbits     memo[string, *orbit]   // nil for a shape that does not repeat
	groups     memo[string, *orbit]   // of close bodies together; nil if they do not repeat
	objects    memo[string, []Object] // of the pieces of cycles
	successors memo[string, cells.Set]

	codes memo[*Cycle, string]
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
	if background.FillsGrid(f.Rule) {
		return nil, errors.New("a finite grid with birth on 0 neighbours has no separate objects to count")
	}
	s := newSplitter(ctx, c, f, engine)
	objects := s.objects(f)
	return objects, s.err
}

// A noRoomError says that splitting a pattern would pass the cap on memory.
type noRoomError struct{ error }

func (e noRoomError) Unwrap() error { return e.error }

// ifNoRoom returns err if it is a [noRoomError], and otherwise nil. Such an error is
// always passed on, so that an answer does not lack its objects just because of the cap.
func ifNoRoom(err error) error {
	if _, ok := errors.AsType[noRoomError](err); ok {
		return err
	}
	return nil
}

// hasRoomFor reports whether splitting f fits within the engine's cap, and sets s.err if not.
func (s *splitter) hasRoomFor(f Pattern) bool {
	// These are upper bounds from measurements, and include what waits for the garbage collector.
	const (
		bytesPerRun         = 320 // A run of cells may be a whole object.
		bytesPerWrappedCell = 128
	)
	engine := s.engine
	if b, ok := engine.(budget); ok {
		engine = b.engine
	}
	capped, ok := engine.(interface{ MemoryLimit() memory.Limit })
	if !ok {
		return true
	}
	needed := countRuns(f.Cells) * bytesPerRun
	if hasSeams(f.Rule.Grid()) {
		needed += f.Cells.Count() * bytesPerWrappedCell
	}
	if limit := capped.MemoryLimit(); !limit.Allows(needed) {
		s.err = noRoomError{limit.Exceeded()}
		return false
	}
	return true
}

// objects splits f into its objects.
func (s *splitter) objects(f Pattern) []Object {
	parts := s.parts(f)
	objects := make([]Object, 0, len(parts))
	// All the parts of a cluster that do not repeat count as one object.
	unsettledAt := map[int]int{} // the index of that object, by cluster
	for _, p := range parts {
		switch i, begun := unsettledAt[p.cluster]; {
		case !p.unsettled():
			objects = appendMoved(objects, s.objectsOfOrbit(p.body.orbit), p.body.offset)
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

// pattern puts a set on the splitter's plane.
func (s *splitter) pattern(set cells.Set) Pattern {
	f := s.plane
	f.Cells = set
	return f
}

// recur returns the cycle that set is part of. Its period is 0 if there is none.
func (s *splitter) recur(set cells.Set) (c Cycle) {
	f := s.pattern(set)
	// Most objects have so short a period that looking at each generation is quickest.
	const commonPeriods = 4
	for age, later := range s.phases(f, commonPeriods+1) {
		if age > 0 && sameShape(f, later) {
			return Cycle{First: f, Period: age, Move: corner(later).Sub(corner(f))}
		}
	}
	if s.err == nil {
		c, s.err = Recur(s.ctx, f, s.maxPeriod, s.engine)
	}
	return c
}

// bodyOf returns the body of a piece. Its orbit is nil if the piece does not repeat.
func (s *splitter) bodyOf(p piece) body {
	o := remember(s, &s.census.orbits, p, func(shape cells.Set) *orbit {
		c := s.recur(shape)
		if c.Period == 0 {
			return nil
		}
		return s.orbit(c)
	})
	if s.err != nil {
		return body{}
	}
	return body{o, p.corner()}
}
