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
	Flip      turnValue[mirrors] `group:"Operations:" placeholder:"WAY" help:"Take (x, y) to (-x, y), (x, -y) or (y, x)."`
	Move      operations         `group:"Operations:" placeholder:"DX,DY" help:"Move; x grows to the right and y downward."`
	At        operations         `group:"Operations:" placeholder:"X,Y" help:"Move the bounding box's top-left corner there."`
	Crop      operations         `group:"Operations:" placeholder:"X,Y,COLS,ROWS" help:"Keep only that box."`
	Erase     operations         `group:"Operations:" placeholder:"X,Y,COLS,ROWS" help:"Clear that box."`
	Tile      operations         `group:"Operations:" placeholder:"NX,NY,DX,DY" help:"Make NX by NY copies, DX and DY apart."`
	Canonical bareOperations     `group:"Operations:" help:"Take the one orientation, at (0, 0), that all that the rule allows have in common."`
	Plane     bareOperations     `group:"Operations:" help:"Drop the grid."`
	Set       operations         `group:"Operations:" placeholder:"KEY=VALUE" help:"Set gen, name, author or comment; an empty value clears it."`
	inputFlags
	outputFlags
	memoryFlag
}

func (*transformCommand) Help() string {
	return `Operations apply in the order typed, and may repeat. A grid turns with its cells. A move wraps
where the grid does, and past a dead edge it is an error unless --clip is given.

Examples:

  life transform --rotate 90 --at 0,0 ship.rle -o ship.cells
  life transform --tile 8,8,5,5 --set name=fleet glider
  life step -n 1e12 gosper-gun | life transform --crop 0,0,60,40 --to cells`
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
		for _, op := range typed {
			var err error
			f.Frame, err = op.apply(editor, f.Frame)
			if err != nil {
				return f, err
			}
		}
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
