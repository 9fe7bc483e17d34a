package cli

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"life/format"
	"life/format/draw"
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

type aspectList []string

func (aspectList) choices() []string {
	return []string{"position", "orientation", "generation", "rule"}
}

// aspectKeeps is what ignoring each of the choices leaves out. A turned pattern has no one position.
var aspectKeeps = [...]format.Keeps{format.KeepsPosition, format.KeepsPosition, format.KeepsGeneration, format.KeepsRule}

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
	tables, err := c.finder(s)
	if err != nil {
		return err
	}
	source := c.source(s)
	source.Tables = tables
	if c.Quiet {
		source.Warn = nil
	}
	var lacking format.Keeps
	read := func(inputs []*pipe.Input) pipe.Stream {
		return pipe.Map(source.Read(s.ctx, inputs...), func(f pipe.Frame) (pipe.Frame, error) {
			lacking |= ^f.Format.Keeps()
			return f, nil
		})
	}
	var verdict error
	for _, p := range c.pairs(c.resolve(s, c.A, c.B)) {
		text, err := p.compare(comparison, read)
		if err != nil && !s.failures.Skip(pipe.Frame{}, err) {
			return err
		}
		if text != "" {
			verdict = exitStatus(1)
		}
		if text != "" && !c.Quiet {
			_ = s.print(text) // the status must say "different" even so
		}
	}
	if !c.Quiet {
		noteSkipped(s, lacking&^comparison.Ignore)
	}
	return verdict
}

// A pair is two sides to compare. One is empty for a file that has no partner.
type pair struct {
	titles [2]string
	inputs [2][]*pipe.Input
}

// pairs returns the two arguments, or if both are folders the pairs of their files.
func (c *diffCommand) pairs(sides [][]*pipe.Input) (pairs []pair) {
	if !isFolder(c.A) || !isFolder(c.B) {
		return []pair{{[2]string{pipe.Title(c.A), pipe.Title(c.B)}, [2][]*pipe.Input(sides)}}
	}
	byStem := map[string][2][]*pipe.Input{}
	for side, inputs := range sides {
		for _, in := range inputs {
			files := byStem[in.Stem]
			files[side] = append(files[side], in)
			byStem[in.Stem] = files
		}
	}
	for _, stem := range slices.Sorted(maps.Keys(byStem)) {
		files := byStem[stem]
		if files[0] == nil || files[1] == nil {
			pairs = append(pairs, pair{[2]string{c.A, c.B}, files})
		}
		for _, a := range files[0] {
			for _, b := range files[1] {
				// Where a name is there in several formats, each goes with its own if it can.
				if isTwin(a)(b) || !slices.ContainsFunc(files[1], isTwin(a)) || !slices.ContainsFunc(files[0], isTwin(b)) {
					pairs = append(pairs, pair{[2]string{a.File, b.File}, [2][]*pipe.Input{{a}, {b}}})
				}
			}
		}
	}
	return pairs
}

func isTwin(a *pipe.Input) func(*pipe.Input) bool {
	return func(b *pipe.Input) bool { return filepath.Base(a.File) == filepath.Base(b.File) }
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// compare returns what differs, in words and a picture.
func (p pair) compare(comparison pipe.Comparison, read func([]*pipe.Input) pipe.Stream) (text string, err error) {
	for side, inputs := range p.inputs {
		if inputs != nil {
			continue
		}
		for _, alone := range p.inputs[1-side] {
			text += format.Plain(fmt.Sprintf("%s has no partner in %s", alone.File, p.titles[side])) + "\n"
			err = cmp.Or(err, alone.Err)
		}
		if err != nil {
			return "", err
		}
		return text, nil
	}
	d, err := comparison.Compare(read(p.inputs[0]), read(p.inputs[1]))
	if d == nil {
		return "", err
	}
	return p.describe(d), nil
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

func (p pair) describe(d *pipe.Difference) string {
	a, b := format.Plain(p.titles[0]), format.Plain(p.titles[1])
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
