package engine

import "life/engine/cells"

// Summary returns the population, the bounds and a hash of the current generation, if
// they can be had without reading its cells. They then cost only as much as has changed
// since the last summary. The hashes of one universe are equal for equal cells, and
// seldom otherwise.
//
// Only tiles keep a summary. If ok is false, call [Universe.Frame] instead, which also
// reports whatever may be wrong.
func (u *Universe) Summary() (summary cells.Summary, ok bool) {
	if u.closed || !suitsContenders(u.frame.Rule) {
		return cells.Summary{}, false
	}
	// If the pattern cannot be loaded, the next step tries again and returns the error.
	if u.start() != nil {
		return cells.Summary{}, false
	}
	p, isPlane := u.algorithm.(*plane)
	if !isPlane || !p.onTiles() {
		return cells.Summary{}, false
	}
	summary = p.tiles.Summary()
	return summary, summary.Bounds.In(cells.Everywhere())
}
