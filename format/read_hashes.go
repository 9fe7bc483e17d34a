package format

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// This file tells comments from rows, since "#" starts one and may be a live cell in the other.

// readHashLine deals with a line that starts with "#", past any blanks.
func (r *reader) readHashLine(line []byte) (lineKind, []byte, error) {
	d := &r.drawing
	switch {
	case r.isTableLine(line):
	case consistsOf(line, hashRowAlphabet), line[0] == '#' && consistsOf(line, "#.xoO*"):
		return maybeRowLine, line, nil
	case isHeader(line):
		if !d.begun {
			r.dropCommentRows(func(drawnRow) bool { return true })
			d.rows = d.rows[:0] // blank lines above a header are not rows
		}
	case r.mayBeHashRow(trimStart(line)):
		return maybeCommentLine, line, nil
	}
	return commentLine, nil, r.readRemark(line)
}

// mayBeHashRow reports whether a line is like "#--#" or "#,,#", or that with a typo.
func (r *reader) mayBeHashRow(text []byte) bool {
	if _, tagged := cutTag(text, "CDNO"); tagged || r.writtenAs != "" {
		return false
	}
	if consistsOf(text, cellSymbols+punctuation) {
		return true
	}
	symbols := symbolsOf(text)
	return !r.hasWords(text) && (r.isMostlyCells(symbols) || len(distinct(symbols)) <= 2 || r.alive != "")
}

// looksLikeRemark reports whether a blank follows the "#", but not each other symbol.
func looksLikeRemark(line []byte) bool {
	words := bytes.Fields(line)
	return string(words[0]) == "#" && (len(words) < 3 || len(words) < len(symbolsOf(line)))
}

// isHashRowByItself reports whether a line has "#" and one symbol for dead cells.
func (r *reader) isHashRowByItself(text []byte) bool {
	return r.mayBeHashRow(text) && !looksLikeRemark(text) && (r.alive != "" || consistsOf(text, "#-_."+punctuation+noBreakSpace)) && len(distinct(symbolsOf(text))) <= 2
}

// hasHashRows reports whether lines that all look like comments are a drawing.
func (r *reader) hasHashRows() bool {
	solid, mixed, others := 0, 0, 0
	width, even, several := 0, true, false
	r.lookAhead(func(line []byte) bool {
		switch text := trimStart(line); {
		case len(text) == 0:
			return true
		case text[0] != '#' && text[0] != '!':
			return false
		case consistsOf(line, "# "):
			solid++
		case text[0] == '#' && r.isHashRowByItself(text):
			mixed++
		default:
			others++
			return true
		}
		width = cmp.Or(width, len(line))
		even, several = even && len(line) == width, several || bytes.Count(line, []byte("#")) > 1
		return true
	})
	if mixed == 0 {
		return solid > 0 && others == 0
	}
	return even && several && solid+mixed > 1 && (others == 0 || r.frames == 0)
}

// drawnInHashes reports whether "#" is the symbol of live cells.
func (r *reader) drawnInHashes() bool {
	d := &r.drawing
	if r.alive != "" {
		return strings.Contains(r.alive, "#")
	}
	sizes := 0
	for y, row := range d.rows {
		switch text := d.row(y); {
		case row.kind != rowLine || consistsOf(text, hashRowAlphabet):
		case !d.typed:
			return false
		case bytes.ContainsRune(text, '#'):
			return true
		case sizes < 2 && parseSize(text) != nil:
			sizes++
		case bytes.ContainsAny(text, "xXoO*01eE"):
			return false
		}
	}
	return r.keysSeen == 0 || d.has(".") || r.population < 0
}

// sortOutHashes turns the rows that start with "#" into comments, unless the
// frame is drawn in "#". A line such as "#..O" stays, to be refused as a mixture.
func (r *reader) sortOutHashes() {
	d := &r.drawing
	if !slices.ContainsFunc(d.rows, func(row drawnRow) bool { return row.kind != rowLine }) {
		return
	}
	if r.drawnInHashes() {
		r.dropCommentRows(r.unlikeTheOtherRows())
		if len(d.rows) > 0 && len(r.Comments) > 0 && d.rows[0].kind == maybeRowLine && consistsOf(d.row(0), "# ") {
			r.warn(&Error{File: r.file, Line: r.firstLine + int(d.rows[0].line), Column: 1, Problem: `reading this line of "#" as live cells, not as a comment`})
		}
		return
	}
	dotted := slices.ContainsFunc(d.rows, func(row drawnRow) bool { return row.kind == rowLine && bytes.ContainsRune(d.textOf(row), '.') })
	begun := false
	r.dropCommentRows(func(row drawnRow) bool {
		text := d.textOf(row)
		divider := consistsOf(text, "# ") || consistsOf(text, hashRowAlphabet) && (!dotted || bytes.HasPrefix(text, []byte("# ")))
		title := !begun && !bytes.ContainsRune(text, '.')
		comment := row.kind == maybeCommentLine || row.kind == maybeRowLine && (divider || title)
		begun = begun || !comment && !row.blank()
		return comment
	})
}

// unlikeTheOtherRows returns a test for the comments in a drawing of "#". A line
// is a row if it has the symbols of the others. If it has only their length, it
// is one with a typo, or the first to show the symbol for dead cells.
func (r *reader) unlikeTheOtherRows() func(drawnRow) bool {
	d := &r.drawing
	known := "#" + punctuation
	lengths := map[int]int{}
	// A line such as "#---" is more likely a divider, unless only such lines show dead cells.
	showsDead := slices.ContainsFunc(d.rows, func(row drawnRow) bool { return row.kind != maybeCommentLine && !consistsOf(d.textOf(row), known) })
	telling := func(text []byte) bool {
		return (!showsDead || bytes.Count(text, []byte("#")) > 1) && r.isHashRowByItself(trimStart(text))
	}
	for y, row := range d.rows {
		text := d.row(y)
		if row.kind != maybeCommentLine || telling(text) {
			lengths[len(text)]++
		}
		if row.kind != maybeCommentLine && !isRuled(text) && len(known) < maxBanner && !consistsOf(text, known) && parseSize(text) == nil {
			known += string(distinct(symbolsOf(text)))
		}
	}
	return func(row drawnRow) bool {
		text := d.textOf(row)
		if row.kind != maybeCommentLine {
			return false
		}
		others := lengths[len(text)]
		if telling(text) {
			others--
		}
		isRow := consistsOf(text, known) || others > 0 && !looksLikeRemark(text)
		d.typed = d.typed || isRow
		return !isRow
	}
}

// dropCommentRows moves rows to the comments, keeping those in order.
func (r *reader) dropCommentRows(isComment func(drawnRow) bool) {
	var (
		comments []string
		taken    int32 // of the comments that were plainly so
	)
	r.drawing.rows = slices.DeleteFunc(r.drawing.rows, func(row drawnRow) bool {
		if !isComment(row) || row.kind == rowLine {
			return false
		}
		text := trimStart(r.drawing.textOf(row))[1:]
		if row.kind == maybeRowLine {
			text = trimStart(text)
		} else {
			text = bytes.TrimPrefix(text, []byte(" "))
		}
		comments = append(append(comments, r.Comments[taken:row.comments]...), Plain(string(text)))
		taken = row.comments
		return true
	})
	r.Comments = append(comments, r.Comments[taken:]...)
}
