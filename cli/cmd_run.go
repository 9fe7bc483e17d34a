package cli

type runCommand struct {
	filesArgument
	runFlags
	inputFlags
	outputFlags
	saveFlag
	paceFlags
}

func (*runCommand) Help() string {
	return `Examples:

  life run -n 50 glider.txt | life render
  life run --step glider.txt | life render
  life run -n 1000 --every 10 --to csv acorn
  life run --random 0.3 --periodic --forever --memory 16 --last`
}

func (c *runCommand) settings() settings {
	return settings{engine: c.options(), output: c.Output, files: c.Files}
}

func (c *runCommand) run(s *session) error {
	if err := c.reserve(s, c.Output); err != nil {
		return err
	}
	in, err := c.open(s, c.Files)
	if err != nil {
		return err
	}
	r, err := c.runner(s, c.saveFlag)
	if err != nil {
		return err
	}
	r.run.OmitCells = c.writesSummary() && r.keep == nil // --save needs the cells.
	r.controls = c.claimedControls(s, 0, !in.usesStdin())
	s.announceKeys(r.controls)
	return c.write(s, r.stream(s.ctx, in.stream()))
}
