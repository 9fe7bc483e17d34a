package engine

import (
	"context"
	"math/bits"

	"life/engine/cells"
)

// A Cycle is a pattern that comes back to its own shape.
type Cycle struct {
	First  Frame       // the earliest generation that is part of it
	Period int64       // 0 if no cycle was found
	Move   cells.Point // in one period; always zero along a bounded axis
}

// Settle finds the cycle that f falls into, if that comes round within limit
// generations. A pattern that dies out ends in an empty cycle of period 1.
func Settle(ctx context.Context, f Frame, limit int64, options Options) (Cycle, error) {
	s := search{ctx: ctx, options: options}
	repeated, multiple := s.findRepeat(f, limit)
	if multiple == 0 {
		return Cycle{}, s.err
	}
	c := s.cycleOf(repeated, multiple)
	// Once in the cycle, always in it: so its start can be found by bisection.
	for early := f; early.Generation < c.First.Generation && s.err == nil; {
		middle := s.step(early, (c.First.Generation-early.Generation)/2)
		if s.returns(middle, c.Period) {
			c.First = middle
		} else {
			early = s.step(middle, 1)
		}
	}
	settled := c.First.Generation - f.Generation
	if s.err != nil || settled > limit || settled+c.Period > limit && !c.First.Cells.Empty() {
		return Cycle{}, s.err
	}
	return c, nil
}

// Recur is like [Settle], but finds only a cycle that f is already part of.
func Recur(ctx context.Context, f Frame, limit int64, options Options) (Cycle, error) {
	s := search{ctx: ctx, options: options}
	_, multiple := s.findRepeat(f, limit)
	if multiple == 0 || !s.returns(f, multiple) {
		return Cycle{}, s.err
	}
	if c := s.cycleOf(f, multiple); s.err == nil && c.Period <= limit {
		return c, nil
	}
	return Cycle{}, s.err
}

// A search steps frames and keeps the first error, after which it does nothing.
type search struct {
	ctx     context.Context
	options Options
	err     error
}

func (s *search) step(f Frame, n int64) Frame {
	if s.err == nil {
		f, s.err = Step(s.ctx, f, n, s.options)
	}
	return f
}

// returns reports whether f has its own shape n generations later.
func (s *search) returns(f Frame, n int64) bool { return sameShape(f, s.step(f, n)) && s.err == nil }

// corner returns the point that a moving pattern is measured from.
func corner(f Frame) cells.Point {
	p, grid := f.Cells.Bounds().Min, f.Rule.Grid()
	if grid.Cols > 0 {
		p.X = 0
	}
	if grid.Rows > 0 {
		p.Y = 0
	}
	return p
}

func sameShape(a, b Frame) bool {
	a.Cells = a.Cells.Translate(corner(b).Sub(corner(a)))
	return a.Repeats(b)
}

// findRepeat returns a frame of f's run that is in a cycle, and a multiple of
// the period. It finds every cycle that has come round within limit generations.
//
// Looking at each generation would be far slower than stepping. So up to a
// horizon it looks at every k'th, and then at k in a row: whatever the period,
// one of those is a period after one of these. The horizon starts near, so
// that short cycles are found at once.
func (s *search) findRepeat(f Frame, limit int64) (Frame, int64) {
	u, err := Load(f, s.options)
	s.err = err
	if err != nil {
		return Frame{}, 0
	}
	defer u.Close()
	seen := map[uint64][]int64{fingerprint(f): {0}}
	var age int64
	for horizon := min(limit, 2); ; horizon = min(limit, 8*horizon) {
		stride := int64(1) << (bits.Len64(uint64(horizon)) / 2) // near its square root, and one step of HashLife
		for age < horizon+stride {
			n := max(min(stride, horizon-age), 1)
			current, err := u.Next(s.ctx, n)
			s.err = err
			if err != nil {
				return Frame{}, 0
			}
			age += n
			key := fingerprint(current)
			for _, then := range seen[key] {
				if earlier := s.step(f, then); s.err != nil || sameShape(earlier, current) {
					return earlier, age - then
				}
			}
			seen[key] = append(seen[key], age)
		}
		const near, far = 1 << 13, 1 << 16
		if horizon == limit || horizon == near && limit > far && s.outgrows(f, limit) {
			return Frame{}, 0
		}
	}
}

// outgrows reports whether f is wider or taller soon after limit generations than
// it can have been within them. Then no cycle has come round by that time. This
// takes a few long steps, and spares a gun or a methuselah the whole search.
func (s *search) outgrows(f Frame, limit int64) bool {
	u, err := Load(f, s.options)
	if err != nil || f.Rule.Grid().Finite() {
		return false
	}
	defer u.Close()
	stride := int64(1) << (bits.Len64(uint64(limit)) - 7)
	between := 2 * min(stride, cells.MaxCoordinate/int64(f.Rule.Range())) * int64(f.Rule.Range()) // the most that it can grow unseen
	var cols, rows int64
	for age := int64(0); age < limit+limit/4; age += stride {
		box := f.Cells.Bounds()
		if age < limit {
			cols, rows = max(cols, box.Cols()), max(rows, box.Rows())
		} else if box.Cols()-cols > between || box.Rows()-rows > between {
			return true
		}
		f, err = u.Next(s.ctx, stride)
		if err != nil {
			break // the search will meet the same error, if it has to go so far
		}
	}
	return false
}

// cycleOf reduces a multiple of f's period to the period itself.
func (s *search) cycleOf(f Frame, multiple int64) Cycle {
	period := multiple
	for prime, rest := int64(2), multiple; rest > 1; prime++ {
		if prime*prime > rest {
			prime = rest
		}
		for ; rest%prime == 0; rest /= prime {
			if s.returns(f, period/prime) {
				period /= prime
			}
		}
	}
	return Cycle{f, period, corner(s.step(f, period)).Sub(corner(f))}
}

// fingerprint is equal for frames of the same shape, and seldom otherwise.
func fingerprint(f Frame) uint64 {
	hash := uint64(0)
	add := func(n int64) { hash = (hash ^ hash>>32 ^ uint64(n)) * 0x9e3779b97f4a7c15 }
	box, population, from := f.Cells.Bounds(), f.Cells.Population(), corner(f)
	add(box.Max.X - from.X)
	add(box.Max.Y - from.Y)
	add(int64(population.Uint64()))
	const sample = 1 << 11 // the side of what is read of a huge pattern
	if population.BitLen() > 22 {
		box = cells.Box(box.Min.X, box.Min.Y, sample, sample)
	}
	for run := range f.Cells.Runs(box) {
		add(run.Start.X - from.X)
		add(run.Start.Y - from.Y)
		add(run.Len<<8 | int64(run.State))
	}
	return hash
}
