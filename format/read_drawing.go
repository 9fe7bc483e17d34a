package format

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"life/format/internal/fault"
	"life/format/internal/limit"
	"life/format/internal/syntax"
	"life/format/internal/typed"
	"life/internal/plural"
	"life/internal/scan"
)

// This file reads grid, xo, cells and matrix. It finds the lines of a frame that may
// be rows. What those mean depends on all of them, and package typed works that out.

// frameSeparator is the line that ends a drawing.
const frameSeparator = "--"

// A drawingReader collects the lines of one frame in d.drawing.
type drawingReader struct {
	*draft
	cellCount int  // roughly, for the limit
	begun     bool // a line has been met that is likely a row
	onlyXO    bool // every row has only "x" and "o"

	border     typed.Border
	gapWarning *fault.Error // applies only if the drawing stays one frame
}

func newDrawingReader(d *draft) drawingReader {
	d.drawing.Reset()
	return drawingReader{draft: d, onlyXO: true}
}

// kindOfDrawing returns the format that a drawing's comments or file name suggest.
// Its rows may yet correct that.
func (d *draft) kindOfDrawing(p preview) Format {
	switch {
	case p.header:
		return Grid
	case p.bang || d.named == Cells:
		return Cells
	}
	return XO
}

func readDrawing(d *draft) error {
	if d.bordered && d.options.Alive == "" {
		return d.frameError(`it is unclear which cells are alive in a drawing with a border of "#"`).WithKind(ErrUnknownSymbols)
	}
	d.in.Allow(limit.DrawnCells)
	r := newDrawingReader(d)
	if err := r.collectLines(); err != nil {
		return err
	}
	closed := d.ending == endsAtSeparator
	// People edit frames by hand, so a missing separator alone proves nothing.
	seemsCut := !closed && d.writtenAs == Grid && (d.previous == endsAtSeparator || d.in.EndsInLine())

	isPlain := r.onlyXO && !d.title.skipped && !d.drawing.MayBeDoubleSpaced()
	needsNoGuess := isPlain && d.options.Alive == "" && d.options.From != Matrix
	if needsNoGuess {
		r.addPlainRows()
	} else if err := r.guessRows(); err != nil {
		return err
	}
	set := d.collected.Finish()
	if d.title.refusal != nil && set.Empty() && d.Drawn.Rows() < 2 {
		return d.title.refusal // What followed the text was no pattern after all.
	}
	if d.header.present() {
		d.Format = Grid
	} else if needsNoGuess && set.Empty() && d.Drawn.Max.X > 0 && !d.sawXO {
		d.warn(typed.AllDeadWarning(d.in.File(), d.firstLine))
	}
	d.sawXO = d.sawXO || d.drawing.Has("xX") && d.drawing.Has("oO")
	d.placeAt(set, d.header.position)
	if err := r.findBlocks(); err != nil {
		return err
	}
	if r.gapWarning != nil && d.blocks == nil {
		d.warn(r.gapWarning)
	}

	if !closed && d.header.counted && d.header.population != set.Population().Int64() {
		evidence := fmt.Sprintf(": it has %s, its header says %d, and no %q ends it",
			plural.Count(set.Count(), "cell"), d.header.population, frameSeparator)
		return d.missingEnd(seemsCut, "frame", evidence)
	}
	return nil
}

func (r *drawingReader) addPlainRows() {
	for y := range r.drawing.Len() {
		row := r.drawing.Line(y)
		r.collected.AddPlainRow(row, y)
		r.Drawn.Max.X = max(r.Drawn.Max.X, int64(len(row)))
	}
	r.Drawn.Max.Y = int64(r.drawing.Len())
}

func (r *drawingReader) guessRows() error {
	result, err := typed.Guess(&r.drawing, r.hints(), &r.collected.Builder)
	r.accept(result)
	r.gapWarning = result.GapWarning
	r.indent = result.Indent
	if result.Matrix {
		r.Format = Matrix
	} else if result.Dotted && r.Format == XO {
		r.Format = Cells
	}
	return err
}

