package draw

import (
	"math/big"

	"life/engine"
)

// A series is the samples of one line of a plot. It keeps a bounded number of them,
// however many frames it is given. To do so it cuts the frames into stretches, and
// keeps only the lowest and the highest sample of each.
type series struct {
	name       string // of its pattern
	runs       int    // how many it holds; only a plot's last series may have several
	latest     sample
	population *big.Int // of the latest frame, exactly

	stretches []stretch
	halvings  int // how often stretches have been joined in pairs; each holds 2^halvings frames
	filled    int // frames in the last stretch
}

type sample struct {
	generation int64
	population float64
	run        int
}

// A stretch is its two extreme samples, in order.
type stretch [2]sample

// join returns the stretch that covers s and then t.
func (s stretch) join(t stretch) stretch {
	all := [...]sample{s[0], s[1], t[0], t[1]}
	low, high := 0, 0
	for i, candidate := range all {
		if candidate.population < all[low].population {
			low = i
		}
		if candidate.population >= all[high].population {
			high = i
		}
	}
	return stretch{all[min(low, high)], all[max(low, high)]}
}

// add adds a frame of the latest run.
func (s *series) add(f engine.Frame) {
	const mostStretches = 2048
	s.population = f.Cells.Population()
	s.latest.run = s.runs
	s.latest.generation = f.Generation
	s.latest.population, _ = s.population.Float64()
	single := stretch{s.latest, s.latest}
	if last := len(s.stretches) - 1; last >= 0 && s.filled < 1<<s.halvings {
		s.stretches[last] = s.stretches[last].join(single)
		s.filled++
		return
	}
	if len(s.stretches) == mostStretches {
		for i := range mostStretches / 2 {
			s.stretches[i] = s.stretches[2*i].join(s.stretches[2*i+1])
		}
		s.stretches = s.stretches[:mostStretches/2]
		s.halvings++
	}
	s.stretches = append(s.stretches, single)
	s.filled = 1
}

// samples returns the points of the line, in order.
func (s *series) samples() (samples []sample) {
	for _, extremes := range s.stretches {
		samples = append(samples, extremes[0], extremes[1])
	}
	// The line ends at the latest sample, even if that is no extreme of its stretch.
	return append(samples, s.latest)
}
