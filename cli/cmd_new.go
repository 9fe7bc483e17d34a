package cli

import (
	"cmp"
	"fmt"
	"strings"

	"life/pipe"
	"life/pipe/library"
)

type patternName string

func (patternName) choices() []string {
	names := []string{"soup"}
	for _, b := range library.All() {
		names = append(names, b.Name)
	}
	return names
}

type newCommand struct {
	Name  patternName `arg:"" optional:"" help:"A built-in pattern, or 'soup'."`
	List  bool        `help:"Name the built-in patterns."`
	Size  sizeValue   `group:"Input:" placeholder:"ROWS COLS" help:"The size of a soup; 16 by 16 by default."`
	Count whole       `group:"Input:" placeholder:"K" min:"1" help:"How many soups; their --rng numbers follow one another."`
	soupFlags
	setupFlags
	outputFlags
}

func (*newCommand) Help() string {
	return `Examples:

  life new --list
  life new glider -o glider.rle
  life new soup --size 64 64 --random 0.3 --rng 7
  life new soup --count 1000 | life step -n 10000 | life info --census --total`
}

func (c *newCommand) run(s *session) error {
	if c.List {
		var text strings.Builder
		for _, b := range library.All() {
			fmt.Fprintf(&text, "%-15s %s\n", b.Name, b.About)
		}
		return s.print(text.String())
	}
	setup, err := c.setup(s)
	if err != nil {
		return err
	}
	const hint = "life new --list names the patterns, and life new soup makes a random one"
	var frames pipe.Stream
	switch builtin, known := library.Find(string(c.Name)); {
	case c.Name == "":
		return badUsage(hint, "expected the name of a pattern")
	case c.Name == "soup":
		frames = c.soups(cmp.Or(c.Size.cols, setup.Cols, pipe.DefaultSide), cmp.Or(c.Size.rows, setup.Rows, pipe.DefaultSide))
	case !known:
		return badUsage(hint, "unknown pattern %q", c.Name)
	case c.given() || c.Count.given || c.Size != sizeValue{}:
		return badUsage("", "--size, --random, --rng and --count are for soups")
	default:
		frames = pipe.Of(builtin.Frame())
	}
	return c.write(s, pipe.Map(frames, setup.Apply))
}

func (c *newCommand) soups(cols, rows int64) pipe.Stream {
	return func(yield func(pipe.Frame, error) bool) {
		first := c.seed()
		for i := range uint64(c.Count.or(1)) {
			if !yield(pipe.Soup(cols, rows, c.probability(), first+i), nil) {
				return
			}
		}
	}
}
