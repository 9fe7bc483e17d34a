package report

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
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

// Stats are [analysis.Stats] as they are written.
type Stats struct {
	MinPopulation *big.Int `json:"min_population"`
	MaxPopulation *big.Int `json:"max_population"`
	Heat          float64  `json:"heat"`
	Volatility    *float64 `json:"volatility"`
	MinRule       *string  `json:"min_rule"`
	MaxRule       *string  `json:"max_rule"`
}

func (r *Report) findOutcome() (err error) {
	defer r.examiner.Meter.Begin("finding the outcome")()
	if r.cycle.Period > 0 {
		var code string
		if r.Apgcode != nil {
			code = *r.Apgcode
		}
		r.outcome, err = r.cycle.Outcome(r.ctx, code, r.engine)
	} else {
		r.outcome, err = analysis.Foresee(r.ctx, r.frame.Pattern(), r.examiner.Horizon, r.engine)
	}
	o := &r.outcome
	r.Outcome = Outcome{Kind: string(o.Kind), FinalPopulation: o.FinalPopulation, Objects: o.Objects, Speed: unlessEmpty(o.Speed())}
	if o.Settles() {
		r.Outcome.Lifespan = &o.Lifespan
	}
	if o.Period > 0 {
		r.Outcome.Period, r.Outcome.DX, r.Outcome.DY = &o.Period, &o.Move.X, &o.Move.Y
	}
	if o.Growth > 0 {
		r.Outcome.Growth = &o.Growth
	}
	return err
}

func (r *Report) findStats() error {
	r.Stats = new(*Stats)
	cycle := r.cycle
	if cycle.Period == 0 {
		if err := r.Find("outcome"); err != nil {
			return err
		}
		cycle = r.outcome.Cycle
	}
	// A cycle of separate oscillators can be far longer than anything that was stepped.
	if cycle.Period == 0 || cycle.Period > r.examiner.Horizon || cycle.First.Cells.Empty() {
		return nil
	}
	defer r.examiner.Meter.Begin("measuring the cycle")()
	stats, err := cycle.Stats(r.ctx, r.engine)
	name := func(r *rule.Rule) *string {
		if r == nil {
			return nil
		}
		return new(r.String())
	}
	*r.Stats = &Stats{stats.MinPopulation, stats.MaxPopulation, stats.Heat, stats.Volatility, name(stats.MinRule), name(stats.MaxRule)}
	return err
}

// sentence says what becomes of the frame.
func (r *Report) sentence() string {
	o := r.outcome
	subject := "is"
	if o.Lifespan > r.Generation {
		subject = fmt.Sprintf("settles at generation %d into", o.Lifespan)
	}
	switch size := cellCount(o.FinalPopulation); o.Kind {
	case analysis.Extinct:
		if o.Lifespan == r.Generation {
			return "is empty"
		}
		return fmt.Sprint("dies out at generation ", o.Lifespan)
	case analysis.Still:
		return fmt.Sprintf("%s a still life of %s", subject, size)
	case analysis.Oscillator:
		return fmt.Sprintf("%s an oscillator of period %d, with %s", subject, o.Period, size)
	case analysis.Spaceship:
		return fmt.Sprintf("%s a %s spaceship of period %d, with %s", subject, o.Speed(), o.Period, size)
	case analysis.Ash:
		return fmt.Sprintf("%s %s of ash", subject, size)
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
	return fmt.Sprintf("is unknown within %d generations", r.examiner.Horizon)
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
	return item("outcome", new(strings.TrimPrefix(r.sentence(), "is ")))
}

// objectsText lists what is left or made, unless the apgcode has said it all.
func (r *Report) objectsText() string {
	conway, objects := r.frame.Rule.IsConway(), r.outcome.Objects
	if len(objects) == 0 || r.Apgcode != nil && len(objects) == 1 && objects[*r.Apgcode] == 1 && (!conway || analysis.CommonName(*r.Apgcode) == "") {
		objects = nil
	}
	return censusText("objects", objects, conway) + censusText("makes", r.outcome.Makes, conway)
}

func (r *Report) statsText() string {
	if r.Stats == nil || *r.Stats == nil {
		return ""
	}
	s := *r.Stats
	rounded := func(x *float64) *string {
		if x == nil {
			return nil
		}
		return new(strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(*x, 'f', 3, 64), "0"), "."))
	}
	text := item("cells", new(fmt.Sprint(s.MinPopulation, " to ", s.MaxPopulation))) + item("heat", rounded(&s.Heat)) + item("volatility", rounded(s.Volatility))
	if s.MinRule != nil {
		text += item("rules", new(*s.MinRule+" to "+*s.MaxRule))
	}
	return text
}
