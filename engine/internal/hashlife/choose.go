package hashlife

// A Chooser moves a pattern between plain HashLife and StreamLife. The zero Chooser is
// ready to use.
//
// StreamLife takes two or three times as long for each square, so it wins only if it
// needs far fewer. It is chosen when most of the squares that HashLife makes are those
// that it would not need; see [survey]. It is dropped when hardly any streams pass each
// other any more. The choice goes by counts of squares, which a busy machine does not skew.
type Chooser struct {
	// These are the counts of the current plane when the chooser last looked at it.
	solved, passes int64
	// delay is how many squares HashLife must solve before it is looked at. It grows each
	// time that StreamLife is dropped, so that a pattern cannot go to and fro all the time.
	delay int64
}

const (
	// minSquaresPerLook makes the work between two looks far longer than a look.
	minSquaresPerLook = 1 << 17
	// StreamLife starts with an empty store, so its first step costs several of HashLife's.
	// It is chosen if more steps than that are left, and crossings make up most of the
	// newer half of the nodes.
	manySteps = 7
	most      = 0.75
	// With fewer steps left, one of them can still be very long. Then it is chosen once
	// crossings are so much of all the nodes that starting again costs little in comparison.
	nearlyAll = 0.8
	// It is dropped if streams pass each other in fewer than one of so many squares.
	squaresPerPass = 100
)

// Choose is called after [Plane.Advance], with the generations that it stepped and that
// are left. It returns the plane to go on with. If that is not p, then p is closed.
func (c *Chooser) Choose(p *Plane, done, left int64) *Plane {
	solved, passes := p.counts()
	isDue := solved-c.solved >= max(c.solved/4, minSquaresPerLook)
	// A step of StreamLife is judged as a whole, since the streams may be in any part of it.
	isMidStep := p.isLayered && done == 0
	isDelayed := !p.isLayered && solved < c.delay
	if !isDue || isMidStep || isDelayed {
		return p
	}
	hasFewPasses := (passes-c.passes)*squaresPerPass < solved-c.solved
	c.solved = solved
	c.passes = passes

	switch {
	case p.isLayered && hasFewPasses:
		return c.DropLayers(p)
	case !p.isLayered && p.wantsLayers(left):
		return c.move(p)
	}
	return p
}

// DropLayers moves the pattern from StreamLife to plain HashLife, which needs less memory
// for one generation. It returns p if that is plain already, or if the move fails.
func (c *Chooser) DropLayers(p *Plane) *Plane {
	if !p.isLayered {
		return p
	}
	solved, _ := p.counts()
	c.delay = 4 * max(solved, c.delay)
	return c.move(p)
}

// wantsLayers reports whether StreamLife would probably finish sooner than p.
func (p *Plane) wantsLayers(left int64) bool {
	if !SuitsLayers(p.kernel.Rule()) || p.crossingShare(p.nodeIndex.used()/2) < most {
		return false
	}
	return left>>p.exponent >= manySteps || p.crossingShare(0) >= nearlyAll
}

// move gives the pattern to a new plane of the other kind, and closes p. If there is no
// room for that, it returns p. The old store is not kept, since it is full of squares
// that the other kind has no use for.
func (c *Chooser) move(p *Plane) *Plane {
	set, err := p.Cells()
	if err != nil {
		return p
	}
	other := newPlane(p.kernel, p.pool, p.limit, !p.isLayered)
	if err := other.Load(set, p.generation); err != nil {
		other.Close()
		return p
	}
	// Steps go on at the length that they had reached.
	other.maxExponent = p.maxExponent
	other.justLoadedTree = false
	p.Close()
	*c = Chooser{delay: c.delay}
	return other
}

// counts adds up [worker.solved] and [worker.passes].
func (p *Plane) counts() (solved, passes int64) {
	for _, w := range p.workers {
		solved += w.solved
		passes += w.passes
	}
	return solved, passes
}
