package engine

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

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
// One that does not may be several objects passing close by, or a piece of an
// oscillator with gaps, so it is tried in parts and then with its neighbours.
type Census struct {
	known sync.Map // from a shape's key to its []*Cycle
	size  atomic.Int64
}

// Take returns the cycle of each object in f, and how many clusters do not
// repeat. A shape met before usually gives the same pointer, wherever it lies.
func (c *Census) Take(ctx context.Context, f Frame, options Options) (objects []*Cycle, unsettled int, err error) {
	if n := f.Cells.Population(); !n.IsInt64() || n.Int64() > MaxCensusPopulation {
		return nil, 0, fmt.Errorf("a population of %s is past the limit of %d for a census", n, MaxCensusPopulation)
	}
	if f.Rule.BirthOnZero() && f.Rule.Grid().Finite() {
		return nil, 0, errors.New("a finite grid with birth on 0 neighbours has no separate objects to count")
	}
	options.Algorithm, options.Progress = Auto, nil
	plane := Frame{Rule: f.Rule.WithGrid(rule.Grid{}), Generation: f.Generation % 2}
	t := tally{search{ctx: ctx, options: options}, c, plane, plane.Rule.String()}

	var parts []part
	settled := true
	for i, set := range connect(f.Cells, 2*f.Rule.Range(), f.Rule.Grid()) {
		parts = append(parts, part{set, t.objectsOf(set), i})
		settled = settled && parts[i].objects != nil
	}
	if !settled {
		parts = t.regroup(parts)
	}
	restless := map[int]bool{}
	for _, p := range parts {
		objects = append(objects, p.objects...)
		if p.objects == nil && !p.set.Empty() {
			restless[p.cluster] = true
		}
	}
	return objects, len(restless), t.err
}

// A tally is the work on one frame.
type tally struct {
	search
	census *Census
	plane  Frame // with no cells
	rule   string
}

// A part is some of a frame's cells, with their objects if they repeat.
type part struct {
	set     cells.Set
	objects []*Cycle
	cluster int
}

func (t *tally) frame(set cells.Set) Frame {
	f := t.plane
	f.Cells = set
	return f
}

func (t *tally) recur(set cells.Set) (c Cycle) {
	if t.err == nil {
		c, t.err = Recur(t.ctx, t.frame(set), MaxCensusPeriod, t.options)
	}
	return c
}

// objectsOf returns nil unless set repeats as a whole.
func (t *tally) objectsOf(set cells.Set) []*Cycle {
	key := append(append(make([]byte, 0, 64), t.rule...), byte(t.plane.Generation))
	from := set.Bounds().Min
	for run := range set.Runs(set.Bounds()) {
		for _, n := range [...]int64{run.Start.X - from.X, run.Start.Y - from.Y, run.Len, int64(run.State)} {
			key = binary.AppendUvarint(key, uint64(n))
		}
	}
	if known, ok := t.census.known.Load(string(key)); ok {
		return known.([]*Cycle)
	}
	var objects []*Cycle
	if whole := t.recur(set); whole.Period > 0 {
		for _, piece := range t.separate(set, whole.Period, &whole.Move) {
			cycle := t.recur(piece)
			objects = append(objects, &cycle)
			if cycle.Period == 0 {
				objects = []*Cycle{&whole}
				break
			}
		}
	}
	const mostKnown, longestKey = 1 << 16, 1 << 10
	if t.err == nil && len(key) < longestKey && t.census.size.Add(1) < mostKnown {
		t.census.known.Store(string(key), objects)
	}
	return objects
}

// regroup looks for the objects in clusters that do not repeat as they stand.
func (t *tally) regroup(clusters []part) []part {
	var all []cells.Set
	for _, c := range clusters {
		all = append(all, c.set)
	}
	whole := union(all...)
	if objects := t.objectsOf(whole); objects != nil {
		return []part{{set: whole, objects: objects}}
	}
	var parts []part
	for _, c := range clusters {
		if c.objects != nil || !isSmall(c.set) {
			parts = append(parts, c)
			continue
		}
		const passing = 8 // generations that objects must keep clear of each other
		for _, piece := range t.separate(c.set, passing, nil) {
			parts = append(parts, part{piece, t.objectsOf(piece), c.cluster})
		}
	}
	districts := map[cells.Point][]*part{}
	for i := range parts {
		if isSmall(parts[i].set) {
			at := districtOf(parts[i].set)
			districts[at] = append(districts[at], &parts[i])
		}
	}
	for i := range parts {
		if p := &parts[i]; p.objects == nil && !p.set.Empty() && isSmall(p.set) {
			t.absorb(p, districts)
		}
	}
	return parts
}

// districtSide bounds the size of the pieces that are put together, and the
// distance between them.
const districtSide = 48

func isSmall(set cells.Set) bool {
	return max(set.Bounds().Cols(), set.Bounds().Rows()) <= districtSide
}

func districtOf(set cells.Set) cells.Point {
	return cells.Point{X: set.Bounds().Min.X / districtSide, Y: set.Bounds().Min.Y / districtSide}
}

// absorb adds to p its nearest neighbours, one at a time, in case they repeat together.
func (t *tally) absorb(p *part, districts map[cells.Point][]*part) {
	box := p.set.Bounds()
	gap := func(q *part) int64 {
		other := q.set.Bounds()
		return max(other.Min.X-box.Max.X, box.Min.X-other.Max.X, other.Min.Y-box.Max.Y, box.Min.Y-other.Max.Y)
	}
	var near []*part
	for i := range int64(9) {
		for _, q := range districts[districtOf(p.set).Add(cells.Point{X: i%3 - 1, Y: i/3 - 1})] {
			if q != p && !q.set.Empty() && gap(q) <= districtSide/2 {
				near = append(near, q)
			}
		}
	}
	slices.SortStableFunc(near, func(a, b *part) int { return cmp.Compare(gap(a), gap(b)) })
	const mostAbsorbed = 8
	joined := p.set
	for i, q := range near[:min(len(near), mostAbsorbed)] {
		joined = union(joined, q.set)
		if objects := t.objectsOf(joined); objects != nil {
			for _, absorbed := range near[:i+1] {
				*absorbed = part{}
			}
			p.set, p.objects = joined, objects
			return
		}
	}
}
