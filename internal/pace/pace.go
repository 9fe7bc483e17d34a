// Package pace has the rates that the keys + and - step through. A rate is in
// frames a second, and 0 means as fast as possible.
package pace

import (
	"slices"
	"time"
)

var rates = []float64{0.5, 1, 2, 5, 10, 20, 30, 60, 120}

// Faster returns the next rate up. After the highest comes 0.
func Faster(rate float64) float64 {
	for _, next := range rates {
		if rate > 0 && next > rate {
			return next
		}
	}
	return 0
}

// Slower returns the next rate down, or the same rate if there is none.
func Slower(rate float64) float64 {
	for _, next := range slices.Backward(rates) {
		if rate == 0 || next < rate {
			return next
		}
	}
	return rate
}

// Interval returns the time between frames at a rate.
func Interval(rate float64) time.Duration {
	if rate == 0 {
		return 0
	}
	const mostSeconds = 1e9 // so that a tiny rate cannot overflow the duration
	return time.Duration(min(1/rate, mostSeconds) * float64(time.Second))
}
