package cli

import (
	"slices"
	"strings"

	"life/format"
	"life/pipe"
)

type diffCommand struct {
	A      string     `arg:"" name:"file1" help:"A pattern, stream or folder; '-' is stdin."`
	B      string     `arg:"" name:"file2" help:"The one to compare it with."`
	Ignore aspectList `placeholder:"ASPECT,…" help:"What not to compare."`
	Quiet  bool       `short:"q" help:"Print nothing; the exit status tells."`
	fromFlag
	rulesFlag
	keepGoingFlag
}

// An aspect is something besides the cells that diff compares.
type aspect struct {
	name string
	// keeps is what ignoring the aspect leaves out of the comparison.
	keeps format.Keeps
}

var aspects = []aspect{
	{"position", format.KeepsPosition},
	{"orientation", format.KeepsPosition}, // Turning a pattern also moves it.
	{"generation", format.KeepsGeneration},
	{"rule", format.KeepsRule},
}

// An aspectList is the value of --ignore.
type aspectList []string

func (aspectList) choices() (names []string) {
	for _, a := range aspects {
		names = append(names, a.name)
	}
	return names
}

// comparison returns the comparison that ignores the aspects in the list.
func (l aspectList) comparison() (pipe.Comparison, error) {
	comparison := pipe.Comparison{IgnoreOrientation: slices.Contains(l, "orientation")}
	for _, name := range l {
		i := slices.Index(l.choices(), name)
		if i < 0 {
			return comparison, badUsage("", "--ignore: expected some of %s, not %q", strings.Join(l.choices(), ", "), name)
		}
		comparison.Ignore |= aspects[i].keeps
	}
	return comparison, nil
}

// statusDifferent is the exit status for inputs that differ.
const statusDifferent exitStatus = 1

func (*diffCommand) Help() string {
	return `Cells are always compared; position, generation and rule only where both formats keep them.
The exit status is 0 for the same, 1 for different, and 2 for trouble. The files of two folders
are paired by their paths without extension.

Examples:

  life diff glider.rle glider.cells
  life step -n 100 start.rle | life diff - golden.rle
  life diff --ignore orientation,generation a.rle b.rle
  life diff results/ golden/`
}

func (*diffCommand) settings() settings { return settings{} }

func (c *diffCommand) run(s *session) error {
	if c.A == pipe.Stdin && c.B == pipe.Stdin {
		return badUsage("", "only one of the two can be stdin")
	}
	comparison, err := c.Ignore.comparison()
	if err != nil {
		return err
	}
	// The answer is the exit status, so the work goes on even if nothing reads stdout.
	s.writesElsewhere.Store(true)
	tables, err := c.finder(s)
	if err != nil {
		return err
	}
	source := c.source(s)
	source.Tables = tables
	if c.Quiet {
		source.Warn = nil
	}
	var lacking format.Keeps // what the format of some frame does not keep
	read := func(inputs []*pipe.Input) pipe.Stream {
		return pipe.Map(source.Read(s.ctx, inputs...), func(f pipe.Frame) (pipe.Frame, error) {
			lacking |= ^f.Format.Keeps()
			return f, nil
		})
	}
	var verdict error
	inputs := c.resolve(s, c.A, c.B)
	for _, p := range c.pairs(inputs[0], inputs[1]) {
		text, err := p.compare(comparison, read)
		if err != nil && !s.failures.Skip(pipe.Frame{}, err) {
			return err
		}
		if text == "" {
			continue
		}
		verdict = statusDifferent
		if !c.Quiet {
			_ = s.print(text) // The status must say "different" even if this fails.
		}
	}
	if !c.Quiet {
		noteSkipped(s, lacking&^comparison.Ignore)
	}
	return verdict
}

// noteSkipped says which aspects a verdict does not cover.
func noteSkipped(s *session, skipped format.Keeps) {
	var names []string
	for _, a := range aspects {
		if skipped&a.keeps != 0 {
			names = append(names, a.name)
		}
		skipped &^= a.keeps // This keeps orientation from being named after position.
	}
	if names != nil {
		s.note("not compared, as the formats do not both keep it: " + strings.Join(names, ", "))
	}
}
