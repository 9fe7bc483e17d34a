package cli

import (
	"cmp"
	"fmt"
	"strings"

	"life/engine/soup"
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
	Count whole       `group:"Input:" placeholder:"K" min:"1" help:"How many soups; their --rng numbers follow one another."`
	recipeFlags
	setupFlags
	outputFlags
}

func (*newCommand) Help() string {
	return `Examples:

  life new --list
  life new glider -o glider.rle
  life new soup --size 64 64 --random 0.3 --rng 7
  life new soup --symmetry D8_1 --count 10 | life info`
}

func (c *newCommand) settings() settings {
	return settings{output: c.Output}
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
		cols, rows := cmp.Or(setup.Cols, pipe.DefaultSide), cmp.Or(setup.Rows, pipe.DefaultSide)
		if c.Root != nil || c.Symmetry != "" && c.Symmetry != symmetryValue(soup.Asymmetric) {
			cols, rows = pipe.DefaultSide, pipe.DefaultSide // these do not fill a grid
		}
		recipe, err := c.recipe(cols, rows)
		if err != nil {
			return err
		}
		frames = c.soups(recipe)
	case !known:
		return badUsage(hint, "unknown pattern %q", c.Name)
	case c.given() || c.Count.given:
		return badUsage("", "--size, --random, --rng, --count, --symmetry and --root are for soups")
	default:
		frames = pipe.Of(builtin.Frame())
	}
	return c.write(s, pipe.Map(frames, setup.Apply))
}

func (c *newCommand) soups(recipe soup.Recipe) pipe.Stream {
	return func(yield func(pipe.Frame, error) bool) {
		first := c.first()
		for i := range uint64(c.Count.or(1)) {
			if !yield(pipe.SoupOf(recipe, first+i), nil) {
				return
			}
		}
	}
}
