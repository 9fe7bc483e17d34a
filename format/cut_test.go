package format

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"life/engine"
	"life/engine/cells"
)

// Whatever is read from the start of a stream must be frames that were written.
func TestEveryPrefixOfAStream(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, format := range append([]Format{PBM}, selfContained...) {
		for round := range 8 {
			var (
				frames []engine.Frame
				ends   []int // of each frame's text
			)
			for i := range 3 {
				f := engine.Frame{Generation: int64(9 + i), Rule: mustRule(t, pick(random, "B3/S23", "B36/S23:T12,3", "/2/40"))}
				if format == PBM {
					f = engine.Frame{}
				}
				f.Cells = soup(random, cells.Box(0, 0, 12, 3), pick(random, 0, 0.4, 0.4), f.Rule.States())
				if round%2 == 1 {
					f.Name = "né"
					f.Comments = []string{"3o! x"}
					f.Period = 12
				}
				frames = append(frames, f)
				ends = append(ends, len(mustWrite(t, format, frames...)))
			}
			text := mustWrite(t, format, frames...)
			for n := 1; n <= len(text); n++ {
				if problem := checkPrefix(format, text[:n], frames, ends); problem != "" {
					t.Fatalf("%s: %s in %q, read as %v", format, problem, text[:n], readText(text[:n]))
				}
			}
		}
	}
}

func checkPrefix(format Format, text string, frames []engine.Frame, ends []int) string {
	r := readText(text)
	whole := 0
	for whole < len(ends) && ends[whole]-1 <= len(text) { // the last line end may be missing
		whole++
	}
	// A first frame that stops at a line's end may have been edited by hand.
	if format == Grid && whole == 0 && strings.HasSuffix(text, "\n") && r.err == nil && len(r.warnings) == 1 {
		return ""
	}
	for i, p := range r.frames {
		if !shapeOf(p.Cells).Equal(shapeOf(frames[i].Cells)) || format != PBM && describe(p.Frame) != describe(frames[i]) {
			return "a frame is invented"
		}
	}
	clean := whole > 0 && len(text) <= ends[whole-1]
	switch {
	case len(r.frames) < whole:
		return "a frame is lost"
	case clean && (r.err != nil || r.warnings != nil):
		return "whole frames are doubted"
	case clean, format == Grid && len(r.frames) > whole && r.err == nil: // it has all its cells
	case format == PBM && strings.HasSuffix(text, "P") && r.err != nil:
	case !errors.Is(r.err, ErrCutOff) || len(r.frames) > whole:
		return "the cut is not reported"
	}
	return ""
}
