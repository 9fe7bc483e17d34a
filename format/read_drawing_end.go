package format

import "bytes"

// This file decides whether a line below the rows of a drawing still belongs to it.

// isRowOfTwoDashes reports whether the current line, "--", is two dead cells rather
// than the separator. It is if the drawing has another row such as "x-" or "-x".
func (r *drawingReader) isRowOfTwoDashes() bool {
	isSuchARow := func(text []byte) bool {
		return len(text) == len(frameSeparator) && bytes.IndexByte(text, '-') >= 0
	}
	if rows := r.drawing.Len(); rows > 0 {
		if len(r.drawing.Line(rows-1)) != len(frameSeparator) {
			return false
		}
		for y := range rows {
			if isSuchARow(r.drawing.Line(y)) {
				return true
			}
		}
		return false
	}

	// It is the first row, so the next one that differs must tell.
	if r.header.present() || r.writtenAs != "" {
		return false
	}
	for line := range r.in.Ahead {
		if string(line) != frameSeparator {
			return isSuchARow(line)
		}
	}
	return false
}

// atNextDrawing is [draft.atNewFrame] below the rows of a drawing. There a "!"
// comment may be a remark on the next row, or the top of another .cells file.
func (r *drawingReader) atNextDrawing() bool {
	if !r.atNewFrame() {
		return false
	}
	p := r.preview()
	plainlyBeginsFrame := p.named || p.header || p.format != ""
	if !p.bang || plainlyBeginsFrame {
		return true
	}
	const hint = `put comments above the rows, and a line "--" between patterns`
	if p.lines > 1 {
		r.warn(r.in.ErrorAt(0, "reading these comments as the start of another pattern").WithHint(hint))
		return true
	}
	r.warn(r.in.ErrorAt(0, "reading the rows above and below this comment as one pattern").WithHint(hint))
	return false
}

// atTextBelowRows reports whether the current line is text, rather than a bad row.
func (r *drawingReader) atTextBelowRows() bool {
	line, _ := r.in.Line()
	judge := r.judge()
	if !r.begun || r.header.present() || !judge.HasWords(line) {
		return false
	}
	above := r.drawing.Line(r.drawing.Len() - 1)
	if len(above) == 0 {
		return true
	}
	if r.fillsGrid() && !judge.IsRowWithTypos(line, above) {
		return true
	}
	if judge.BelongsWith(line, above) {
		return false
	}
	// Between rows, it is the title of another frame only if this one had a title.
	return r.title.skipped || !r.measureText(false).Followed
}
