package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"life/cli/internal/progress"
	"life/engine"
	"life/engine/analysis"
	"life/format"
	"life/pipe"
)

type infoCommand struct {
	filesArgument
	Generations whole `short:"n" placeholder:"N" help:"How many generations to look ahead: 10000 by default."`
	JSON        bool  `name:"json" help:"Write one JSON object a line."`
	Census      bool  `help:"Count the separate objects in each frame as it stands."`
	Total       bool  `help:"Write only the census, summed over all frames."`
	inputFlags
	engineFlags

	census analysis.Census
	meter  *progress.Meter
}

func (*infoCommand) Help() string {
	return `Examples:

  life new lwss | life info
  life info --json *.rle | jq -r 'select(.fate == "spaceship") | .speed'
  life new r-pentomino | life step -n 1200 | life info --census
  life new soup --count 10000 | life step -n 10000 | life info --census --total`
}

func (c *infoCommand) run(s *session) error {
	in, err := c.open(s, c.Files)
	if err != nil {
		return err
	}
	m, options := s.workMeter(), c.options()
	c.meter = m
	defer m.Finish()
	if m != nil {
		options.Progress = func(generation int64) { m.Generation(generation, -1) }
	}
	sum := total{Census: map[string]int64{}, conway: true}
	for found, err := range pipe.Parallel(s.ctx, in.stream(), options, c.examine) {
		if err != nil {
			return err
		}
		m.FrameDone(!c.Total && s.mayWriteToTerminal())
		if !c.Total {
			if err := c.write(s, newReport(found), sum.Patterns > 0); err != nil {
				return err
			}
		}
		sum.add(found)
	}
	m.Finish()
	if c.Total {
		return c.write(s, sum, false)
	}
	return nil
}

// A finding is what was learnt about one frame.
type finding struct {
	Frame   pipe.Frame
	Cycle   analysis.Cycle
	Apgcode string           // of the cycle, if it has one
	Census  map[string]int64 // by apgcode
}

func (c *infoCommand) examine(ctx context.Context, f pipe.Frame, options engine.Options) (found finding, err error) {
	found.Frame = f
	if c.Census || c.Total {
		end := c.meter.Begin("taking the census")
		found.Census, err = c.census.Count(ctx, f.Pattern(), options)
		end()
	}
	if err != nil || c.Total {
		return found, err
	}
	found.Cycle, err = analysis.Settle(ctx, f.Pattern(), c.Generations.or(10_000), options)
	if err == nil && found.Cycle.Period > 0 {
		end := c.meter.Begin("finding the apgcode")
		defer end()
		found.Apgcode, err = found.Cycle.ApgcodeOnPlane(ctx, options)
	}
	return found, err
}

func (c *infoCommand) write(s *session, value fmt.Stringer, follows bool) error {
	switch {
	case c.JSON:
		return json.NewEncoder(s.stdout).Encode(value)
	case follows:
		return s.print("\n" + value.String())
	}
	return s.print(value.String())
}

// A report is a finding as it is written. What does not apply is null.
type report struct {
	Name       *string          `json:"name"`
	Rule       string           `json:"rule"`
	Generation int64            `json:"generation"`
	Population *big.Int         `json:"population"`
	X          int64            `json:"x"`
	Y          int64            `json:"y"`
	Cols       int64            `json:"cols"`
	Rows       int64            `json:"rows"`
	RNG        *uint64          `json:"rng,omitempty"`
	Fate       analysis.Fate    `json:"fate"`
	SettledAt  *int64           `json:"settled_at"`
	Period     *int64           `json:"period"`
	DX         *int64           `json:"dx"`
	DY         *int64           `json:"dy"`
	Speed      *string          `json:"speed"`
	Apgcode    *string          `json:"apgcode"`
	Census     map[string]int64 `json:"census,omitzero"`

	conway bool
}

func unlessEmpty(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func newReport(found finding) report {
	f, box, cycle := found.Frame, found.Frame.Cells.Bounds(), found.Cycle
	r := report{
		Name: unlessEmpty(format.Plain(f.Name)), Rule: f.Rule.String(), Generation: f.Generation, Population: f.Cells.Population(),
		X: box.Min.X, Y: box.Min.Y, Cols: box.Cols(), Rows: box.Rows(), RNG: f.RNG,
		Fate: cycle.Fate(), Speed: unlessEmpty(cycle.Speed()), Census: found.Census, conway: f.Rule.IsConway(),
	}
	if r.Fate != analysis.Unsettled {
		r.SettledAt = &cycle.First.Generation
	}
	if r.Fate != analysis.Unsettled && r.Fate != analysis.Extinct {
		r.Period, r.DX, r.DY, r.Apgcode = &cycle.Period, &cycle.Move.X, &cycle.Move.Y, unlessEmpty(found.Apgcode)
	}
	return r
}

// item returns a line of the text form, or nothing for a nil value.
func item[T any](key string, value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprintf("%-11s %v\n", key, *value)
}

func (r report) String() string {
	text := item("name", r.Name) + item("rule", &r.Rule) + item("generation", &r.Generation) + item("population", &r.Population) +
		item("box", new(fmt.Sprintf("x=%d y=%d cols=%d rows=%d", r.X, r.Y, r.Cols, r.Rows))) + item("rng", r.RNG) +
		item("fate", &r.Fate) + item("settled_at", r.SettledAt) + item("period", r.Period)
	if r.Fate == analysis.Spaceship {
		text += item("dx", r.DX) + item("dy", r.DY) + item("speed", r.Speed)
	}
	return text + item("apgcode", r.Apgcode) + censusText(r.Census, r.conway)
}

// censusText lists the commonest objects first.
func censusText(census map[string]int64, conway bool) string {
	if census == nil {
		return ""
	}
	codes := slices.SortedFunc(maps.Keys(census), func(a, b string) int {
		return cmp.Or(cmp.Compare(census[b], census[a]), cmp.Compare(a, b))
	})
	var text strings.Builder
	text.WriteString("census\n")
	for _, code := range codes {
		line := fmt.Sprintf("  %*d  %-16s", len(fmt.Sprint(census[codes[0]])), census[code], code)
		if conway {
			line += "  " + analysis.CommonName(code)
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

type total struct {
	Patterns int64            `json:"patterns"`
	Census   map[string]int64 `json:"census"`

	conway bool
}

func (t *total) add(found finding) {
	t.Patterns++
	t.conway = t.conway && found.Frame.Rule.IsConway()
	for code, count := range found.Census {
		t.Census[code] += count
	}
}

func (t total) String() string { return item("patterns", &t.Patterns) + censusText(t.Census, t.conway) }
