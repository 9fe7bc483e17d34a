// Package skip lets an algorithm jump ahead once its pattern has begun to repeat.
//
// It uses Brent's method. The pattern is compared with one saved copy of itself, and
// that copy is replaced at intervals that double. Sooner or later the copy lies within
// the cycle and is kept for longer than the period, and then the two match. From then
// on, any whole number of periods can be skipped.
package skip

// A Skipper watches one pattern for a repeat.
type Skipper struct {
	save    func()
	matches func(age int64) bool

	hasCopy bool
	savedAt int64 // the generation of the copy, or the first one if there is no copy yet
	keepFor int64 // the generations after savedAt at which the next copy is due
	period  int64
}

// New returns a skipper for a pattern that is at the given generation.
//
// Save must make a copy of the pattern. Matches must report whether the pattern
// repeats that copy, which was made age generations ago. The first copy is made after
// firstSave generations, which should take far longer to step than a copy takes to make.
func New(generation, firstSave int64, save func(), matches func(age int64) bool) Skipper {
	return Skipper{save: save, matches: matches, savedAt: generation, keepFor: firstSave}
}

// Periods is called after a step has brought the pattern to a generation. It returns
// how many whole periods fit in the generations that are left to do, and their length.
// Both are 0 if no repeat has been found. The length may be a multiple of the true period.
func (s *Skipper) Periods(generation, left int64) (count, length int64) {
	// A caller that stops at every generation has nothing to skip, so it should not
	// pay for the comparing.
	if s.period == 0 && left > 0 {
		s.look(generation)
	}
	if s.period == 0 {
		return 0, 0
	}
	return left / s.period, s.period
}

func (s *Skipper) look(generation int64) {
	age := generation - s.savedAt
	switch {
	case s.hasCopy && s.matches(age):
		s.period = age
	case age >= s.keepFor:
		s.save()
		s.hasCopy = true
		s.savedAt = generation
		s.keepFor *= 2
	}
}
