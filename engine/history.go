package engine

// A History remembers the latest frames of a run, to notice a steady state.
type History struct {
	Depth  int // how many frames it remembers
	frames []Frame
}

// Add remembers f. It returns the distance to the latest remembered frame that
// f repeats, or 0.
func (h *History) Add(f Frame) (period int64) {
	for i := len(h.frames) - 1; i >= 0 && period == 0; i-- {
		if f.Repeats(h.frames[i]) {
			period = f.Generation - h.frames[i].Generation
		}
	}
	h.frames = append(h.frames, f)
	for len(h.frames) > h.Depth {
		h.frames[0] = Frame{}
		h.frames = h.frames[1:]
	}
	return period
}
