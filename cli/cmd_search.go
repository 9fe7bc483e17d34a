package cli

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"sync"

	"life/cli/internal/report"
	"life/cli/internal/terminal"
	"life/engine/soup"
	"life/format"
	"life/pipe"
	"life/pipe/atomicfile"
)

type searchCommand struct {
	Files   []string `arg:"" optional:"" name:"file" help:"With --sum, results written with --json; stdin if there are none, or for '-'."`
	Count   whole    `placeholder:"N" min:"1" help:"How many soups: 10000 by default."`
	Forever bool     `help:"Go on until Ctrl-C."`
	Sum     bool     `help:"Add up the results of searches, instead of searching."`
	recipeFlags
	setupFlags
	JSON   bool   `group:"Output:" name:"json" help:"Write the result as one JSON object."`
	Output string `group:"Output:" short:"o" placeholder:"FILE" help:"Write to FILE; as JSON if it ends in .json."`
}

func (*searchCommand) Help() string {
	return `It runs the soups of life new soup until they settle. Ctrl-C writes the result so far.

Examples:

  life search --count 1e6 --symmetry D2_+1
  life search --rule highlife --rng 0 --forever -o first.json
  life search --sum first.json second.json`
}

func (c *searchCommand) run(s *session) error {
	if namesFile(c.Output) {
		// A file that cannot be written should say so now, not after a long search.
		if err := cmp.Or(checkPatternName(c.Output), atomicfile.CheckWritable(c.Output)); err != nil {
			return err
		}
		s.writesElsewhere.Store(true)
	}
	switch {
	case c.Sum && (c.Count.given || c.Forever || c.given() || c.setupFlags != setupFlags{}):
		return badUsage("drop the other flags", "--sum takes its settings from the results")
	case c.Sum:
		return c.sum(s)
	case len(c.Files) > 0:
		return badUsage("--count N says how many, and --sum adds up the results in files", "search makes its own soups, so it has no use for %q", c.Files[0])
	case c.Forever && c.Count.given:
		return badUsage("drop one of them", "--forever and --count contradict each other")
	}
	search, soups, err := c.plan(s)
	if err != nil {
		return err
	}
	return c.search(s, search, soups)
}

func (c *searchCommand) plan(s *session) (*soup.Search, soup.Range, error) {
	soups := soup.Range{First: c.first(), Soups: uint64(c.Count.or(10_000))}
	if c.Forever {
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

func (c *searchCommand) search(s *session, search *soup.Search, soups soup.Range) error {
	var mu sync.Mutex
	result, meter := search.NewResult(soups.First), s.workMeter()
	s.onExit(func(failed bool) error {
		mu.Lock() // for good, so that what is written is final
		meter.Finish()
		if failed || s.readerLeft.Load() {
			return nil
		}
		err := c.write(s, result)
		if result.Soups < soups.Soups {
			s.note(fmt.Sprintf("stopped after %d soups; --rng %d goes on from there", result.Soups, result.First+result.Soups))
		}
		return err
	})
	judged := false
	for part, err := range search.Run(s.ctx, soups) {
		mu.Lock()
		if err == nil {
			err = result.Add(part)
		}
		mu.Unlock()
		if err != nil {
			return err
		}
		if sample := min(20, soups.Soups); !judged && result.Soups >= sample {
			judged = true
			warnIfFewSettle(s, result, sample)
		}
		left := int64(-1)
		if !c.Forever {
			left = int64(soups.Soups - result.Soups)
		}
		meter.Count("soup", int64(result.Soups), left)
	}
	return nil
}

// warnIfFewSettle judges the rule by the first soups of a result.
func warnIfFewSettle(s *session, r *soup.Result, sample uint64) {
	var failed uint64
	for _, list := range [][]uint64{r.Growing, r.Unsettled} {
		for _, n := range list {
			if n-r.First < sample {
				failed++
			}
		}
	}
	if sample > 1 && 10*failed >= 8*sample {
		s.warn(&format.Error{
			Problem: fmt.Sprintf("%d of the first %d soups grow or do not settle under %s, so there will be little to count", failed, sample, r.Rule),
			Hint:    "smaller or sparser soups may settle: try --size or --random",
		})
	}
}

func (c *searchCommand) sum(s *session) error {
	names := c.Files
	if len(names) == 0 && terminal.Is(s.stdin) {
		return badUsage("name the files that life search --json wrote", "no result was given")
	} else if len(names) == 0 {
		names = []string{pipe.Stdin}
	}
	var sum *soup.Result
	for _, name := range names {
		err := readResults(s, name, func(r *soup.Result) error {
			if sum == nil {
				sum = r
				return nil
			}
			return sum.Add(r)
		})
		if err != nil {
			return err
		}
	}
	return c.write(s, sum)
}

// readResults passes on each result in a file, which must have one at least.
func readResults(s *session, name string, use func(*soup.Result) error) error {
	in := s.stdin
	if name != pipe.Stdin {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		in = file
	}
	var err error
	if extensionOf(name) == "gz" {
		in, err = gzip.NewReader(in)
	}
	decoder := json.NewDecoder(in)
	for n := 1; ; n++ {
		var r soup.Result
		if err == nil {
			err = decoder.Decode(&r)
		}
		switch {
		case errors.Is(err, io.EOF) && n > 1:
			return nil
		case errors.Is(err, io.EOF):
			err = errors.New("it is empty")
		case errors.Is(err, io.ErrUnexpectedEOF):
			err = errors.New("it is cut off")
		}
		place := fmt.Sprintf("%s: result %d", pipe.Title(name), n)
		if err := cmp.Or(err, r.Check()); err != nil {
			return &format.Error{Problem: fmt.Sprintf("%s cannot be read: %v", place, err), Hint: "--sum reads what life search --json writes"}
		}
		if err := use(&r); err != nil {
			return fmt.Errorf("%s cannot be added: %w", place, err)
		}
	}
}

func (c *searchCommand) write(s *session, r *soup.Result) error {
	var text bytes.Buffer
	if c.JSON || extensionOf(strings.TrimSuffix(c.Output, ".gz")) == "json" {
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
