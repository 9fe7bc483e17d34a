package cli

import (
	"cmp"
	"fmt"
	"strings"

	"life/engine/soup"
	"life/pipe"
	"life/pipe/library"
)

// A patternName is a type of its own so that completion can offer the names.
type patternName string

func (patternName) choices() []string {
	names := []string{"soup"}
	for _, pattern := range library.All() {
		names = append(names, pattern.Name)
	}
	return names
}

type newCommand struct {
	Name  patternName `arg:"" optional:"" help:"A built-in pattern, or 'soup' for a random one."`
	List  bool        `help:"Name the built-in patterns."`
	Count whole       `placeholder:"K" min:"1" help:"How many soups to write. Their --rng numbers follow one another."`
	recipeFlags
	setupFlags
	outputFlags
	memoryFlag
}

func (*newCommand) Help() string {
	return `Examples:

  life new --list
  life new glider -o glider.rle
  life new soup --size 64 64 --random 0.3 --rng 7
  life new soup --symmetry D8_1 --count 10 | life info`
}

func (c *newCommand) settings() settings {
	return settings{engine: c.options(), output: c.Output}
}

func (c *newCommand) run(s *session) error {
	if c.List {
		return s.print(listOfPatterns())
	}
	setup, err := c.setup(s)
	if err != nil {
		return err
	}
	var frames pipe.Stream
	if c.Name == "soup" {
		frames, err = c.soups(s, setup)
	} else {
		frames, err = c.builtIn()
	}
	if err != nil {
		return err
	}
	return c.write(s, pipe.Map(frames, setup.Apply))
}

func listOfPatterns() string {
	patterns := library.All()
	width := 0
	for _, pattern := range patterns {
		width = max(width, len(pattern.Name))
	}
	var text strings.Builder
	for _, pattern := range patterns {
		fmt.Fprintf(&text, "%-*s  %s\n", width, pattern.Name, pattern.About)
	}
	return text.String()
}

func (c *newCommand) builtIn() (pipe.Stream, error) {
	const hint = "life new --list names the patterns, and life new soup makes a random one"
	pattern, known := library.Find(string(c.Name))
	switch {
	case c.Name == "":
		return nil, badUsage(hint, "expected the name of a pattern")
	case !known:
		return nil, badUsage(cmp.Or(patternHint(string(c.Name)), hint), "unknown pattern %q", c.Name)
	case c.asksForSoup() || c.Count.given:
		return nil, badUsage("", "--size, --random, --rng, --count, --symmetry and --root are for soups")
	}
	return pipe.Of(pattern.Frame()), nil
}

func (c *newCommand) soups(s *session, setup frameSetup) (pipe.Stream, error) {
	// A soup fills the grid of --dimensions, unless it has a symmetry or a root.
	isSymmetric := c.Symmetry != "" && c.Symmetry != symmetryValue(soup.Asymmetric)
	var cols, rows int64
	if !isSymmetric && c.Root == nil {
		cols, rows = setup.Cols, setup.Rows
	}
	recipe, err := c.recipe(cmp.Or(cols, pipe.DefaultSide), cmp.Or(rows, pipe.DefaultSide))
	if err != nil {
		return nil, err
	}
	numbers := soup.Range{First: c.first(), Soups: uint64(c.Count.or(1))}
	if !numbers.Fits() {
		return nil, badUsage("give a lower --rng or --count", "the soups would be numbered past 2^64-1")
	}
	return s.soups(recipe, numbers), nil
}
