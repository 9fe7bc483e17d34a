package cli

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"sync"
	"sync/atomic"

	"life/cli/internal/progress"
	"life/engine"
	"life/engine/rule"
	"life/format"
	"life/internal/find"
	"life/internal/forms"
	"life/internal/remarks"
	"life/pipe"
	"life/pipe/transform"
)

type findCommand struct {
	Needle string `arg:"" help:"The pattern to look for: a file, a built-in pattern or an apgcode."`
	filesArgument
	Fixed      bool    `help:"Look only for the orientation and phase given."`
	Loose      bool    `help:"Let other live cells touch it."`
	Count      bool    `short:"c" help:"Write only the number of occurrences, a line for each frame."`
	Replace    *string `placeholder:"PATTERN" help:"Write each frame whole, with every occurrence replaced. PATTERN lies in the needle's coordinates, and is turned, moved and stepped as the needle was."`
	ExitStatus bool    `short:"e" help:"Exit with status 1 if there was no occurrence."`
	inputFlags
	outputFlags
	engineFlags

	meter          *progress.Meter
	foundAny       atomic.Bool
	overlapWarning sync.Once
	phaseNote      sync.Once
}

func (*findCommand) Help() string {
	return `An occurrence has all the needle's live cells, and no other live cell touches it. It may be in any orientation that the frame's rule allows. If the needle is periodic, it may be in any phase.

Examples:

  life step -n 1200 r-pentomino | life find glider
  life step -n 1e12 --to mc gosper-gun | life find -c glider
  life find old-part.rle --replace new-part.rle machine.mc -o machine.mc`
}

func (c *findCommand) settings() settings {
	return settings{engine: c.options(), output: c.Output, files: c.Files}
}

func (c *findCommand) checkFlags() error {
	switch {
	case c.Count && c.Replace != nil:
		return badUsage("drop one of them", "--count writes only numbers, so it leaves no place for --replace")
	case c.Count && c.To != "":
		return badUsage("drop one of them", "--count writes only numbers, so it leaves no place for --to")
	case c.Count && c.toFile():
		return badUsage("keep them with the shell's >", "--count writes only numbers, and --output writes patterns")
	}
	return nil
}

func (c *findCommand) run(s *session) error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	in, err := c.open(s, c.Files)
	if err != nil {
		return err
	}
	needleUnder, err := c.readNeedle(s, in)
	if err != nil {
		return err
	}
	c.meter = s.workMeter()
	defer c.meter.Finish()
	findings := c.search(s, in.stream(), needleUnder)
	if c.Count {
		err = c.writeCounts(s, findings)
	} else {
		err = c.write(s, c.frames(s, findings))
	}
	if err == nil && c.ExitStatus && !c.foundAny.Load() {
		return exitStatus(statusFailure)
	}
	return err
}

// A needleMaker makes the needle ready for the rule of a frame.
type needleMaker func(rule.Rule) (*find.Needle, error)

// readNeedle reads the needle and its replacement.
func (c *findCommand) readNeedle(s *session, in input) (needleMaker, error) {
	names := []string{c.Needle}
	if c.Replace != nil {
		names = append(names, *c.Replace)
	}
	if err := in.checkOneStdin(names...); err != nil {
		return nil, err
	}
	needle, err := in.operand(s, "the needle", c.Needle)
	if err != nil {
		return nil, err
	}
	var replacement operand
	if c.Replace != nil {
		replacement, err = in.operand(s, "the replacement", *c.Replace)
		if err != nil {
			return nil, err
		}
	}
	query := find.Query{Pattern: needle.Pattern(), Replacement: replacement.Cells, Fixed: c.Fixed, Loose: c.Loose}
	prepare := func(r rule.Rule) (*find.Needle, error) {
		if err := cmp.Or(needle.checkRule(r), replacement.checkRule(r)); err != nil {
			return nil, err
		}
		ready, err := query.Under(s.ctx, r, s.engine)
		if err == nil && ready.LacksPhases {
			c.phaseNote.Do(func() {
				s.note(fmt.Sprintf("looking only for the phase given, since the needle was not seen to repeat within %d generations",
					forms.MaxPeriod))
			})
		}
		return ready, err
	}
	return keepLatest(prepare), query.Check()
}

// A finding is a frame with the occurrences in it. With --replace, they have been replaced.
type finding struct {
	frame   pipe.Frame
	matches *find.Matches
}

func (c *findCommand) search(s *session, frames pipe.Stream, needleUnder needleMaker) iter.Seq2[finding, error] {
	return pipe.Parallel(s.ctx, frames, s.engine, func(ctx context.Context, f pipe.Frame, options engine.Options) (finding, error) {
		defer c.meter.Begin("searching")()
		needle, err := needleUnder(f.Rule)
		if err != nil {
			return finding{}, err
		}
		matches, err := needle.In(ctx, f.Frame, options)
		if err != nil {
			return finding{}, err
		}
		if matches.Count().Sign() > 0 {
			c.foundAny.Store(true)
		}
		if c.Replace != nil {
			f, err = c.replace(ctx, s, f, matches)
		}
		return finding{f, matches}, err
	})
}

// replace returns f with its occurrences replaced. It warns once of any overlap.
func (c *findCommand) replace(ctx context.Context, s *session, f pipe.Frame, matches *find.Matches) (pipe.Frame, error) {
	replaced, overlaps, err := matches.Replaced(ctx, &transform.Editor{Clip: c.Clip})
	if err != nil {
		return f, err
	}
	if overlaps {
		warning := &format.Error{
			Problem: "two occurrences share a cell, or a replacement lands on a live cell",
			Hint:    "all occurrences are taken away first, and then all replacements are laid on top",
		}
		if c.Strict {
			return f, warning
		}
		c.overlapWarning.Do(func() { s.warn(warning) })
	}
	if !replaced.Equal(f.Cells) {
		f.Cells = replaced
		f.Period = 0
		f.Drawn = f.Drawn.Union(f.Extent())
	}
	return f, nil
}

func (c *findCommand) writeCounts(s *session, findings iter.Seq2[finding, error]) error {
	for found, err := range findings {
		if s.failures.Skip(found.frame, err) {
			continue
		}
		if err != nil {
			return err
		}
		c.meter.FrameDone(s.mayWriteToTerminal())
		if err := s.print(found.matches.Count().String() + "\n"); err != nil {
			return err
		}
	}
	return nil
}

// frames returns each occurrence as a frame or, with --replace, each whole frame.
func (c *findCommand) frames(s *session, findings iter.Seq2[finding, error]) pipe.Stream {
	return func(yield func(pipe.Frame, error) bool) {
		for found, err := range findings {
			if err != nil {
				if !yield(pipe.Frame{}, err) {
					return
				}
				continue
			}
			if !c.yieldFrames(s, found, yield) {
				return
			}
		}
	}
}

// yieldFrames reports whether the stream may go on.
func (c *findCommand) yieldFrames(s *session, found finding, yield func(pipe.Frame, error) bool) bool {
	if c.Replace != nil {
		c.meter.FrameDone(s.mayWriteToTerminal())
		return yield(found.frame, nil)
	}
	defer c.meter.Begin("listing occurrences")()
	for occurrence := range found.matches.All() {
		c.meter.FrameDone(s.mayWriteToTerminal())
		if err := s.ctx.Err(); !yield(remarks.WithCells(found.frame, occurrence), err) || err != nil {
			return false
		}
	}
	return true
}
