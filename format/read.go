package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/engine/rule/ruletable"
	"life/format/internal/collect"
	"life/format/internal/fault"
	"life/format/internal/limit"
	"life/format/internal/lines"
	"life/format/internal/typed"
)

// A Pattern is a frame as it was read.
type Pattern struct {
	engine.Frame
	Format Format
	Drawn  cells.Rect // its extent in the file, dead margins included
	Origin *Origin    // Read leaves it to its caller
	// Block is set for a drawing whose rows are indented, have blank lines around them,
	// or form blocks that are equally high. It is the first block, without any of those
	// blanks. See [ReadOptions.GridRows].
	Block cells.Rect
}

// An Origin tells which of several inputs a pattern came from.
type Origin struct {
	File string // as it was given; empty for stdin, a built-in pattern or an apgcode
	Stem string // its path below the folder that was given, without extension; empty for stdin
}

// ReadOptions guide [Read]. The zero value detects the format and drops warnings.
type ReadOptions struct {
	File string // names the input in messages, and its extension breaks ties
	From Format // overrides detection
	// Alive, if set, has the symbols of a drawing that are alive. All others are dead.
	Alive string
	// BlanksAreDead says that a blank in a drawing of "x" and "o" is always a dead
	// cell, and never a gap between cells.
	BlanksAreDead bool
	// GridRows is the height of the grid that the caller will put each frame on. If a
	// drawing is too tall for that, but consists of blocks of exactly so many rows,
	// each block is a frame. Blank lines, comments or titles stand between blocks.
	GridRows int64
	// Movable says that the caller may move a pattern up or down to fit that grid.
	Movable bool
	// RuleGiven says that the caller sets the rule, so one in a comment needs no warning.
	RuleGiven bool
	// Table is the caller's rule, if that is a table. Frames may name it, and keep its marks.
	Table *ruletable.Table
	// Tables finds the tables that frames name and do not carry. If it is nil,
	// there are only the built-in ones.
	Tables rule.Resolver
	// TableMemory caps the compiling of a table that the input carries; see [ruletable.ParseWithin].
	TableMemory int64
	// Strict makes the first warning an error.
	Strict bool
	Warn   func(*Error)
	// Notice receives the text of each "#E" line, by which an earlier stage of a
	// pipe reports a fault between frames.
	Notice func(string)
}

// ErrEmpty is the error for input that has no frame.
var ErrEmpty = errors.New("there is no pattern in the input")

// Read yields each frame of source as soon as it is complete. It stops after
// an error, which is an [*Error] for any fault in the text.
func Read(source io.Reader, options ReadOptions) iter.Seq2[Pattern, error] {
	return func(yield func(Pattern, error) bool) {
		in := lines.NewReader(source, cmp.Or(options.File, "input"), options.Alive)
		defer in.Close()
		r := &reader{in: in, options: options, named: OfFile(options.File), collected: collect.New(in)}
		d := &draft{reader: r}
		for {
			found, err := d.readNext()
			switch {
			case err != nil:
				yield(Pattern{}, exported(err))
				return
			case r.refused != nil:
				yield(Pattern{}, exported(r.refused))
				return
			case !found && r.frames == 0:
				yield(Pattern{}, r.emptyError())
				return
			case !found:
				return
			}
			for p := range d.patterns {
				if !yield(p, nil) {
					return
				}
				r.frames++
			}
		}
	}
}

// A reader holds what lasts from one frame of an input to the next. What belongs
// to one frame is in a [draft].
type reader struct {
	in      *lines.Reader
	options ReadOptions
	named   Format // by the file's extension

	frames   int          // read so far
	warnings int          // given so far
	refused  *fault.Error // the first warning, if warnings are errors
	rules    knownRules

	// lastTitle is the last title that was warned of, without its digits.
	lastTitle string
	// sawXO says that a frame was drawn in "x" and "o", so one of only "o" is meant to be empty.
	sawXO bool

	// commentsUntil is the line before which no frame is known to begin. It saves
	// looking through a long comment again from each of its lines.
	commentsUntil int

	// These are empty between frames, and are kept for their buffers.
	collected *collect.Cells
	drawing   typed.Drawing
}

func (r *reader) emptyError() error {
	e := &Error{File: r.in.File(), Problem: ErrEmpty.Error(), Kind: ErrEmpty}
	if bytes.ContainsAny(r.in.Buffered(), "#!") {
		e.Hint = `lines that start with "#" or "!" are comments`
	}
	return e
}

func (r *reader) warn(warning *fault.Error) {
	r.warnings++
	switch {
	case r.in.Err() != nil:
		// The failure to read will be reported, and explains whatever seems wrong.
	case r.options.Strict:
		r.refused = cmp.Or(r.refused, warning)
	case r.options.Warn == nil:
	case r.warnings <= limit.Warnings:
		r.options.Warn((*Error)(warning))
	case r.warnings == limit.Warnings+1:
		problem := fmt.Sprintf("there are more warnings than these %d, which are not shown", limit.Warnings)
		r.options.Warn(&Error{File: r.in.File(), Problem: problem})
	}
}

// stillWarns lets a caller spare the work of a warning that would not be shown.
func (r *reader) stillWarns() bool { return r.warnings <= limit.Warnings }
