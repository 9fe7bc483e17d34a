package skip

import "testing"

// A counter counts up to the end of a cycle, and then goes back to the cycle's start.
type counter struct{ lifespan, period int64 }

func (c counter) at(generation int64) int64 {
	if generation < c.lifespan {
		return generation
	}
	return c.lifespan + (generation-c.lifespan)%c.period
}

func TestSkippingEndsWhereSteppingWould(t *testing.T) {
	const end = 1e18 + 7
	for _, c := range []counter{{0, 1}, {0, 1000}, {1000, 1}, {777, 333}} {
		var generation, value, saved int64
		skipper := New(0, 4, func() { saved = value }, func(int64) bool { return value == saved })
		mostSteps := 5*(c.lifespan+c.period) + 8
		for steps := int64(0); generation < end; steps++ {
			if steps > mostSteps {
				t.Fatalf("%+v is still being stepped after %d steps", c, steps)
			}
			value = c.at(value + 1)
			generation++
			count, length := skipper.Periods(generation, end-generation)
			generation += count * length
		}
		if generation != end || value != c.at(end) {
			t.Errorf("%+v ends with %d at generation %d, want %d", c, value, generation, c.at(end))
		}
	}
}

func TestSingleStepsAreNotCompared(t *testing.T) {
	skipper := New(0, 1, func() { t.Error("a copy was made") }, nil)
	for generation := range int64(100) {
		skipper.Periods(generation+1, 0)
	}
}
