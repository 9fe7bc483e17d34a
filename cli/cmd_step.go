package cli

import (
	"life/pipe"
)

type stepCommand struct {
	filesArgument
	Generations whole `short:"n" placeholder:"N" ifNegative:"to go backwards, use life back -n N" help:"How many generations: 1 by default. You can write 1e9 or 2^40."`
	settledFlag
	inputFlags
	outputFlags
	engineFlags
}

func (*stepCommand) Help() string {
	return `Examples:

  life step glider.txt
  life step -n 100 --rule B36/S23 start.rle -o end.rle
  life step -n 1e12 --to csv gosper-gun`
}

func (c *stepCommand) settings() settings {
	return settings{engine: c.options(), output: c.Output, files: c.Files}
}

func (c *stepCommand) run(s *session) error {
	in, err := c.open(s, c.Files)
	if err != nil {
		return err
	}
	run := pipe.Run{Generations: c.length(c.Generations, 1), Last: true, Engine: c.options()}
	return c.write(s, s.metered(s.ctx, run, c.maker(s, c.Generations), in.stream()))
}
