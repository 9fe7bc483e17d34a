package cli

import (
	"fmt"
	"slices"
	"strings"

	"life/format"
	"life/internal/compare"
	"life/internal/footprint"
	"life/pipe"
)

type diffCommand struct {
	A          string          `arg:"" name:"file1" help:"A pattern, a stream or a folder. '-' is stdin."`
	B          string          `arg:"" name:"file2" help:"The one to compare it with."`
	Ignore     aspectList      `placeholder:"ASPECT,…" help:"What not to compare."`
	Quiet      bool            `short:"q" help:"Print nothing. The exit status gives the answer."`
	Dimensions dimensionsValue `placeholder:"ROWS COLS" help:"Put both on a grid of this size, and compare them in place."`
	Center     bool            `help:"Centre both on that grid."`
	Clip       bool            `help:"Drop the cells outside that grid."`
	fromFlag
	rulesFlag
	memoryFlag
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
	{"orientation", 0}, // It is no part of a format, and has a field of its own in a comparison.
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
func (l aspectList) comparison() (compare.Comparison, error) {
	comparison := compare.Comparison{IgnoreOrientation: slices.Contains(l, "orientation")}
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
	return `The cells are always compared. So are position, generation and rule, where both
sides state them. The files of two folders are paired by their paths. The exit
status is 0 for the same, 1 for different, and 2 for trouble.

Examples:

  life step -n 100 start.rle | life diff - golden.rle
  ./mine glider.txt | life diff --dimensions 8 8 - expected.txt
  life diff --ignore orientation,generation a.rle b.rle
  life diff results/ golden/`
}

func (c *diffCommand) settings() settings { return settings{engine: c.options()} }

func (c *diffCommand) run(s *session) error {
	if c.A == pipe.Stdin && c.B == pipe.Stdin {
		return badUsage("", "only one of the two can be stdin")
	}
	// The answer is the exit status, so the work goes on even if nothing reads stdout.
	s.writesElsewhere.Store(true)
	d, err := c.newDiffer(s)
	if err != nil {
		return err
	}
	inputs := c.resolve(s, c.A, c.B)
	pairs, err := d.pair(side{c.A, inputs[0]}, side{c.B, inputs[1]})
	if err != nil {
		return err
	}

	var verdict error
	for _, p := range pairs {
		same, err := d.compare(p)
		if err != nil && !s.failures.Skip(pipe.Frame{}, err) {
			return err
		}
		if err == nil && !same {
			verdict = statusDifferent
		}
	}
	if c.Quiet {
		return verdict
	}
	noteSkipped(s, d.comparison.Uncompared)
	if d.comparison.Centred {
		s.note("one side names no grid, so it was centred on this one, and its own coordinates were not compared")
	}
	if grid := d.comparison.UnusedGrid; grid.Finite() && verdict == nil {
		s.say(fmt.Sprintf("hint: to compare where the cells are on the grid, give --dimensions %d %d", grid.Rows, grid.Cols))
	}
	return verdict
}

// A differ compares pairs of inputs, and tells how they differ.
type differ struct {
	session    *session
	source     pipe.Source
	comparison compare.Comparison
	quiet      bool
}

func (c *diffCommand) newDiffer(s *session) (*differ, error) {
	hasGrid := c.Dimensions != dimensionsValue{}
	if (c.Center || c.Clip) && !hasGrid {
		return nil, badUsage("give one with --dimensions ROWS COLS", "--center and --clip need a grid")
	}
	comparison, err := c.Ignore.comparison()
	if err != nil {
		return nil, err
	}
	flags := setupFlags{ruleFlags: ruleFlags{Dimensions: c.Dimensions, rulesFlag: c.rulesFlag}, Center: c.Center, Clip: c.Clip}
	setup, err := flags.setup(s)
	if err != nil {
		return nil, err
	}
	source := setup.prepare(c.source(s))
	source.EmptyFiles = false // A program that wrote nothing has not written an empty grid.
	if c.Quiet {
		source.Warn = nil
	}
	if hasGrid {
		put := func(f pipe.Frame) (pipe.Frame, error) {
			placed, err := setup.Apply(f)
			return placed, pipe.Blame(f, err)
		}
		comparison.Grid = &compare.Grid{Rows: setup.Rows, Cols: setup.Cols, Centres: c.Center, Put: put}
	}
	return &differ{session: s, source: source, comparison: comparison, quiet: c.Quiet}, nil
}

// pair returns the two arguments as one pair or, if both are folders, the pairs of their files.
func (d *differ) pair(a, b side) ([]pair, error) {
	if !isFolder(a.title) || !isFolder(b.title) {
		for _, argument := range []side{a, b} {
			if isFolder(argument.title) {
				f := listOthers(argument.title, argument.inputs)
				d.noteLeftOut(f.pathsOf(sortedKeys(f.others)...))
			}
		}
		return []pair{{side{pipe.Title(a.title), a.inputs}, side{pipe.Title(b.title), b.inputs}}}, nil
	}

	folderA := listOthers(a.title, a.inputs)
	folderB := listOthers(b.title, b.inputs)
	others, leftOut := pairOthers(folderA, folderB, d.holdsPattern)
	d.noteLeftOut(leftOut)
	if len(others) == 0 && (len(folderA.patterns) == 0 || len(folderB.patterns) == 0) {
		return nil, fmt.Errorf("nothing was compared: no file of patterns is in both %s and %s", a.title, b.title)
	}

	// These are the inputs that --keep-going counts.
	d.session.inputs = slices.Concat(folderA.patterns, folderB.patterns)
	for _, p := range others {
		d.session.inputs = slices.Concat(d.session.inputs, p.a.inputs, p.b.inputs)
	}
	return append(pairPatterns(folderA, folderB), others...), nil
}

// holdsPattern reports whether a file starts with a frame that can be read.
func (d *differ) holdsPattern(file *pipe.Input) bool {
	source := d.source
	source.Warn = nil
	source.Strict = false
	for _, err := range source.Read(d.session.ctx, file) {
		return err == nil
	}
	return false
}

func (d *differ) noteLeftOut(files []string) {
	if len(files) > 0 && !d.quiet {
		d.session.note("these files were not compared: " + strings.Join(files, ", "))
	}
}

// compare reports whether the sides of a pair are the same. If not, it prints how they differ.
func (d *differ) compare(p pair) (same bool, err error) {
	switch {
	case p.a.inputs == nil:
		return false, d.tellUnpaired(p.b.inputs, p.a.title)
	case p.b.inputs == nil:
		return false, d.tellUnpaired(p.a.inputs, p.b.title)
	}
	difference, err := d.comparison.Streams(d.read(p.a), d.read(p.b), footprint.Cap(d.session.engine.MaxMemory))
	if difference == nil {
		return true, err
	}
	if !d.quiet {
		d.print(difference.Describe(format.Plain(p.a.title), format.Plain(p.b.title)))
		d.hintAtBlocks(difference.A, p.a.title)
		d.hintAtBlocks(difference.B, p.b.title)
	}
	return false, nil
}

// hintAtBlocks speaks up if a drawing that was read as one frame looks like several grids.
func (d *differ) hintAtBlocks(f pipe.Frame, title string) {
	hasSeveralBlocks := !f.Block.Empty() && !f.Cells.Bounds().In(f.Block)
	if hasSeveralBlocks && d.comparison.Grid == nil {
		d.session.say(fmt.Sprintf("hint: if %s holds one grid after another, give --dimensions %d %d", title, f.Block.Rows(), f.Block.Cols()))
	}
}

func (d *differ) read(from side) pipe.Stream { return d.source.Read(d.session.ctx, from.inputs...) }

func (d *differ) tellUnpaired(files []*pipe.Input, otherFolder string) error {
	for _, file := range files {
		if file.Err != nil {
			return file.Err
		}
		if !d.quiet {
			d.print(format.Plain(fmt.Sprintf("%s has no partner in %s", file.File, otherFolder)) + "\n")
		}
	}
	return nil
}

// print ignores a failure, since the status must say "different" even then.
func (d *differ) print(text string) { _ = d.session.print(text) }

// noteSkipped says which aspects a verdict does not cover.
func noteSkipped(s *session, skipped format.Keeps) {
	var names []string
	for _, a := range aspects {
		if skipped&a.keeps != 0 {
			names = append(names, a.name)
		}
	}
	if names != nil {
		s.note("not compared, unlike the cells, because one side lacks it: " + strings.Join(names, ", "))
	}
}
