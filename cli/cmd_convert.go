package cli

import "life/pipe"

type convertCommand struct {
	filesArgument
	Last bool `help:"Keep only the final frame."`
	inputFlags
	outputFlags
	paceFlags
	memoryFlag
}

func (*convertCommand) Help() string {
	return `The format of the input is told from its content. See life help formats.

Examples:

  life convert glider.rle -o glider.cells
  life convert --to seed < glider.txt > glider.seed
  life convert patterns/ --to rle -o converted/
  life run glider.txt | life convert --to json | jq .population`
}

func (c *convertCommand) settings() settings {
	return settings{engine: c.options(), output: c.Output, files: c.Files}
}

func (c *convertCommand) run(s *session) error {
	in, err := c.open(s, c.Files)
	if err != nil {
		return err
	}
	controls := c.claimedControls(s, 0, !in.usesStdin())
	s.announceKeys(controls)
	frames := in.stream()
	if controls.Pauses() {
		// Pause for every frame, even those that --last drops.
		frames = pipe.Hold(s.ctx, frames, controls.Pause())
	}
	if c.Last && pipe.IsTemplate(c.Output) {
		frames = pipe.LastOfEach(frames)
	} else if c.Last {
		frames = pipe.Last(frames)
	}
	return c.write(s, pipe.Hold(s.ctx, frames, controls.Pacer))
}
