package cli

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"life/engine/cells"
	"life/pipe"
)

type mergeCommand struct {
	Patterns []string           `arg:"" optional:"" name:"pattern" sep:"none" help:"Patterns to merge, each perhaps with @X,Y for its top-left corner; stdin if there are none, or for '-'."`
	Mode     choice[mergeModes] `placeholder:"MODE" help:"How cells combine; by default 'or', in which a later state replaces an earlier one."`
	Each     bool               `help:"Merge the other inputs into each frame of the first."`
	inputFlags
	outputFlags
}

type mergeModes struct{}

func (mergeModes) words() []string {
	return []string{string(pipe.Or), string(pipe.Xor), string(pipe.And), string(pipe.Minus)}
}

func (*mergeCommand) Help() string {
	return `The result has the first frame's rule, grid and generation.

Examples:

  life merge gosper-gun eater@24,10 | life info
  life merge --mode xor before.rle after.rle | life render
  life new soup --count 100 | life merge --each - block@20,20`
}

// respellPlacedStdin drops the name from "-@X,Y", which Kong would take for a flag.
func respellPlacedStdin(args []string) (respelt []string) {
	for _, arg := range args {
		if strings.HasPrefix(arg, pipe.Stdin+"@") {
			arg = arg[len(pipe.Stdin):]
		}
		respelt = append(respelt, arg)
	}
	return respelt
}

// cutPlace splits "NAME@X,Y", unless that is the name of a file.
func cutPlace(argument string) (name string, place *cells.Point, err error) {
	at := strings.LastIndexByte(argument, '@')
	if _, err := os.Stat(argument); err == nil || at < 0 {
		return argument, nil, nil
	}
	n, err := parseNumbers(argument[at+1:], "X,Y")
	if err != nil {
		return "", nil, badUsage("", "%s: after the @, %v", argument, err)
	}
	return cmp.Or(argument[:at], pipe.Stdin), &cells.Point{X: n[0], Y: n[1]}, nil
}

func (c *mergeCommand) settings() settings {
	return settings{output: c.Output}
}

func (c *mergeCommand) run(s *session) error {
	names, places := make([]string, len(c.Patterns)), make([]*cells.Point, len(c.Patterns))
	for i, argument := range c.Patterns {
		var err error
		names[i], places[i], err = cutPlace(argument)
		if err != nil {
			return err
		}
	}
	if i := slices.Index(names, pipe.Stdin); i >= 0 && slices.Contains(names[i+1:], pipe.Stdin) {
		return badUsage("", "only one of the patterns can be stdin")
	}
	in, err := c.open(s, names)
	if err != nil {
		return err
	}
	// Whatever open adds comes before the names: stdin, a soup, or the file of --seed.
	streams := in.unplacedStreams()
	for i, place := range places {
		if at := &streams[len(streams)-len(places)+i]; place != nil {
			*at = pipe.Map(*at, func(f pipe.Frame) (pipe.Frame, error) {
				f.Drawn, f.Cells = f.Cells.PlacedAt(*place).Bounds(), f.Cells.PlacedAt(*place)
				return f, nil
			})
		}
	}
	m := pipe.Merge{Mode: cmp.Or(pipe.Mode(c.Mode), pipe.Or), Clip: c.Clip, Strict: c.Strict}
	if !c.Rule.given {
		m.Warn = s.warn
	}
	merged := m.All(s.failures.Filter(pipe.Concat(streams...)))
	if c.Each {
		merged = m.Each(streams[0], s.failures.Filter(pipe.Concat(streams[1:]...)))
	}
	return c.write(s, pipe.Map(merged, func(f pipe.Frame) (pipe.Frame, error) {
		f, err := in.setup.Apply(f)
		return f, cmp.Or(err, f.Check())
	}))
}
