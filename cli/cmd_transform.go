package cli

import (
	"cmp"
	"slices"

	"life/format"
	"life/pipe"
	"life/pipe/transform"
)

type transformCommand struct {
	filesArgument
	Rotate    turnValue[angles]  `group:"Operations:" placeholder:"DEGREES" help:"Turn clockwise about the cell (0, 0)."`
	Flip      turnValue[mirrors] `group:"Operations:" placeholder:"WAY" help:"Swap left and right, top and bottom, or rows and columns."`
	Move      operations         `group:"Operations:" placeholder:"DX,DY" help:"Move DX cells to the right and DY down."`
	At        operations         `group:"Operations:" placeholder:"X,Y" help:"Put the pattern's top-left corner there."`
	Crop      operations         `group:"Operations:" placeholder:"X,Y,COLS,ROWS" help:"Keep only the cells in that box."`
	Erase     operations         `group:"Operations:" placeholder:"X,Y,COLS,ROWS" help:"Clear that box."`
	Tile      operations         `group:"Operations:" placeholder:"NX,NY,DX,DY" help:"Make NX copies across and NY down, DX and DY apart."`
	Canonical bareOperations     `group:"Operations:" help:"Turn to a standard orientation, and move to (0, 0). Turned copies of one pattern then become equal."`
	Plane     bareOperations     `group:"Operations:" help:"Drop the grid, so that there are no edges."`
	Set       operations         `group:"Operations:" placeholder:"KEY=VALUE" help:"Set gen, name, author or comment. An empty value clears it."`
	inputFlags
	outputFlags
	memoryFlag
}

func (*transformCommand) Help() string {
	return `The operations apply in the order that you type them, and may repeat. On a
finite grid, moving past a dead edge is an error unless you give --clip.

Examples:

  life transform --rotate 90 --at 0,0 ship.rle -o ship.cells
  life transform --tile 8,8,5,5 --set name=fleet glider
  life step -n 1e9 gosper-gun --to mc | life transform --crop 0,0,60,40 --to xo`
}

func (c *transformCommand) settings() settings {
	return settings{engine: c.options(), output: c.Output, files: c.Files}
}

func (c *transformCommand) run(s *session) error {
	in, err := c.open(s, c.Files)
	if err != nil {
		return err
	}
	typed := c.inTypedOrder()
	editor := &transform.Editor{
		Clip:      c.Clip,
		MaxMemory: s.engine.MaxMemory,
		Warn:      func(problem string) { s.warn(&format.Error{Problem: problem}) },
	}
	meter := s.workMeter()
	defer meter.Finish()
	applyAll := func(f pipe.Frame) (pipe.Frame, error) {
		defer meter.FrameDone(s.mayWriteToTerminal())
		end := meter.Begin("transforming")
		defer end()
		before := f.Frame
		for _, op := range typed {
			var err error
			f.Frame, err = op.apply(editor, f.Frame)
			if err != nil {
				return f, err
			}
		}
		in.setup.warnOfNegative(before, f.Frame)
		f.Drawn = f.Extent()
		return f, nil
	}
	return c.write(s, pipe.Map(pipe.Ahead(s.ctx, in.stream()), applyAll))
}

// inTypedOrder returns the operations of all flags, as the command line has them.
func (c *transformCommand) inTypedOrder() operations {
	all := slices.Concat(
		c.Rotate.operations, c.Flip.operations, c.Move, c.At, c.Crop, c.Erase, c.Tile,
		c.Canonical.operations, c.Plane.operations, c.Set,
	)
	slices.SortFunc(all, func(a, b operation) int { return cmp.Compare(b.wordsLeft, a.wordsLeft) })
	return all
}
