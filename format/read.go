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
	"life/engine/scan"
)

// A Pattern is a frame as it was read.
type Pattern struct {
	engine.Frame
	Format Format
	Drawn  cells.Rect // its extent in the file, dead margins included
	Origin *Origin    // Read leaves it to its caller
}

// ReadOptions guide [Read]. The zero value detects the format and drops warnings.
type ReadOptions struct {
	File string // names the input in messages, and its extension breaks ties
	From Format // overrides detection
	// Alive, if set, has the symbols of a drawing that are alive. All others are dead.
	Alive string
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
		r := &reader{options: options, named: OfFile(options.File), unpacker: unpacker{file: counter{Reader: source}}}
		r.lines = lines{source: &r.unpacker, file: cmp.Or(options.File, "input"), alive: options.Alive, place: place{number: 1}, kept: -1}
		r.tables = map[string]*ruletable.Table{}
		defer r.unpacker.close()
		for ; ; r.frames++ {
			found, err := r.readFrame()
			switch {
			case err == nil && r.refused != nil:
				yield(Pattern{}, r.refused)
			case err != nil:
				yield(Pattern{}, err)
			case !found && r.frames == 0:
				yield(Pattern{}, r.emptyError())
			case found && yield(r.Pattern, nil):
				continue
			}
			return
		}
	}
}

func (r *reader) emptyError() error {
	fault := &Error{File: r.file, Problem: ErrEmpty.Error(), Kind: ErrEmpty}
	if bytes.ContainsAny(r.buffer, "#!") {
		fault.Hint = `lines that start with "#" or "!" are comments`
	}
	return fault
}

// A reader holds the input, and the frame that is being read from it.
type reader struct {
	lines
	unpacker unpacker
	options  ReadOptions
	named    Format // by the file's extension

	frameState
	frames       int // read so far
	warnings     int
	refused      *Error // the first warning, if they are errors
	afterEndMark bool   // the frame before was a grid with its last line
	amongText    bool   // the frame before ended at text or a fence, so more may follow
	afterPBM     bool
	afterRLE     bool // text that begins no frame is to be skipped
	plainTill    int  // no frame begins on a line before this one
	drawing      drawing
	builder      cells.Builder               // empty between frames
	pending      pieces                      // cells that are not yet in the builder
	tables       map[string]*ruletable.Table // that frames have carried, by name in lower case
	tableBytes   int
	lastRule     struct {
		text string
		rule rule.Rule
	}
}

type frameState struct {
	Pattern
	firstLine              int
	position               cells.Point
	positioned             bool
	signed                 Format // by a signature above its body
	writtenAs              Format // if it begins as a Writer begins one
	titled                 bool   // text above it was skipped
	unknown                *Error // for that text, should no pattern follow it
	endMarked, endedByText bool
	oneLine                bool // it is RLE on one line, with no header
	ruled                  bool // it states its rule
	commentRule            *ruleInComment
	marked                 bool   // its states are Conway's two, with marks added
	wall                   *Error // for its first cell in state 6, if it is marked
	ruleText               string
	awaitsTable            *Error // where it names a table, until that is found
	carried                tableText
	population             int64 // as a header gives it, or -1
	keysSeen               headerKeys
	commentBytes           int
}

func (r *reader) readFrame() (found bool, err error) {
	r.unpacker.beginFrame()
	r.afterEndMark, r.amongText, r.afterPBM = r.endMarked, r.endedByText, r.Format == PBM
	err = r.beginFrame()
	if err == nil && r.Format != "" {
		if c := r.Format.codec(); c.read == nil {
			err = fmt.Errorf("format %q cannot be read", r.Format)
		} else {
			err = c.read(r)
		}
	}
	// A reader stops at its scanner's fault, so that lies in the current line.
	if syntax, ok := errors.AsType[*scan.Error](err); ok {
		err = r.errorAt(syntax.Offset, "%s", syntax.Problem)
	}
	if err != nil && (r.writtenAs == RLE || r.writtenAs == Macrocell) && !errors.Is(err, ErrCutOff) && r.endsInLine() && !r.lineHasEndMark() {
		err = r.cutOff("")
	}
	// A failure to read explains whatever seemed wrong with the text.
	if err != nil {
		r.err = r.failed
	}
	if r.err != nil {
		if fault, ok := errors.AsType[*Error](r.err); ok {
			fault.File = r.file
			return false, fault
		}
		return false, fmt.Errorf("%s: %w", r.file, r.err)
	}
	if err != nil || r.Format == "" {
		return false, err
	}
	return true, r.finish()
}

// beginFrame moves to the next frame and sets its format, which is "" at the end.
func (r *reader) beginFrame() (err error) {
	cut := r.skipBetweenFrames()
	r.frameState = frameState{firstLine: r.number, population: -1}
	if cut {
		return r.cutOff("")
	}
	if line, ok := r.piece(); ok {
		r.writtenAs = openedByWriter(line)
	}
	r.Format, err = r.detect()
	return err
}

