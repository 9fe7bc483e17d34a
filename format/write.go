package format

import (
	"context"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/format/internal/rle"
)

// A Writer writes a stream of frames. Each is passed on whole before
// [Writer.Write] returns, so there is nothing to flush.
type Writer struct {
	// Warn, if set, is told once if a format drops the rule or the grid, and once
	// if Golly could not open what is written.
	Warn func(*Error)
	// Engine steps a pattern through its phases, for an apgcode, and caps the
	// memory of a macrocell's tree.
	Engine engine.Options

	to     io.Writer
	ctx    context.Context // of the current Write
	out    []byte          // text that has not yet been passed on
	err    error           // the first failure to pass it on
	frames int             // written so far

	warnedOfLoss  bool
	warnedOfGolly bool
	tables        map[string]string // the text of the rule tables written, by name in lower case

	// These are kept from one frame to the next, for speed.
	runs   rle.Encoder
	eights *eights // for the symbols last drawn
}

// NewWriter returns a writer to w.
func NewWriter(w io.Writer) *Writer { return &Writer{to: w} }

// Write writes one frame. One that the format cannot hold is refused with an
// [*Error] before any of it is written.
func (w *Writer) Write(ctx context.Context, f engine.Frame, format Format) error {
	c := format.codec()
	if c.write == nil {
		return fmt.Errorf("unknown format %q", format)
	}
	if f.Summary != nil && !c.traits.Summary {
		return fmt.Errorf("%s needs a frame's cells, and this one has only a summary of them", format)
	}
	if c.keeps&KeepsDecay == 0 && f.Cells.Planes() > 1 {
		states := "decaying states"
		if f.Rule.Family() == rule.RuleTable {
			states = "states above 1"
		}
		return &Error{Problem: fmt.Sprintf("%s cannot hold the %s of rule %s", format, states, f.Rule), Kind: ErrManyStates}
	}
	if excess := c.excess(f); excess != "" {
		return &Error{Problem: excess + " for " + string(format), Kind: ErrTooLarge}
	}
	w.ctx = ctx
	if err := c.write(w, f); err != nil {
		return err
	}
	w.warnOfLoss(f, c)
	w.warnOfGolly(f, c)
	w.frames++
	return w.flush()
}

// Notice writes a line that readers skip, or pass to [ReadOptions.Notice].
func (w *Writer) Notice(ctx context.Context, message string) error {
	w.ctx = ctx
	w.writeText(noticePrefix+" ", message)
	return w.flush()
}

func (w *Writer) warnOfLoss(f engine.Frame, c *codec) {
	var lost string
	switch {
	case w.warnedOfLoss || w.Warn == nil:
		return
	case c.keeps&KeepsRule == 0 && !f.Rule.IsConway():
		lost = "rule " + f.Rule.String()
	case c.keeps&KeepsGrid == 0 && !f.Rule.Grid().IsPlane():
		lost = "the grid " + f.Rule.Grid().String()
	default:
		return
	}
	w.warnedOfLoss = true
	w.Warn(&Error{Problem: fmt.Sprintf("%s does not keep %s", c.name, lost), Hint: "grid, rle, mc and json keep both rule and grid"})
}

// warnOfGolly is for the formats that count as Golly does. People expect it to open those.
func (w *Writer) warnOfGolly(f engine.Frame, c *codec) {
	if w.Warn == nil || w.warnedOfGolly || c.traits.Axes != FromMiddle {
		return
	}
	var warning Error
	switch {
	case !c.tree && !f.Cells.Bounds().In(cells.Box(math.MinInt32, math.MinInt32, 1<<32, 1<<32)):
		warning.Problem = fmt.Sprintf("Golly would misread this %s, since it has coordinates past 2^31", c.name)
		warning.Hint = "Golly reads any coordinates from mc"
	case c.keeps&KeepsGrid != 0 && !suitsGollysRangeRules(f.Rule.Grid()) && isRangeRule(f.Rule):
		warning.Problem = fmt.Sprintf("Golly cannot run a range rule on the grid %s", f.Rule.Grid())
		warning.Hint = "it has only the plane, and finite grids with dead edges or a plain torus"
	case c.keeps&KeepsRule != 0 && survivesOnZeroWithSelf(f.Rule):
		warning.Problem = fmt.Sprintf("Golly 5 refuses the rule %s, in which M1 and S0..0 say that no cell survives", f.Rule)
		warning.Hint = "it reads the same rule with no M part and an empty S, as in R2,C0,S,B3-4,NM"
	default:
		return
	}
	w.warnedOfGolly = true
	w.Warn(new(warning))
}

// isRangeRule reports whether a rule is written as "R5,C0,M1,…" is.
func isRangeRule(r rule.Rule) bool {
	return r.Family() != rule.RuleTable && strings.HasPrefix(r.String(), "R")
}

// survivesOnZeroWithSelf reports whether a rule is written with "M1,S0..0". It runs for every
// frame, so it first rules out the common families, whose counts it would be slow to copy.
func survivesOnZeroWithSelf(r rule.Rule) bool {
	if r.Family() != rule.LargerThanLife {
		return false
	}
	c, _ := r.Counting()
	return c.CountsSelf && len(c.Survival) == 0
}

func suitsGollysRangeRules(grid rule.Grid) bool {
	hasPlainEdges := grid.Topology == rule.DeadEdges || grid.Topology == rule.Torus
	return grid.IsPlane() || grid.Finite() && hasPlainEdges && grid.Shift == 0
}

func (w *Writer) flush() error {
	if w.err == nil && len(w.out) > 0 {
		_, w.err = w.to.Write(w.out)
	}
	w.out = w.out[:0]
	return w.err
}

// more passes on a large frame's text so far, and reports whether to go on.
func (w *Writer) more() bool {
	const large = 256 << 10
	if len(w.out) >= large && w.flush() == nil {
		w.err = w.ctx.Err()
	}
	return w.err == nil
}

func (w *Writer) printf(format string, args ...any) { w.out = fmt.Appendf(w.out, format, args...) }

func (w *Writer) print(text string) { w.out = append(w.out, text...) }

// printNumber writes some text and then a number. It is much quicker than printf.
func (w *Writer) printNumber(before string, n int64) {
	w.print(before)
	w.out = strconv.AppendInt(w.out, n, 10)
}

// printPopulation is printNumber for a population, which may be too large for an int64.
func (w *Writer) printPopulation(before string, set cells.Set) {
	if n := set.Count(); n < math.MaxInt64 {
		w.printNumber(before, n)
		return
	}
	w.print(before)
	w.out = set.Population().Append(w.out, 10)
}
