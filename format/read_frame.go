package format

import (
	"errors"
	"fmt"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/format/internal/fault"
	"life/format/internal/limit"
	"life/format/internal/syntax"
	"life/format/internal/typed"
	"life/internal/scan"
)

// A draft is the frame that is being read. A format's reader takes lines from d.in,
// most simply with [draft.eachLine], and must set d.Cells.
type draft struct {
	*reader
	Pattern

	// Detection finds these before the format's reader starts.
	firstLine int
	signed    Format // the format whose signature stands above the body, if any
	writtenAs Format // the format, if the frame begins as a Writer begins one
	title     title
	bordered  bool   // it is a drawing in a border of "#"
	previous  ending // of the frame before

	// The lines above the body give these.
	header   header
	stated   statedRule
	comments commentNotes

	// A format's reader sets these, if they apply.
	ending ending
	blocks []typed.Block // the parts of a drawing that are a frame each
	indent int64         // as in [typed.Result]
	// startsSibling accepts a line that starts another frame like this one, though
	// it has no signature. It matters only for endsBeforeAnyText.
	startsSibling func(line []byte) bool
}

// An ending is how a frame ended, and so what may follow it.
type ending uint8

const (
	endsPlainly       ending = iota // what follows is the next frame
	endsAtSeparator                 // it is a drawing that a line "--" closed
	endsAtText                      // it is a drawing that words broke off, and more words may follow
	endsBeforeAnyText               // all text is skipped, until a frame plainly begins
	endsAtItsSize                   // only a frame with a signature may follow
)

// readNext replaces the draft with the next frame, and reports whether there is one.
func (d *draft) readNext() (found bool, err error) {
	d.in.BeginFrame()
	err = d.begin()
	if err == nil && d.Format != "" {
		err = d.readBody()
	}
	if err := d.explain(err); err != nil {
		return false, err
	}
	if d.Format == "" {
		return false, nil
	}
	return true, d.finish()
}

// begin moves to the next frame and sets its format, which is "" at the end.
func (d *draft) begin() error {
	cut, err := d.skipToNextFrame()
	if err != nil {
		return err
	}
	*d = draft{reader: d.reader, firstLine: d.in.Number(), previous: d.ending}
	if cut {
		return d.cutOff("")
	}
	if line, ok := d.in.Piece(); ok {
		d.writtenAs = openedByWriter(line)
	}
	d.Format, err = d.detect()
	return err
}

func (d *draft) readBody() error {
	read := d.Format.codec().read
	if read == nil {
		return fmt.Errorf("format %q cannot be read", d.Format)
	}
	return read(d)
}

// explain returns the error to report for a frame, given that of its reader, which may be nil.
func (d *draft) explain(err error) error {
	// A reader stops at its scanner's fault, so that lies in the current line.
	if e, ok := errors.AsType[*scan.Error](err); ok {
		err = d.in.ErrorAt(e.Offset, "%s", e.Problem)
	}
	if err != nil && !errors.Is(err, ErrCutOff) && d.stopsBeforeEndMark() {
		err = d.cutOff("")
	}

	// A failure to read explains whatever seemed wrong with the text.
	failure := d.in.Err()
	if err != nil {
		failure = d.in.Failure()
	}
	if failure == nil {
		return err
	}
	if e, ok := errors.AsType[*Error](exported(failure)); ok {
		e.File = d.in.File()
		return e
	}
	return fmt.Errorf("%s: %w", d.in.File(), failure)
}

// finish checks what holds for every format.
func (d *draft) finish() error {
	if err := d.settleRule(); err != nil {
		return err
	}
	if !d.Cells.Bounds().In(cells.Everywhere()) {
		return d.frameError("%v", cells.ErrTooFar)
	}
	if populationExceeds(d.Frame, limit.Cells) && !d.Format.codec().tree {
		return d.frameError("%s", fitsRuns(d.Frame))
	}
	d.warnOfRuleInComment()
	grid := d.Rule.Grid()
	if area := engine.Area(grid); !d.Cells.Bounds().In(area) {
		d.warn(d.frameError("dropping the cells that lie outside the file's own grid, %s", grid))
		d.Cells = d.Cells.Clip(area)
	}
	d.Drawn = d.Drawn.Union(d.Cells.Bounds())
	if grid.Finite() {
		d.Drawn = d.Extent()
	}
	if err := d.Check(); err != nil {
		return d.frameError("%v", err)
	}
	return nil
}

// errEndOfFrame tells [draft.eachLine] that the current line is the frame's last.
var errEndOfFrame = errors.New("end of frame")

// eachLine calls read with every line of the frame that is not blank, its signature
// included. It stops where another frame begins, or read returns an error.
func (d *draft) eachLine(read func(s *scan.Scanner) error) error {
	var (
		begun  bool // there has been a signature, or a line that is not a comment
		inBody bool
		s      scan.Scanner
	)
	for line, ok := d.in.Line(); ok; line, ok = d.in.Line() {
		switch text := syntax.TrimStart(line); {
		case len(text) == 0:
			d.in.Next()
			continue
		case onlyStartsCells(text[0]):
			begun = true
			inBody = true
		case isEndComment(text):
		case d.in.IsFence(text):
			return nil
		case begun && (isNotice(line) || opensFrame(text)):
			return nil
		case inBody:
			// Comments before the body are this frame's. Those after it may be the next one's.
			if d.atNewFrame() {
				return nil
			}
			line, _ = d.in.Line() // Looking ahead may have moved it.
		case text[0] != '#' || signature(text) != "":
			begun = true
		}

		s = scan.Scanner{Text: line}
		err := read(&s)
		if errors.Is(err, errEndOfFrame) {
			d.in.Next()
			return nil
		}
		if err != nil {
			return err
		}
		if !d.collected.HasRoom(0) {
			return d.collected.TooLarge(0)
		}
		d.in.Next()
	}
	return nil
}

// onlyStartsCells reports whether a line that starts with c cannot begin a frame.
func onlyStartsCells(c byte) bool {
	return scan.IsDigit(c) || c == '-' || c == '.' || c == '*' || c == '$' || c == '('
}

// endComment closes a frame in a format that has no end mark of its own. It lets
// a reader pass the frame on without waiting for the next.
const endComment = "#end"

func isEndComment(line []byte) bool {
	return len(line) == len(endComment) && scan.HasPrefix(line, endComment)
}

// frameError returns an error about the whole frame.
func (d *draft) frameError(format string, args ...any) *fault.Error {
	return fault.AtLine(d.in.File(), d.firstLine, format, args...)
}

// judge returns what tells this frame's rows from other lines.
func (d *draft) judge() typed.Judge {
	return typed.Judge{Alive: d.options.Alive, Written: d.writtenAs != ""}
}

// placeAt sets the frame's cells, which were read relative to the given point.
func (d *draft) placeAt(set cells.Set, corner cells.Point) {
	d.Cells = set.Translate(corner)
	d.Drawn = d.Drawn.Add(corner)
}

// gollyOrigin returns the cell of a grid that Golly calls (0, 0).
func gollyOrigin(g rule.Grid) cells.Point { return cells.Point{X: g.Cols / 2, Y: g.Rows / 2} }
