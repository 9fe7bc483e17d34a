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
	Patterns []string           `arg:"" optional:"" name:"pattern" sep:"none" help:"The patterns to merge. Add @X,Y to one to put its top-left corner there. '-' is stdin, the default."`
	Mode     choice[mergeModes] `placeholder:"MODE" help:"How the cells combine: 'or' by default."`
	Each     bool               `help:"Merge the other inputs into each frame of the first."`
	inputFlags
	outputFlags
	memoryFlag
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
	xy, err := parseNumbers(argument[at+1:], "X,Y")
	if err != nil {
		return "", nil, badUsage("", "%s: after the @, %v", argument, err)
	}
	return cmp.Or(argument[:at], pipe.Stdin), &cells.Point{X: xy[0], Y: xy[1]}, nil
}

func (c *mergeCommand) settings() settings {
	return settings{engine: c.options(), output: c.Output}
}

func (c *mergeCommand) run(s *session) error {
	names, places, err := c.namesAndPlaces()
	if err != nil {
		return err
	}
	in, err := c.open(s, names)
	if err != nil {
		return err
	}
	in.source.Movable = true
	// The streams of the names come last, after any of stdin, a soup or --seed.
	streams := in.unplacedStreams()
	named := streams[len(streams)-len(names):]
	for i, place := range places {
		if place != nil {
			named[i] = placedAt(named[i], *place)
		}
	}
	return c.write(s, pipe.Map(c.merged(s, streams), func(f pipe.Frame) (pipe.Frame, error) {
		f, err := in.setup.Apply(f)
		if err != nil {
			return f, err
		}
		return f, f.Check()
	}))
}

// namesAndPlaces splits each argument. Its place is nil if it has none.
func (c *mergeCommand) namesAndPlaces() (names []string, places []*cells.Point, err error) {
	for _, argument := range c.Patterns {
		name, place, err := cutPlace(argument)
		if err != nil {
			return nil, nil, err
		}
		if name == pipe.Stdin && slices.Contains(names, pipe.Stdin) {
			return nil, nil, badUsage("", "only one of the patterns can be stdin")
		}
		names = append(names, name)
		places = append(places, place)
	}
	return names, places, nil
}

// placedAt moves each frame so that its top-left corner is at place.
func placedAt(frames pipe.Stream, place cells.Point) pipe.Stream {
	return pipe.Map(frames, func(f pipe.Frame) (pipe.Frame, error) {
		f.Cells = f.Cells.PlacedAt(place)
		f.Drawn = f.Cells.Bounds()
		return f, nil
	})
}

func (c *mergeCommand) merged(s *session, streams []pipe.Stream) pipe.Stream {
	merge := pipe.Merge{Mode: cmp.Or(pipe.Mode(c.Mode), pipe.Or), Clip: c.Clip, Strict: c.Strict, MaxMemory: s.engine.MaxMemory}
	// With --rule, it does not matter whether the inputs agree on theirs.
	if !c.Rule.given {
		merge.Warn = s.warn
	}
	if c.Each {
		others := s.failures.Filter(pipe.Concat(streams[1:]...))
		return merge.Each(streams[0], others)
	}
	return merge.All(s.failures.Filter(pipe.Concat(streams...)))
}
