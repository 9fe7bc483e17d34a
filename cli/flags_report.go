package cli

import (
	"life/cli/internal/report"
	"life/engine"
	"life/engine/analysis"
)

// lookAheadFlag is for the commands that report on frames.
type lookAheadFlag struct {
	Generations whole `short:"n" placeholder:"N" help:"How many generations to look ahead: 10000 for a fate and 100000 for an outcome by default."`
}

// examiner returns an examiner that shows its progress, and the engine for it.
func (f lookAheadFlag) examiner(s *session) (*report.Examiner, engine.Options) {
	e, options := &report.Examiner{Generations: f.Generations.or(10_000), Horizon: f.Generations.or(analysis.DefaultHorizon), Meter: s.workMeter()}, s.engine
	if e.Meter != nil {
		options.Progress = func(generation int64) { e.Meter.Generation(generation, -1) }
	}
	return e, options
}