func (r *drawingReader) hints() typed.Hints {
	return typed.Hints{
		Judge:         r.judge(),
		File:          r.in.File(),
		FirstLine:     r.firstLine,
		Rule:          r.Rule,
		Comments:      r.Comments,
		Detected:      r.options.From == "",
		BlanksAreDead: r.options.BlanksAreDead,
		AsMatrix:      r.options.From == Matrix,
		AsCells:       r.Format == Cells,
		Headed:        r.header.present(),
		Counted:       r.header.counted,
		Titled:        r.title.skipped,
		First:         r.frames == 0,
		AfterXO:       r.sawXO,
		AfterMark:     r.previous == endsAtSeparator,
	}
}

// accept takes over what was guessed.
func (r *drawingReader) accept(result typed.Result) {
	r.Drawn.Max = result.Size
	r.Comments = result.Comments
	for _, warning := range result.Warnings {
		r.warn(warning)
	}
}

// collectLines reads to the end of the frame, and sets its ending.
func (r *drawingReader) collectLines() error {
	for line, ok := r.in.Line(); ok; line, ok = r.in.Line() {
		var err error
		switch text := syntax.TrimStart(line); {
		case bytes.Count(line, []byte("o"))+bytes.Count(line, []byte("x")) == len(line):
			err = r.keep(line, typed.Row)
		case string(text) == frameSeparator && !r.isRowOfTwoDashes():
			r.ending = endsAtSeparator
			r.in.Next()
			return nil
		default:
			var frameEnded bool
			frameEnded, err = r.readOtherLine()
			if frameEnded {
				return nil
			}
		}
		if err != nil {
			return err
		}
		r.in.Next()
	}
	return nil
}

// keep adds the current line to the drawing, as the given text.
func (r *drawingReader) keep(text []byte, kind typed.Kind) error {
	if len(text) > 0 && kind != typed.MaybeComment {
		r.begun = true
	}
	r.cellCount += len(text)
	twoBytesEach := r.Rule.States() >= 10 || r.drawing.Unusual && bytes.ContainsAny(text, typed.Punctuation)
	if twoBytesEach {
		r.cellCount -= len(text) / 2
	}
	if r.cellCount > limit.DrawnCells || r.drawing.Len() == limit.DrawnRows {
		return r.in.ErrorAt(0, "the drawing is past the limit of %d cells or %d rows", limit.DrawnCells, limit.DrawnRows)
	}
	r.drawing.Add(text, kind, typed.Source{Line: r.in.Number() - r.firstLine, Margin: r.in.Margin(), Comments: len(r.Comments)})
	return nil
}

// keepOther is keep for a line that has more than "x" and "o".
func (r *drawingReader) keepOther(text []byte, kind typed.Kind) error {
	r.onlyXO = false
	return r.keep(text, kind)
}