// skipBetweenFrames passes on notices, and drops the text that follows RLE. It
// reports whether the input stops within the first line of a frame.
func (r *reader) skipBetweenFrames() (cut bool) {
	warned := false
	for text, ok := r.piece(); ok; text, ok = r.piece() {
		switch {
		case isNotice(text):
			if r.options.Notice != nil {
				r.options.Notice(label(text[len("#E"):]))
			}
		case r.afterRLE && len(text) == 0:
		case r.column == 0 && r.stopsInOpening(text):
			return true
		case !r.afterRLE || r.oneLine && r.column == 0 && isWholeRLE(trimStart(text)) || r.atNewFrame():
			r.afterRLE = false
			return false
		default:
			text, _ = r.piece()
			if r.isPostedTable(text) {
				r.readPostedTable()
				return false
			}
			if !warned && looksLikeCells(trimStart(trimEnd(text))) {
				r.warn(r.errorAt(0, `skipping text after "!" that looks like cells`).hint(`start another pattern with a line "x = 0, y = 0"`))
				warned = true
			}
		}
		r.next()
	}
	return false
}

var errEndOfFrame = errors.New("end of frame")

// eachLine calls read with every line of the frame that is not blank, up to
// where another frame begins or read returns errEndOfFrame.
func (r *reader) eachLine(read func(f *scan.Scanner) error) error {
	var (
		headed, inBody bool
		f              scan.Scanner
	)
	for line, ok := r.line(); ok; line, ok = r.line() {
		text := trimStart(line)
		if len(text) == 0 {
			r.next()
			continue
		}
		// Comments before the body are this frame's; those after it may be the next one's.
		switch first := text[0]; {
		case scan.IsDigit(first) || first == '-' || first == '.' || first == '*' || first == '$' || first == '(':
			inBody = true
		case isMacrocellEnd(text):
		case r.isFence(text):
			return nil
		case (headed || inBody) && (isNotice(line) || opensFrame(text)), inBody && r.atNewFrame():
			return nil
		default:
			headed = headed || first != '#' || signature(text) != ""
			line, _ = r.line()
		}
		f = scan.Scanner{Text: line}
		if err := read(&f); errors.Is(err, errEndOfFrame) {
			r.next()
			return nil
		} else if err != nil {
			return err
		}
		if !r.hasRoom(0) {
			return r.tooLarge(0)
		}
		r.next()
	}
	return nil
}

func isNotice(line []byte) bool {
	_, ok := cutTag(line, "E")
	return ok && line[1] == 'E'
}

// warn is silent after a failure to read, which explains whatever seems wrong.
func (r *reader) warn(warning *Error) {
	r.warnings++
	switch {
	case r.err != nil:
	case r.options.Strict:
		r.refused = cmp.Or(r.refused, warning)
	case r.options.Warn == nil:
	case r.warnings <= maxWarnings:
		r.options.Warn(warning)
	case r.warnings == maxWarnings+1:
		r.options.Warn(&Error{File: r.file, Problem: fmt.Sprintf("there are more warnings than these %d, which are not shown", maxWarnings)})
	}
}

// stillWarns lets a caller spare the work of a warning that would not be shown.
func (r *reader) stillWarns() bool { return r.warnings <= maxWarnings }

// frameError returns an error about the whole frame.
func (r *reader) frameError(format string, args ...any) *Error {
	return &Error{File: r.file, Line: r.firstLine, Column: 1, Problem: fmt.Sprintf(format, args...)}
}

// hasRoom reports whether the frame may take so many more bytes of memory.
func (r *reader) hasRoom(bytes int64) bool {
	return r.builder.Size()+bytes <= freeStorage+storagePerByte*(r.unpacker.file.bytes+int64(len(r.buffer))/unpackingPerByte)
}

func (r *reader) tooLarge(offset int) *Error {
	return r.errorAt(offset, "the pattern is past the limit of %d cells, or of %d MiB for so short a file", maxCells, freeStorage>>20).
		hint("only macrocell (mc) can hold larger patterns")
}

// gollyCorner returns Golly's coordinates for the top-left cell of a grid.
func gollyCorner(g rule.Grid) cells.Point { return cells.Point{X: -(g.Cols / 2), Y: -(g.Rows / 2)} }

// placeAt sets the frame's cells, which were read relative to the given point.
func (r *reader) placeAt(set cells.Set, corner cells.Point) {
	r.Cells, r.Drawn = set.Translate(corner), r.Drawn.Add(corner)
}

// finish checks what holds for every format.
func (r *reader) finish() error {
	if err := r.settleRule(); err != nil {
		return err
	}
	if !r.Cells.Bounds().In(cells.Everywhere()) {
		return r.frameError("%v", cells.ErrTooFar)
	}
	if r.Format != Macrocell && populationExceeds(r.Frame, maxCells) {
		return r.frameError("%s", fitsRuns(r.Frame))
	}
	r.warnOfRuleInComment()
	grid := r.Rule.Grid()
	if area := engine.Area(grid); !r.Cells.Bounds().In(area) {
		r.warn(r.frameError("dropping the cells that lie outside the file's own grid, %s", grid))
		r.Cells = r.Cells.Clip(area)
	}
	r.Drawn = r.Drawn.Union(r.Cells.Bounds())
	if grid.Finite() {
		r.Drawn = r.Extent()
	}
	if err := r.Check(); err != nil {
		return r.frameError("%v", err)
	}
	return nil
}
