package cli

import "life/pipe"

type splitCommand struct {
	filesArgument
	inputFlags
	outputFlags
	engineFlags
}

func (*splitCommand) Help() string {
	return `The objects are those that info --census counts. Each stays in its place, so
merge gives the cells back.

Examples:

  life step -n 1200 r-pentomino | life split | life render
  life split ash.rle -o 'objects/{n:3}.rle'`
}

func (c *splitCommand) settings() settings {
	return settings{engine: c.options(), output: c.Output, files: c.Files}
}

func (c *splitCommand) run(s *session) error {
	in, err := c.open(s, c.Files)
	if err != nil {
		return err
	}
	split := func(in pipe.Stream) pipe.Stream { return pipe.Split(s.ctx, in, c.options()) }
	return c.write(s, s.showingTask("taking the census", in.stream(), split))
}
