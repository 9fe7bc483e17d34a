package analysis

import (
	"fmt"

	"life/engine/cells"
)

// A Fate is what becomes of a pattern.
type Fate string

// The fates. Unsettled also counts, in a census, what does not repeat.
const (
	Extinct    Fate = "extinct"
	Still      Fate = "still"
	Oscillator Fate = "oscillator"
	Spaceship  Fate = "spaceship"
	Unsettled  Fate = "unsettled"
)

// Fate returns what the cycle amounts to.
func (c Cycle) Fate() Fate {
	switch {
	case c.Period == 0:
		return Unsettled
	case c.Move != cells.Point{}:
		return Spaceship
	case c.Period > 1:
		return Oscillator
	case c.First.Cells.Empty():
		return Extinct
	}
	return Still
}

// Speed returns a spaceship's speed as people write it, such as "c/4 diagonal".
func (c Cycle) Speed() string {
	move := c.Move
	along, across, period := max(move.X, -move.X), max(move.Y, -move.Y), c.Period
	along, across = max(along, across), min(along, across)
	if along == 0 {
		return ""
	}
	if across != 0 && across != along {
		return fmt.Sprintf("(%d,%d)c/%d oblique", along, across, period)
	}
	divisor, speed := gcd(along, period), "c"
	if along > divisor {
		speed = fmt.Sprint(along/divisor, speed)
	}
	if period > divisor {
		speed += fmt.Sprint("/", period/divisor)
	}
	if across == 0 {
		return speed + " orthogonal"
	}
	return speed + " diagonal"
}
