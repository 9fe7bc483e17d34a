package analysis

import (
	"fmt"

	"life/engine/cells"
	"life/internal/integer"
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
// It returns "" for a cycle that does not move.
func (c Cycle) Speed() string {
	along := max(abs(c.Move.X), abs(c.Move.Y))
	across := min(abs(c.Move.X), abs(c.Move.Y))
	switch {
	case along == 0:
		return ""
	case across == 0:
		return fractionOfC(along, c.Period) + " orthogonal"
	case across == along:
		return fractionOfC(along, c.Period) + " diagonal"
	}
	return fmt.Sprintf("(%d,%d)c/%d oblique", along, across, c.Period)
}

// fractionOfC writes a speed in lowest terms, such as "2c/5", "c/2" or "c".
func fractionOfC(distance, period int64) string {
	divisor := integer.GCD(distance, period)
	speed := "c"
	if distance > divisor {
		speed = fmt.Sprintf("%dc", distance/divisor)
	}
	if period > divisor {
		speed += fmt.Sprintf("/%d", period/divisor)
	}
	return speed
}
