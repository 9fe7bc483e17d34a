// Package report gathers what is known of a frame, under the keys that info
// writes and select reads. A costly key is found only when it is asked for.
package report

import (
	"context"
	"math/big"
	"strings"

	"life/cli/internal/progress"
	"life/cli/internal/traits"
	"life/engine"
	"life/engine/analysis"
	"life/format"
	"life/pipe"
)

// An Examiner makes reports. It may be used by several goroutines.
type Examiner struct {
	Generations int64 // how far to look ahead for a fate
	Horizon     int64 // how far to look ahead for an outcome
	Meter       *progress.Meter
	// NotBackInShape, if set, is told when a large frame proves to have another shape at the
	// end of the look ahead. The search for a shorter cycle goes on, and may take minutes.
	NotBackInShape func(f pipe.Frame, generations int64)

	census analysis.Census
}

// A Report is what is known of one frame. Each field with a name in JSON is a key.
// A key is nil if it does not apply, or has not been found.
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
	Shape      string   `json:"shape"`

	Fate      string           `json:"fate"`
	SettledAt *int64           `json:"settled_at"`
	Period    *int64           `json:"period"`
	DX        *int64           `json:"dx"`
	DY        *int64           `json:"dy"`
	Speed     *string          `json:"speed"`
	Apgcode   *string          `json:"apgcode"`
	KnownAs   *string          `json:"known_as"`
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
	measured analysis.Cycle // the cycle that the statistics are about
}

// A part is a set of keys that are found together.
type part uint16

const (
	rulePart part = 1 << iota
	shapePart
	fatePart
	apgcodePart
	knownAsPart
	censusPart
	outcomePart
	cycleToMeasurePart
	measuresPart
	isotropicPart
	modPart
)

// partsFor returns what has to be found for a key, or for a member of one, such as "stats.mod".
func partsFor(key string) part {
	key, member, _ := strings.Cut(key, ".")
	switch key {
	case "rule":
		return rulePart
	case "shape":
		return shapePart
	case "fate", "settled_at", "period", "dx", "dy", "speed":
		return fatePart
	case "apgcode":
		return fatePart | apgcodePart
	case "known_as":
		return fatePart | apgcodePart | knownAsPart
	case "census":
		return censusPart
	case "outcome":
		return fatePart | outcomePart
	case "stats":
		return fatePart | cycleToMeasurePart | partsForStatistic(member)
	}
	return 0
}

// partsForStatistic returns what has to be found for a member of stats, or for all of them if given "".
func partsForStatistic(member string) part {
	switch member {
	case "":
		return measuresPart | isotropicPart | modPart
	case "min_isotropic_rule", "max_isotropic_rule":
		return isotropicPart
	case "mod":
		return modPart
	}
	return measuresPart
}

// isCostly reports whether finding a key takes more than a glance at the frame.
func isCostly(key string) bool { return partsFor(key)&^rulePart != 0 }

// unlessEmpty returns nil for the empty string, which JSON then writes as null.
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
		Name:       unlessEmpty(format.Plain(f.Name)),
		Generation: f.Generation,
		Population: f.Cells.Population(),
		X:          box.Min.X,
		Y:          box.Min.Y,
		Cols:       box.Cols(),
		Rows:       box.Rows(),
		RNG:        f.RNG,

		ctx:      ctx,
		examiner: e,
		engine:   options,
		frame:    f,
	}
	if f.Origin != nil {
		r.File = unlessEmpty(f.Origin.File)
	}
	return r
}

// Frame returns the frame that r is about, or the zero frame if r is nil.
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
	for _, step := range []struct {
		part part
		find func() error
	}{
		// A later part may use the results of earlier ones.
		{rulePart, r.findRule},
		{shapePart, r.findShape},
		{censusPart, r.findCensus},
		{fatePart, r.findFate},
		{apgcodePart, r.findApgcode},
		{knownAsPart, r.findKnownAs},
		{outcomePart, r.findOutcome},
		{cycleToMeasurePart, r.findCycleToMeasure},
		{measuresPart, r.findMeasures},
		{isotropicPart, r.findIsotropicRange},
		{modPart, r.findMod},
	} {
		if wanted&step.part == 0 {
			continue
		}
		if err := step.find(); err != nil {
			return err
		}
	}
	return nil
}

func (r *Report) findRule() error {
	r.Rule = r.frame.Rule.String()
	return nil
}

func (r *Report) findShape() error {
	end := r.examiner.Meter.Begin("finding the shape")
	defer end()
	shape, err := traits.ShapeOf(r.frame.Frame, r.engine.MaxMemory)
	r.Shape = string(shape)
	return err
}

func (r *Report) findCensus() (err error) {
	end := r.examiner.Meter.Begin("taking the census")
	defer end()
	r.Census, err = r.examiner.census.Count(r.ctx, r.frame.Pattern(), r.engine)
	return err
}

// A tellingEngine passes on what [analysis.Settle] learns on its way.
type tellingEngine struct {
	engine.Options
	report *Report
}

func (e tellingEngine) NotBackInShape(generations int64) {
	const large = 1 << 13 // With fewer cells, the full answer is seldom long in coming.
	tell := e.report.examiner.NotBackInShape
	if tell != nil && e.report.frame.Cells.Count() > large {
		tell(e.report.frame, generations)
	}
}

func (r *Report) findFate() (err error) {
	r.cycle, err = analysis.Settle(r.ctx, r.frame.Pattern(), r.examiner.Generations, tellingEngine{r.engine, r})
	if err != nil {
		return err
	}
	fate := r.cycle.Fate()
	r.Fate = string(fate)
	r.Speed = unlessEmpty(r.cycle.Speed())
	if fate == analysis.Unsettled {
		return nil
	}
	r.SettledAt = &r.cycle.First.Generation
	if fate != analysis.Extinct {
		r.Period = &r.cycle.Period
		r.DX, r.DY = &r.cycle.Move.X, &r.cycle.Move.Y
	}
	return nil
}

func (r *Report) findApgcode() error {
	if r.Period == nil {
		return nil
	}
	end := r.examiner.Meter.Begin("finding the apgcode")
	defer end()
	code, err := r.cycle.ApgcodeOnPlane(r.ctx, r.engine)
	r.Apgcode = unlessEmpty(code)
	return err
}

func (r *Report) findKnownAs() error {
	if r.Apgcode != nil {
		r.KnownAs = unlessEmpty(r.nameOf(*r.Apgcode))
	}
	return nil
}

// nameOf returns the common name of an object under the frame's rule, or "".
func (r *Report) nameOf(apgcode string) string { return traits.Name(apgcode, r.frame.Rule) }
