package cli

import (
	"life/cli/internal/progress"
	"life/cli/internal/report"
	"life/engine"
	"life/engine/analysis"
)

// lookAheadFlag is for the commands that report on frames.
type lookAheadFlag struct {
	Generations whole `short:"n" placeholder:"N" help:"How many generations to look ahead. By default, 'fate' looks 10000 ahead and 'outcome' 100000."`
}

// examiner returns an examiner that shows its progress, and the engine for it.
func (f lookAheadFlag) examiner(s *session) (*report.Examiner, engine.Options) {
	examiner := &report.Examiner{
		Generations: f.Generations.or(10_000),
		Horizon:     f.Generations.or(analysis.DefaultHorizon),
		Meter:       s.workMeter(),
	}
	options := s.engine
	if examiner.Meter != nil {
		options.Progress = func(generation int64) { examiner.Meter.Generation(generation, progress.Unknown) }
	}
	return examiner, options
}
