package format

import (
	"bytes"

	"life/format/internal/rle"
	"life/format/internal/syntax"
)

// This file finds where one frame ends and the next begins.

// noticePrefix starts a line by which one stage of a pipe reports a fault to the next.
const noticePrefix = "#E"

func isNotice(line []byte) bool {
	_, ok := syntax.CutTag(line, "E")
	return ok && bytes.HasPrefix(line, []byte(noticePrefix))
}

// skipToNextFrame goes on from the end of the draft. It passes on notices, and drops
// any text that the draft's ending allows. It reports whether the input stops within
// the first line of a frame.
func (d *draft) skipToNextFrame() (cut bool, err error) {
	warned := false
	for text, ok := d.in.Piece(); ok; text, ok = d.in.Piece() {
		skipsText := d.ending == endsBeforeAnyText
		switch {
		case isNotice(text):
			if d.options.Notice != nil {
				d.options.Notice(label(text[len(noticePrefix):]))
			}
		case skipsText && len(text) == 0:
		case d.in.AtLineStart() && d.stopsInOpening(text):
			return true, nil
		case !skipsText:
			return false, nil
		case d.atSibling(text) || d.atNewFrame():
			d.ending = endsPlainly
			return false, nil
		default:
			text, _ = d.in.Piece() // Looking ahead may have moved it.
			if d.isPostedTable(text) {
				return false, d.readPostedTable()
			}
			d.warnOfLateTable(text)
			if !warned && looksLikeCells(syntax.TrimStart(syntax.TrimEnd(text))) {
				d.warnOfSkippedCells(text)
				warned = true
			}
		}
		d.in.Next()
	}
	return false, nil
}

func (d *draft) warnOfSkippedCells(line []byte) {
	warning := d.in.ErrorAt(0, `skipping text that looks like cells, since it follows the "!" that ends the pattern`)
	// Below that header, the rows of a drawing would be misread as runs.
	if rle.LooksLikeBody(syntax.TrimEnd(line)) {
		warning.Hint = `if it is another pattern, put a line "x = 0, y = 0" above it`
	}
	d.warn(warning)
}

func (d *draft) atSibling(line []byte) bool {
	return d.startsSibling != nil && d.in.AtLineStart() && d.startsSibling(syntax.TrimStart(line))
}

// looksLikeCells reports whether a line is RLE or a row of a drawing. Lines such as
// "..." and "2024" are not, since prose has those too.
func looksLikeCells(line []byte) bool {
	if len(line) < 2 {
		return false
	}
	isRow := syntax.ConsistsOf(line, "xo.O*") && !syntax.ConsistsOf(line, ".*")
	isRuns := syntax.ConsistsOf(line, syntax.Digits+"bo") && !syntax.ConsistsOf(line, syntax.Digits)
	return isRow || isRuns || rle.LooksLikeBody(line)
}

// signature returns the format whose frames begin with this line, if any.
func signature(line []byte) Format {
	line = syntax.TrimStart(line)
	if len(line) == 0 {
		return ""
	}
	for i := range codecs {
		if c := &codecs[i]; c.signature != nil && c.signature(line) {
			return c.name
		}
	}
	return ""
}

// signatureHere is [signature], but stricter where any text is allowed.
func (d *draft) signatureHere(line []byte) Format {
	format := signature(line)
	if format != "" && d.ending == endsBeforeAnyText {
		if mayBeProse := format.codec().mayBeProse; mayBeProse != nil && mayBeProse(line) {
			return ""
		}
	}
	return format
}

// opensFrame reports whether a line can only be the first of a frame.
func opensFrame(line []byte) bool {
	return isExtendedRLELine(line) || isFullGridHeader(line) || signature(line) != ""
}

// atNewFrame reports whether the current line, with any comments after it, plainly
// begins a frame. It looks ahead, so the line must be fetched again afterwards.
func (d *draft) atNewFrame() bool {
	line, _ := d.in.Piece()
	line = syntax.TrimStart(line)
	if !syntax.IsComment(line) {
		return d.signatureHere(line) != "" || d.in.IsFence(line)
	}
	if openedByWriter(line) == RLE {
		return true
	}
	if d.in.Number() < d.commentsUntil {
		return false
	}

	startsWithBang := line[0] == '!'
	opens := opensFrame(line)
	p := d.preview()
	switch {
	case p.format != "":
		return true
	case p.header && (opens || p.body):
		return true
	case startsWithBang && p.drawn:
		return true
	}
	d.commentsUntil = d.in.Number() + p.lines
	return false
}
