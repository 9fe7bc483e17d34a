// Package report gathers what is known of a frame, under the keys that info
// writes and select reads. A costly key is found only when it is asked for.
package report

import (
	"context"
	"math/big"

	"life/cli/internal/progress"
	"life/engine"
	"life/engine/analysis"
	"life/format"
	"life/pipe"
)

// An Examiner makes reports. It may be used by several goroutines.
type Examiner struct {
	Generations int64 // how far to look for a fate
	Horizon     int64 // and for an outcome
	Meter       *progress.Meter

	census analysis.Census
}

// A Report has nil for what does not apply, or has not been found.
type Report struct {
	File       *string  `json:"file"`
	Name       *string  `json:"name"`
	Rule       string   `json:"rule"`
	Generation int64    `json:"generation"`
	Population *big.Int `json:"population"`
	X          int64    `json:"x"`
	Y          int64    `json:"y"`
	Cols       int64    `json:"cols"`
	Rows       int64    `json:"rows"`
	RNG        *uint64  `json:"rng,omitempty"`

	Fate      string           `json:"fate"`
	SettledAt *int64           `json:"settled_at"`
	Period    *int64           `json:"period"`
	DX        *int64           `json:"dx"`
	DY        *int64           `json:"dy"`
	Speed     *string          `json:"speed"`
	Apgcode   *string          `json:"apgcode"`
	Census    map[string]int64 `json:"census,omitzero"`

	Outcome Outcome `json:"outcome"`
	Stats   **Stats `json:"stats,omitempty"` // left out unless asked for, and null if there is no cycle

	ctx      context.Context
	examiner *Examiner
	engine   engine.Options
	frame    pipe.Frame
	found    part
	cycle    analysis.Cycle
	outcome  analysis.Outcome
}

// A part is a set of keys that are found together.
type part uint8

const (
	rulePart part = 1 << iota
	fatePart
	apgcodePart
	censusPart
	outcomePart
	statsPart
)

// partsFor returns what has to be found for a key.
func partsFor(key string) part {
	switch key {
	case "rule":
		return rulePart
	case "fate", "settled_at", "period", "dx", "dy", "speed":
		return fatePart
	case "apgcode":
		return fatePart | apgcodePart
	case "census":
		return censusPart
	case "outcome":
		return fatePart | outcomePart
	case "stats":
		return fatePart | statsPart
	}
	return 0
}

func unlessEmpty(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// Begin returns a report with the keys that cost nothing.
func (e *Examiner) Begin(ctx context.Context, f pipe.Frame, options engine.Options) *Report {
	box := f.Cells.Bounds()
	r := &Report{
		Name: unlessEmpty(format.Plain(f.Name)), Generation: f.Generation, Population: f.Cells.Population(),
		X: box.Min.X, Y: box.Min.Y, Cols: box.Cols(), Rows: box.Rows(), RNG: f.RNG,
		ctx: ctx, examiner: e, engine: options, frame: f,
	}
	if f.Origin != nil {
		r.File = unlessEmpty(f.Origin.File)
	}
	return r
}

// Frame returns the frame that r is about, if there is a report.
func (r *Report) Frame() pipe.Frame {
	if r == nil {
		return pipe.Frame{}
	}
	return r.frame
}

// Find adds keys to the report, unless it has them already.
func (r *Report) Find(keys ...string) error {
	var wanted part
	for _, key := range keys {
		wanted |= partsFor(key) &^ r.found
	}
	r.found |= wanted
	if wanted&rulePart != 0 {
		r.Rule = r.frame.Rule.String()
	}
	var err error
	if wanted&censusPart != 0 {
		end := r.examiner.Meter.Begin("taking the census")
		r.Census, err = r.examiner.census.Count(r.ctx, r.frame.Pattern(), r.engine)
		end()
	}
	if wanted&fatePart != 0 && err == nil {
		err = r.findFate()
	}
	if wanted&apgcodePart != 0 && err == nil && r.Period != nil {
		end := r.examiner.Meter.Begin("finding the apgcode")
		var code string
		code, err = r.cycle.ApgcodeOnPlane(r.ctx, r.engine)
		r.Apgcode = unlessEmpty(code)
		end()
	}
	if wanted&outcomePart != 0 && err == nil {
		err = r.findOutcome()
	}
	if wanted&statsPart != 0 && err == nil {
		err = r.findStats()
	}
	return err
}

func (r *Report) findFate() (err error) {
	r.cycle, err = analysis.Settle(r.ctx, r.frame.Pattern(), r.examiner.Generations, r.engine)
	c := &r.cycle
	r.Fate, r.Speed = string(c.Fate()), unlessEmpty(c.Speed())
	if c.Fate() != analysis.Unsettled {
		r.SettledAt = &c.First.Generation
	}
	if c.Fate() != analysis.Unsettled && c.Fate() != analysis.Extinct {
		r.Period, r.DX, r.DY = &c.Period, &c.Move.X, &c.Move.Y
	}
	return err
}
