package cli

import (
	"cmp"
	"context"
	"iter"

	"life/cli/internal/progress"
	"life/engine"
	"life/engine/rule"
	"life/internal/collide"
	"life/internal/remarks"
	"life/pipe"
)

type collideCommand struct {
	A           string `arg:"" name:"a" help:"The target: a file, a folder, a built-in pattern or an apgcode. '-' is stdin."`
	B           string `arg:"" name:"b" help:"The still life, oscillator or spaceship that meets it."`
	Generations whole  `short:"n" placeholder:"N" min:"1" max:"100000" help:"How many generations to wait for contact, and for B to recover: 100 by default."`
	Survives    bool   `help:"Keep only the collisions after which B stands again where it would have been, for 8 generations in a row."`
	inputFlags
	outputFlags
	engineFlags

	meter    *progress.Meter
	foundAny bool
}

func (*collideCommand) Help() string {
	return `Each frame that is written is A as it was given, with B in one orientation, phase and place. Each collision is written once, with earlier contact first.

If A repeats too, B comes from far away, so the collisions are few. If A does not repeat, B is put in every place where it touches A within N generations.

Examples:

  life collide glider glider | life info
  life collide glider glider | life collide - glider -n 20
  life collide r-pentomino eater --survives`
}

func (c *collideCommand) settings() settings {
	return settings{engine: c.options(), output: c.Output, files: []string{c.A, c.B}}
}

func (c *collideCommand) run(s *session) error {
	const defaultGenerations = 100
	options := collide.Options{Generations: c.Generations.or(defaultGenerations), Survives: c.Survives, Engine: s.engine}
	if c.Survives && options.Generations < collide.SurvivalRun {
		return badUsage("give a larger -n", "--survives needs B to stand for %d generations, but -n allows only %d",
			collide.SurvivalRun, options.Generations)
	}
	in, err := c.open(s, []string{c.A})
	if err != nil {
		return err
	}
	if err := in.checkOneStdin(c.B); err != nil {
		return err
	}
	b, err := in.operand(s, "B", c.B)
	if err != nil {
		return err
	}
	c.meter = s.workMeter()
	defer c.meter.Finish()
	return c.write(s, c.collisions(s, c.encounters(s, in.stream(), b, options)))
}

// An encounter is a frame of A, made ready to meet B.
type encounter struct {
	*collide.Encounter
	frame pipe.Frame
}

func (c *collideCommand) encounters(s *session, frames pipe.Stream, b operand, options collide.Options) iter.Seq2[encounter, error] {
	visitorUnder := keepLatest(func(r rule.Rule) (*collide.Visitor, error) {
		if err := cmp.Or(collide.CheckRule(r), b.checkRule(r)); err != nil {
			return nil, err
		}
		pattern := b.Pattern()
		pattern.Rule = r
		return collide.NewVisitor(s.ctx, pattern, s.engine)
	})
	return pipe.Parallel(s.ctx, frames, s.engine, func(ctx context.Context, f pipe.Frame, _ engine.Options) (encounter, error) {
		defer c.meter.Begin("finding the periods")()
		visitor, err := visitorUnder(f.Rule)
		if err != nil {
			return encounter{}, err
		}
		e, err := visitor.Meet(ctx, f.Pattern(), options)
		return encounter{e, f}, err
	})
}

// collisions returns the collisions of each encounter in turn.
func (c *collideCommand) collisions(s *session, encounters iter.Seq2[encounter, error]) pipe.Stream {
	return func(yield func(pipe.Frame, error) bool) {
		noted := map[string]bool{}
		for e, err := range encounters {
			if err != nil {
				if !yield(pipe.Frame{}, err) {
					return
				}
				continue
			}
			if obstacle := e.Obstacle(); obstacle != "" && !noted[obstacle] {
				noted[obstacle] = true
				s.note("there are no collisions, because " + obstacle)
			}
			if !c.yieldCollisions(s, e, yield) {
				return
			}
		}
		if c.Survives && !c.foundAny && len(noted) == 0 {
			s.note("B survives none of the collisions; if A is meant to survive, swap the two")
		}
	}
}

// yieldCollisions reports whether the stream may go on.
func (c *collideCommand) yieldCollisions(s *session, e encounter, yield func(pipe.Frame, error) bool) bool {
	defer c.meter.Begin("listing collisions")()
	for both, err := range e.Collisions(s.ctx) {
		c.foundAny = true
		c.meter.FrameDone(s.mayWriteToTerminal())
		if !yield(remarks.WithCells(e.frame, both), pipe.Blame(e.frame, err)) {
			return false
		}
	}
	return true
}