// readOtherLine deals with a line that has more than "x" and "o". If the frame ended
// before that line, it says so and leaves the line alone.
func (r *drawingReader) readOtherLine() (frameEnded bool, err error) {
	line, _ := r.in.Line()
	text := syntax.TrimStart(line)
	startsWithBang := syntax.StartsWith(text, '!')
	bangIsCell := startsWithBang && strings.Contains(r.options.Alive, "!")
	if r.bordered {
		if r.border.TakeEdge(line) {
			return false, nil
		}
		if row, ok := r.border.Inside(line); ok {
			r.drawing.Unusual = r.drawing.Unusual || !r.hasOnlyUsualSymbols(row)
			return false, r.keepOther(row, typed.Row)
		}
	}
	switch {
	case len(text) == 0, r.isDividerBelowBlock(text):
		return false, r.keepOther(nil, typed.Row)
	case string(text) == "-" && r.isLastOfCutStream():
		return false, nil // It is half of the separator.
	case r.in.IsFence(text):
		return true, nil
	case r.isDividerAboveFirstBlock(text):
		return false, nil
	case r.begun && !bangIsCell && r.atNextDrawing():
		return true, nil
	}

	line, _ = r.in.Line() // Looking ahead may have moved it.
	if startsWithBang && !bangIsCell {
		return false, r.readLabelled(syntax.TrimStart(line)[1:])
	}
	line = r.withPlainSpaces(line)
	switch text := syntax.TrimStart(line); {
	case syntax.IsViewerScript(text):
		return false, r.addComment(text)
	case isBlockPosition(text):
		return false, r.misplacedPosition()
	case text[0] == '#':
		return false, r.readHashLine(line)
	case r.hasOnlyUsualSymbols(line):
		return false, r.keepOther(line, typed.Row)
	case r.options.Alive == "" && bytes.ContainsFunc(line, typed.IsPictureGlyph):
		return false, r.renderedError()
	case r.isLastOfCutStream() && !utf8.Valid(line):
		return false, nil // It stops within a character.
	}

	line = slices.Clone(line) // Looking ahead may move it.
	if r.atTextBelowRows() {
		r.ending = endsAtText
		r.drawing.DropTrailingBlanks()
		return true, nil
	}
	r.drawing.Unusual = true
	return false, r.keepOther(line, typed.Row)
}

// misplacedPosition returns the error for a line "#P x y" below the rows of a drawing.
func (r *drawingReader) misplacedPosition() error {
	problem := r.in.ErrorAt(0, `a line "#P" belongs to Life 1.05, and not in a plain drawing`)
	// In that format "o" is alive, and there is no "x".
	if r.drawing.ConsistsOf(".*O") {
		problem.Hint = `if this file is Life 1.05, add a first line "#Life 1.05"`
	}
	return problem
}

// isLastOfCutStream reports whether a Writer's frame stops in the current line.
func (r *drawingReader) isLastOfCutStream() bool { return r.writtenAs == Grid && r.in.Unterminated() }

// withPlainSpaces replaces the no-break spaces of a row that was copied from a web
// page. A comment keeps its own.
func (r *drawingReader) withPlainSpaces(line []byte) []byte {
	noBreak := []byte(scan.NoBreakSpace)
	if !bytes.Contains(line, noBreak) {
		return line
	}
	if syntax.StartsWith(syntax.TrimStart(line), '#') && r.judge().HasWords(line) {
		return line
	}
	return syntax.TrimEnd(bytes.ReplaceAll(line, noBreak, []byte(" ")))
}

// readHashLine deals with a line that starts with "#", past any blanks.
func (r *drawingReader) readHashLine(line []byte) error {
	var above []byte
	if r.drawing.Len() > 0 {
		above = r.drawing.Line(r.drawing.Len() - 1)
	}
	if typed.IsHashRowWithRemark(line, above) {
		r.warn(typed.CommentLikeRow(r.in.ErrorAt(0, "")))
	}
	switch {
	case r.isTableLine(line):
	case syntax.ConsistsOf(line, typed.HashAlphabet), line[0] == '#' && syntax.ConsistsOf(line, "#.xoO*"):
		return r.keepOther(line, typed.MaybeRow)
	case syntax.IsHeader(line):
		if !r.begun {
			r.Comments = r.drawing.TurnIntoComments(r.Comments) // No row stands above a header.
		}
	case r.judge().MayBeHashRow(syntax.TrimStart(line)):
		return r.keepOther(line, typed.MaybeComment)
	}
	return r.readRemark(line)
}

// hasOnlyUsualSymbols reports whether each character of a line is a usual one for a cell.
func (r *drawingReader) hasOnlyUsualSymbols(line []byte) bool {
	for {
		line = bytes.TrimLeft(line, typed.Alphabet)
		c, size := utf8.DecodeRune(line)
		if !syntax.IsDecay(c, r.Rule.States()) {
			return len(line) == 0
		}
		line = line[size:]
	}
}
