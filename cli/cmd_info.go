package cli

import (
	"context"
	"encoding/json"
	"fmt"

	"life/cli/internal/report"
	"life/engine"
	"life/pipe"
)

type infoCommand struct {
	filesArgument
	lookAheadFlag
	JSON   bool `name:"json" help:"Write a JSON object for each frame, one to a line."`
	Stats  bool `help:"Also measure the pattern's cycle, if it has one."`
	Census bool `help:"Also count the separate objects in each frame."`
	Total  bool `help:"Write only the census, summed over all the frames."`
	inputFlags
	engineFlags
}

func (*infoCommand) Help() string {
	return `life help keys explains each key of the answer.

Examples:

  life info acorn
  life info --stats pentadecathlon
  life info --json *.rle | jq -r 'select(.fate == "spaceship") | .speed'
  life step -n 1200 r-pentomino | life info --census`
}

func (c *infoCommand) settings() settings {
	return settings{engine: c.options(), files: c.Files}
}

func (c *infoCommand) run(s *session) error {
	if c.Total && c.Stats {
		return badUsage("drop one of them", "--total writes only the census, so it leaves no place for --stats")
	}
	in, err := c.open(s, c.Files)
	if err != nil {
		return err
	}
	keys := c.keys()
	examiner, options := c.examiner(s)
	defer examiner.Meter.Finish()
	if c.Generations.given {
		examiner.NotBackInShape = func(f pipe.Frame, generations int64) {
			news := fmt.Errorf("it is not back in its shape after %d generations; still looking for a shorter cycle", generations)
			s.note(pipe.Blame(f, news).Error())
		}
	}
	examine := func(ctx context.Context, f pipe.Frame, options engine.Options) (*report.Report, error) {
		r := examiner.Begin(ctx, f, options)
		return r, r.Find(keys...)
	}
	sum := report.NewTotal()
	for r, err := range pipe.Parallel(s.ctx, in.stream(), options, examine) {
		if s.failures.Skip(r.Frame(), err) {
			continue
		}
		if err != nil {
			return err
		}
		examiner.Meter.FrameDone(!c.Total && s.mayWriteToTerminal())
		if !c.Total {
			if err := c.write(s, r, sum.Patterns > 0); err != nil {
				return err
			}
		}
		sum.Add(r)
	}
	examiner.Meter.Finish()
	if c.Total {
		return c.write(s, sum, false)
	}
	return nil
}

// keys returns the keys to find, besides those that cost nothing.
func (c *infoCommand) keys() []string {
	if c.Total {
		return []string{"census"}
	}
	keys := []string{"rule", "shape", "fate", "apgcode", "known_as", "outcome"}
	if c.Stats {
		keys = append(keys, "stats")
	}
	if c.Census {
		keys = append(keys, "census")
	}
	return keys
}

// write prints a report or a total. In text, a blank line parts it from any before it.
func (c *infoCommand) write(s *session, value fmt.Stringer, followsAnother bool) error {
	switch {
	case c.JSON:
		return json.NewEncoder(s.stdout).Encode(value)
	case followsAnother:
		return s.print("\n" + value.String())
	}
	return s.print(value.String())
}
