package cli

import (
	"fmt"
	"slices"
	"strings"

	"life/format"
	"life/format/draw"
	"life/pipe"
)

type diffCommand struct {
	A      string     `arg:"" name:"file1" help:"A pattern or stream; '-' is stdin."`
	B      string     `arg:"" name:"file2" help:"The one to compare it with."`
	Ignore aspectList `placeholder:"ASPECT,…" help:"What not to compare."`
	Quiet  bool       `short:"q" help:"Print nothing; the exit status tells."`
	fromFlag
}

type aspectList []string

func (aspectList) choices() []string {
	return []string{"position", "orientation", "generation", "rule"}
}

// aspectKeeps is what ignoring each of the choices leaves out. A turned pattern has no one position.
var aspectKeeps = [...]format.Keeps{format.KeepsPosition, format.KeepsPosition, format.KeepsGeneration, format.KeepsRule}

func (*diffCommand) Help() string {
	return `Cells are always compared; position, generation and rule only where both formats keep them.
The exit status is 0 for the same, 1 for different, and 2 for trouble.

Examples:

  life diff glider.rle glider.cells
  life step -n 100 start.rle | life diff - golden.rle
  life diff --ignore orientation,generation a.rle b.rle`
}

func (c *diffCommand) run(s *session) error {
	if c.A == pipe.Stdin && c.B == pipe.Stdin {
		return badUsage("", "only one of the two can be stdin")
	}
	var comparison pipe.Comparison
	for _, aspect := range c.Ignore {
		i := slices.Index(c.Ignore.choices(), aspect)
		if i < 0 {
			return badUsage("", "--ignore: expected some of %s, not %q", strings.Join(c.Ignore.choices(), ", "), aspect)
		}
		comparison.Ignore |= aspectKeeps[i]
		comparison.IgnoreOrientation = comparison.IgnoreOrientation || aspect == "orientation"
	}
	s.writesElsewhere.Store(true) // the answer is the status, whoever reads stdout
	source := c.source(s)
	if c.Quiet {
		source.Warn = nil
	}
	var lacking format.Keeps
	read := func(name string) pipe.Stream {
		return pipe.Map(source.Files(name), func(f pipe.Frame) (pipe.Frame, error) {
			lacking |= ^f.Format.Keeps()
			return f, nil
		})
	}
	d, err := comparison.Compare(read(c.A), read(c.B))
	if err == nil && !c.Quiet {
		noteSkipped(s, lacking&^comparison.Ignore)
	}
	if d == nil {
		return err
	}
	if !c.Quiet {
		_ = s.print(c.describe(d)) // the status must say "different" even so
	}
	return exitStatus(1)
}

// noteSkipped says what a verdict does not cover.
func noteSkipped(s *session, skipped format.Keeps) {
	var names []string
	for i, name := range (aspectList{}).choices() {
		if skipped&aspectKeeps[i] != 0 {
			names = append(names, name)
		}
		skipped &^= aspectKeeps[i]
	}
	if names != nil {
		s.note("not compared, as the formats do not both keep it: " + strings.Join(names, ", "))
	}
}

func (c *diffCommand) describe(d *pipe.Difference) string {
	a, b := format.Plain(pipe.Title(c.A)), format.Plain(pipe.Title(c.B))
	text := fmt.Sprintf("%s and %s differ at frame %d\n", a, b, d.Frame)
	if d.Ended > 0 {
		return text + fmt.Sprintf("%s ends after frame %d\n", [...]string{a, b}[d.Ended-1], d.Frame-1)
	}
	text += strings.Join(d.Aspects, "\n") + "\n"
	if picture := draw.Difference(d.A, d.B); picture != nil {
		text += fmt.Sprintf("%s-- only in %s, ++ only in %s", picture, a, b)
		if d.A.Planes() > 1 || d.B.Planes() > 1 {
			text += ", ~~ in another state"
		}
		text += "\n"
	}
	return text
}
