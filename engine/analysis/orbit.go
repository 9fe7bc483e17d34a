package analysis

import (
	"slices"
	"sync/atomic"

	"life/engine/cells"
	"life/internal/geometry"
	"life/internal/integer"
)

// An orbit is a cycle together with all its phases, so that its cells are known
// at any generation without stepping.
type orbit struct {
	Cycle
	phases      []cells.Set
	runs        []piece // the phases as runs of cells; nil unless they are few and small
	populations []int64 // of each phase
	first       Path    // the path that starts at the first phase

	objects atomic.Pointer[[]Object] // of the first phase; nil until they are needed
}

// orbit steps through a cycle to collect its phases.
func (s *stepper) orbit(c Cycle) *orbit {
	velocity := c.Velocity()
	o := &orbit{Cycle: c, first: Path{Velocity: velocity}}
	for phase, f := range s.phases(c.First, c.Period) {
		s.spend(population(f), keepCost)
		o.phases = append(o.phases, f.Cells)
		o.populations = append(o.populations, population(f))
		o.first.Box = o.first.Box.Union(velocity.back(f.Cells.Bounds(), phase))
	}
	const fewPhases, fewCells = 4, 64
	if s.err == nil && c.Period <= fewPhases && slices.Max(o.populations) <= fewCells {
		for _, phase := range o.phases {
			o.runs = append(o.runs, pieceOf(phase))
		}
	}
	return o
}

// A body is an orbit that has been put somewhere. All the blinkers of a frame can
// share an orbit, but each is a body of its own.
type body struct {
	*orbit
	offset cells.Point
}

func (b body) moves() bool { return b.Move != cells.Point{} }

// changes reports whether the body is anything but a still life.
func (b body) changes() bool { return b.Period > 1 || b.moves() }

func (b body) velocity() Velocity { return b.first.Velocity }

func (b body) path() Path { return Path{b.first.Box.Add(b.offset), b.velocity()} }

// after returns the cells n generations later, or earlier if n is negative.
func (b body) after(n int64) cells.Set {
	return b.phases[integer.Modulo(n, b.Period)].Translate(b.shift(n))
}

// shift returns how far the orbit's stored phase must be moved to give the body
// n generations later.
func (b body) shift(n int64) cells.Point {
	return b.offset.Add(geometry.Times(b.Move, integer.Quotient(n, b.Period)))
}
