package report

import (
	"fmt"
	"math/big"
	"strings"

	"life/engine/analysis"
	"life/engine/cells"
	"life/internal/plural"
)

// An Outcome is an [analysis.Outcome] as it is written.
type Outcome struct {
	Kind            string           `json:"kind"`
	Lifespan        *int64           `json:"lifespan"`
	FinalPopulation *big.Int         `json:"final_population"`
	Objects         map[string]int64 `json:"objects"`
	Period          *int64           `json:"period"`
	DX              *int64           `json:"dx"`
	DY              *int64           `json:"dy"`
	Speed           *string          `json:"speed"`
	Growth          *int64           `json:"growth"`
}

func (r *Report) findOutcome() error {
	end := r.examiner.Meter.Begin("finding the outcome")
	defer end()
	outcome, err := r.foresee()
	r.outcome = outcome
	r.Outcome = writtenOutcome(outcome)
	return err
}

// foresee uses the cycle that the fate found, if there is one, and otherwise looks further.
func (r *Report) foresee() (analysis.Outcome, error) {
	if r.cycle.Period == 0 {
		return analysis.Foresee(r.ctx, r.frame.Pattern(), r.examiner.Horizon, r.engine)
	}
	var code string
	if r.Apgcode != nil {
		code = *r.Apgcode
	}
	return r.cycle.Outcome(r.ctx, code, r.engine)
}

func writtenOutcome(o analysis.Outcome) Outcome {
	written := Outcome{
		Kind:            string(o.Kind),
		FinalPopulation: o.FinalPopulation,
		Objects:         o.Objects,
		Speed:           unlessEmpty(o.Speed()),
	}
	if o.Settles() {
		written.Lifespan = &o.Lifespan
	}
	if o.Period > 0 {
		written.Period = &o.Period
		written.DX, written.DY = &o.Move.X, &o.Move.Y
	}
	if o.Growth > 0 {
		written.Growth = &o.Growth
	}
	return written
}

// sentence says what becomes of the frame.
func (r *Report) sentence() string {
	o := r.outcome
	verb := "is"
	if o.Lifespan > r.Generation {
		verb = fmt.Sprintf("settles at generation %d into", o.Lifespan)
	}
	size := cellCount(o.FinalPopulation)
	switch o.Kind {
	case analysis.Extinct:
		if o.Lifespan == r.Generation {
			return "is empty"
		}
		return fmt.Sprint("dies out at generation ", o.Lifespan)
	case analysis.Still:
		return fmt.Sprintf("%s a still life of %s", verb, size)
	case analysis.Oscillator:
		return fmt.Sprintf("%s an oscillator of period %d, with %s", verb, o.Period, size)
	case analysis.Spaceship:
		return fmt.Sprintf("%s a %s spaceship of period %d, with %s", verb, o.Speed(), o.Period, size)
	case analysis.Ash:
		return fmt.Sprintf("%s %s of ash", verb, size)
	case analysis.Gun, analysis.Puffer:
		kind := string(o.Kind)
		if o.Move != (cells.Point{}) {
			kind = o.Speed() + " " + kind
		}
		return fmt.Sprintf("is a %s of period %d, which gains %s each period", kind, o.Period, cellCount(big.NewInt(o.Growth)))
	}
	if o.GaveUpAt != nil {
		return "is unknown: looking further takes too much work"
	}
	return "is unknown within " + plural.Count(r.examiner.Horizon, "generation")
}

func cellCount(n *big.Int) string {
	if text := n.String(); text != "1" {
		return text + " cells"
	}
	return "1 cell"
}

// outcomeText returns the lines that open the text form.
func (r *Report) outcomeText() string {
	if r.found&outcomePart == 0 {
		return ""
	}
	return item("outcome", strings.TrimPrefix(r.sentence(), "is "))
}

// objectsText lists the objects that are left or made.
func (r *Report) objectsText() string {
	var text string
	if len(r.outcome.Objects) > 0 && !r.objectsRepeatApgcode() {
		text = censusText("objects", r.outcome.Objects, r.nameOf)
	}
	return text + censusText("makes", r.outcome.Makes, r.nameOf)
}

// objectsRepeatApgcode reports whether the list of objects would add nothing. That
// is so if its one object is the pattern itself, and has no common name to show.
func (r *Report) objectsRepeatApgcode() bool {
	if r.Apgcode == nil {
		return false
	}
	objects := r.outcome.Objects
	isOnlyObject := len(objects) == 1 && objects[*r.Apgcode] == 1
	hasName := r.nameOf(*r.Apgcode) != ""
	return isOnlyObject && !hasName
}
