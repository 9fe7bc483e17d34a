package viewer

import (
	"context"
	"fmt"
	"time"

	"life/engine"
	"life/engine/analysis"
)

// An outcome says what becomes of the pattern in one save of a watched file.
type outcome struct {
	revision int64
	text     string
}

// Foresee finds what becomes of a save's first frame, in the background, and
// then says it in the status line. It gives up when ctx ends.
func (v *Viewer) Foresee(ctx context.Context, f engine.Frame, options engine.Options) {
	// The first picture is drawn sooner if the analysis does not compete with it.
	const delay = 30 * time.Millisecond
	time.AfterFunc(delay, func() {
		found, err := analysis.Foresee(ctx, f.Pattern(), analysis.DefaultHorizon, options)
		v.change(func() {
			if err == nil && ctx.Err() == nil {
				v.outcome = outcome{revision: f.Revision, text: brief(found, f.Generation)}
			}
		})
	})
}

// brief says in a few words what becomes of a frame of the given generation.
func brief(o analysis.Outcome, generation int64) string {
	var when string
	if o.Lifespan > generation {
		when = fmt.Sprint(" from generation ", o.Lifespan)
	}
	switch o.Kind {
	case analysis.Extinct:
		return "extinct" + when
	case analysis.Still:
		return "still life" + when
	case analysis.Oscillator:
		return fmt.Sprintf("oscillator%s, period %d", when, o.Period)
	case analysis.Spaceship:
		return fmt.Sprintf("spaceship%s, %s", when, o.Speed())
	case analysis.Ash:
		return fmt.Sprintf("ash%s, %s cells", when, o.FinalPopulation)
	case analysis.Gun:
		return fmt.Sprint("gun, period ", o.Period)
	case analysis.Puffer:
		return "puffer, " + o.Speed()
	}
	return "outcome unknown"
}
