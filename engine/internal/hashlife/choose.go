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
	// restartCost is about how many squares HashLife solves in the time that StreamLife takes
	// to fill an empty store, for each distinct square of the pattern.
	restartCost = 120
	// StreamLife is dropped if streams pass each other in fewer than one of so many squares.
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
	if !SuitsLayers(p.kernel.Rule()) || !p.makesMostlyCrossings() {
		return false
	}
	// Steps double in length, so the latest one is about half of all the work. Each step
	// that is left will waste as much on crossings. If only one is left, there is no telling
	// how long it is, so this waits until it has wasted as much as a restart costs.
	solved, _ := p.counts()
	wastePerStep := minCrossingShare * float64(solved) / 2
	stepsLeft := float64(left >> p.exponent)
	return wastePerStep*stepsLeft >= restartCost*float64(p.distinctSquares())
}

// distinctSquares counts the different nodes in the pattern.
func (p *Plane) distinctSquares() int {
	seen := map[id]bool{}
	var visit func(n id)
	visit = func(n id) {
		if n == 0 || isLeaf(n) || seen[n] {
			return
		}
		seen[n] = true
		for _, child := range p.nodes.Items[n].children {
			visit(child)
		}
	}
	visit(p.root)
	return len(seen)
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
