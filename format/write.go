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

	to            io.Writer
	ctx           context.Context // of the current Write
	out           []byte
	items         []byte  // scratch for RLE
	eights        *eights // for the symbols last drawn
	err           error
	frames        int
	warned        bool
	warnedOfGolly bool
	tables        map[string]string // the text of those written, by name in lower case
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
	if f.Summary != nil && format != CSV {
		return fmt.Errorf("%s needs a frame's cells, and this one has only a summary of them", format)
	}
	if c.keeps&KeepsDecay == 0 && f.Cells.Planes() > 1 {
		states := "decaying states"
		if f.Rule.Family() == rule.RuleTable {
			states = "states above 1"
		}
		return &Error{Problem: fmt.Sprintf("%s cannot hold the %s of rule %s", format, states, f.Rule), Kind: ErrManyStates}
	}
	if c.fits != nil {
		if excess := c.fits(f); excess != "" {
			return &Error{Problem: excess + " for " + string(format), Kind: ErrTooLarge}
		}
	}
	w.ctx = ctx
	if err := c.write(w, f); err != nil {
		return err
	}
	w.warnOfLoss(f, c)
	w.warnOfGolly(f, format)
	w.frames++
	return w.flush()
}

// Notice writes a line that readers skip, or pass to [ReadOptions.Notice].
func (w *Writer) Notice(ctx context.Context, message string) error {
	w.ctx = ctx
	w.writeText("#E ", message)
	return w.flush()
}

func (w *Writer) warnOfLoss(f engine.Frame, c *codec) {
	var lost string
	switch {
	case w.warned || w.Warn == nil:
		return
	case c.keeps&KeepsRule == 0 && !f.Rule.IsConway():
		lost = "rule " + f.Rule.String()
	case c.keeps&KeepsGrid == 0 && !f.Rule.Grid().IsPlane():
		lost = "the grid " + f.Rule.Grid().String()
	default:
		return
	}
	w.warned = true
	w.Warn(&Error{Problem: fmt.Sprintf("%s does not keep %s", c.name, lost), Hint: "grid, rle, mc and json keep both rule and grid"})
}

// warnOfGolly is for Golly's own formats, in which people expect that it can.
func (w *Writer) warnOfGolly(f engine.Frame, format Format) {
	if w.Warn == nil || w.warnedOfGolly {
		return
	}
	grid := f.Rule.Grid()
	simple := grid.IsPlane() || grid.Finite() && grid.Topology <= rule.Torus && grid.Shift == 0
	var warning *Error
	switch {
	case format != RLE && format != Macrocell && format != Life105 && format != Life106:
	case format != Macrocell && !f.Cells.Bounds().In(cells.Box(math.MinInt32, math.MinInt32, 1<<32, 1<<32)):
		warning = &Error{Problem: fmt.Sprintf("Golly would misread this %s, since it has coordinates past 2^31", format), Hint: "Golly reads any coordinates from mc"}
	case format.Keeps()&KeepsGrid != 0 && !simple && f.Rule.Family() != rule.RuleTable && strings.HasPrefix(f.Rule.String(), "R"):
		warning = &Error{Problem: fmt.Sprintf("Golly cannot run a range rule on the grid %s", grid), Hint: "it has only the plane, and finite grids with dead edges or a plain torus"}
	}
	if warning != nil {
		w.warnedOfGolly = true
		w.Warn(warning)
	}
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

// pair writes two numbers with text before, between and after them.
func (w *Writer) pair(before string, a int64, between string, b int64, after string) {
	w.out = strconv.AppendInt(append(w.out, before...), a, 10)
	w.out = append(strconv.AppendInt(append(w.out, between...), b, 10), after...)
}

// population writes that of a set, without a big number unless it needs one.
func (w *Writer) population(set cells.Set) {
	if n := set.Count(); n < math.MaxInt64 {
		w.out = strconv.AppendInt(w.out, n, 10)
	} else {
		w.out = set.Population().Append(w.out, 10)
	}
}
