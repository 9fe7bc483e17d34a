package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"life/cli/internal/progress"
	"life/cli/internal/report"
	"life/engine/soup"
	"life/format"
	"life/internal/plural"
	"life/pipe"
	"life/pipe/atomicfile"
)

type searchCommand struct {
	Files   []string `arg:"" optional:"" name:"file" help:"With --sum, results that were written with --json. The default is stdin."`
	Count   whole    `placeholder:"N" min:"1" help:"How many soups to run: 10000 by default."`
	Forever bool     `help:"Go on until Ctrl-C."`
	Sum     bool     `help:"Add up the results of searches, instead of searching."`
	recipeFlags
	setupFlags
	JSON   bool   `name:"json" help:"Write the result as one JSON object."`
	Output string `short:"o" placeholder:"FILE" help:"Write the result to FILE. It is JSON if the name ends in .json."`
}

func (*searchCommand) Help() string {
	return `A soup is a random pattern. What it leaves when it settles is counted by object.
Ctrl-C writes the result so far.

Examples:

  life search --count 1e6 --symmetry D2_+1
  life search --rule highlife --rng 0 --forever -o first.json
  life search --sum first.json second.json`
}

func (*searchCommand) settings() settings { return settings{} }

func (c *searchCommand) run(s *session) error {
	if namesFile(c.Output) {
		if err := checkPatternName(c.Output); err != nil {
			return err
		}
		if err := s.checkWritable(c.Output); err != nil {
			return err
		}
		s.writesElsewhere.Store(true)
	}
	describesSoups := c.Count.given || c.Forever || c.asksForSoup() || c.setupFlags != setupFlags{}
	switch {
	case c.Sum && describesSoups:
		return badUsage("drop the other flags", "--sum takes its settings from the results")
	case c.Sum:
		return c.sum(s)
	case len(c.Files) > 0:
		return badUsage("--count N says how many, and --sum adds up the results in files",
			"search makes its own soups, so it has no use for %q", c.Files[0])
	case c.Forever && c.Count.given:
		return badUsage("drop one of them", "--forever and --count contradict each other")
	}
	search, soups, err := c.plan(s)
	if err != nil {
		return err
	}
	return c.search(s, search, soups)
}

// plan returns the search that the flags ask for, and the numbers of its soups.
func (c *searchCommand) plan(s *session) (*soup.Search, soup.Range, error) {
	soups := soup.Range{First: c.first(), Soups: uint64(c.Count.or(10_000))}
	if c.Forever {
		// Take every number up to 2^64-1. From 0 that would be 2^64 soups, which a uint64
		// cannot hold, so the last is then left out.
		soups.Soups = math.MaxUint64 - max(soups.First, 1) + 1
	}
	if !soups.Fits() {
		return nil, soups, badUsage("give a lower --rng", "the soups would be numbered past 2^64-1")
	}
	recipe, err := c.recipe(pipe.DefaultSide, pipe.DefaultSide)
	if err != nil {
		return nil, soups, err
	}
	setup, err := c.setup(s)
	if err != nil {
		return nil, soups, err
	}
	// Setting up a soup of one cell shows which rule and grid the flags amount to.
	first, err := setup.Apply(pipe.SoupOf(soup.Recipe{Rows: 1, Cols: 1}, 0))
	if err != nil {
		return nil, soups, err
	}
	search, err := soup.NewSearch(recipe, first.Rule)
	if err != nil {
		return nil, soups, badUsage("life new soup --count N | life info tells what becomes of any soups", "%v", err)
	}
	return search, soups, nil
}

// A tally is the result of a search so far. After Ctrl-C the search may still be
// running while the result is written, so the tally is closed first.
type tally struct {
	mu     sync.Mutex
	result *soup.Result
	closed bool
}

// add counts a part of the search, unless the tally is closed.
func (t *tally) add(part *soup.Result) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed {
		return context.Canceled
	}
	return t.result.Add(part)
}

// close returns the result, which will not change again.
func (t *tally) close() *soup.Result {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed = true
	return t.result
}

// soupsToJudgeBy is how many soups are run before a rule is judged too wild to search.
const soupsToJudgeBy = 20

// search runs the soups. The result is written as the session ends, so that
// Ctrl-C writes it too.
func (c *searchCommand) search(s *session, search *soup.Search, soups soup.Range) error {
	result := search.NewResult(soups.First)
	counted := &tally{result: result}
	meter := s.workMeter()
	s.onExit(func(failed bool) error {
		final := counted.close()
		meter.Finish()
		if failed || s.readerLeft.Load() {
			return nil
		}
		err := c.write(s, final)
		if final.Soups < soups.Soups {
			s.note(fmt.Sprintf("stopped after %s; --rng %d goes on from there", plural.Count(final.Soups, "soup"), final.First+final.Soups))
		}
		return err
	})

	sample := min(soupsToJudgeBy, soups.Soups)
	judged := false
	for part, err := range search.Run(s.ctx, soups) {
		if err != nil {
			return err
		}
		if err := counted.add(part); err != nil {
			return err
		}
		if !judged && result.Soups >= sample {
			judged = true
			warnIfFewSettle(s, result, sample)
		}
		left := int64(progress.Unknown)
		if !c.Forever {
			left = int64(soups.Soups - result.Soups)
		}
		meter.Count("soup", int64(result.Soups), left)
	}
	return nil
}

// warnIfFewSettle warns if four in five of a result's first soups did not settle.
func warnIfFewSettle(s *session, result *soup.Result, sample uint64) {
	var failed uint64
	for _, number := range slices.Concat(result.Growing, result.Unsettled) {
		if number-result.First < sample {
			failed++
		}
	}
	mostFailed := 5*failed >= 4*sample
	if sample <= 1 || !mostFailed {
		return
	}
	hint := "smaller or sparser soups may settle: try --size or --random"
	if result.Root != nil {
		hint = "smaller or sparser soups may settle: drop --root, and try --size or --random"
	}
	s.warn(&format.Error{
		Problem: fmt.Sprintf("%d of the first %d soups grow or do not settle under %s, so there will be little to count",
			failed, sample, result.Rule),
		Hint: hint,
	})
}

func (c *searchCommand) write(s *session, r *soup.Result) error {
	var text bytes.Buffer
	namesJSON := extensionOf(strings.TrimSuffix(c.Output, ".gz")) == "json"
	if c.JSON || namesJSON {
		if err := json.NewEncoder(&text).Encode(r); err != nil {
			return err
		}
	} else {
		text.WriteString(report.SearchText(r, c.remakeCommand(r)))
	}
	if !namesFile(c.Output) {
		return s.print(text.String())
	}
	file, err := atomicfile.Create(c.Output)
	if err != nil {
		return err
	}
	_, err = text.WriteTo(file)
	return file.Commit(err)
}
