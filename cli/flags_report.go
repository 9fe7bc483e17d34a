package cli

import (
	"life/cli/internal/report"
	"life/engine"
)

// lookAheadFlag is for the commands that report on frames.
type lookAheadFlag struct {
	Generations whole `short:"n" placeholder:"N" help:"How many generations to look ahead: 10000 by default."`
}

// examiner returns an examiner that shows its progress, and the engine for it.
func (f lookAheadFlag) examiner(s *session) (*report.Examiner, engine.Options) {
	e, options := &report.Examiner{Generations: f.Generations.or(10_000), Meter: s.workMeter()}, s.engine
	if e.Meter != nil {
		options.Progress = func(generation int64) { e.Meter.Generation(generation, -1) }
	}
	return e, options
}
