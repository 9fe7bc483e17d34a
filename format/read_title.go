package format

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"life/engine/scan"
)

// This file skips the words that people put above, between and below patterns.

// cellSymbols are the characters that some drawing has for cells.
const cellSymbols = "xXoO.*#01-_"

// punctuation may stand between or around cells.
const punctuation = " \t,;|\"'[]()"

// symbolsOf returns what would be the cells of a line, if it were a row.
func symbolsOf(line []byte) []rune {
	const enough = 1 << 12
	text := truthValues().ReplaceAll(line[:min(len(line), enough)], []byte("1"))
	return slices.DeleteFunc([]rune(string(text)), func(c rune) bool {
		return strings.ContainsRune(punctuation+noBreakSpace, c) || unicode.Is(unicode.Variation_Selector, c)
	})
}

var truthValues = lazyRegexp(`(?i:true|false)|\b[01](\.0+|(\.0+)?[eE]\+0+)\b`)

func distinct(symbols []rune) []rune { return slices.Compact(slices.Sorted(slices.Values(symbols))) }

func (r *reader) isCellSymbol(c rune) bool { return strings.ContainsRune(cellSymbols+r.alive, c) }

// isMostlyCells reports whether at least half of some symbols may be cells.
func (r *reader) isMostlyCells(symbols []rune) bool {
	return 2*len(slices.DeleteFunc(slices.Clone(symbols), r.isCellSymbol)) <= len(symbols)
}

// hasWords tells text from a row of cells, even one with a typo or in symbols that we do not know.
func (r *reader) hasWords(line []byte) bool {
	if consistsOf(line, cellSymbols+punctuation) {
		return false
	}
	if !bytes.ContainsRune(trimStart(line), ' ') && bytes.ContainsAny(line, "$"+r.alive) {
		return false
	}
	symbols := symbolsOf(line)
	used, letters := distinct(symbols), 0
	for _, c := range used {
		if unicode.IsLetter(c) && !r.isCellSymbol(c) {
			letters++
		}
	}
	// Column names such as "V1,V2,V3" may have only one letter.
	return letters >= 2 && len(used) > 2 || letters == 1 && len(used) > 3 && bytes.ContainsAny(line, punctuation) && !r.isMostlyCells(symbols)
}

// isRuled reports whether a line is one mark repeated, as under a title.
func isRuled(line []byte) bool {
	text := trimStart(line)
	return len(text) >= 3 && strings.IndexByte("=-_~*+", text[0]) >= 0 && bytes.Count(text, text[:1]) == len(text)
}

// belongsToRows reports whether a line with words, next to a row, is a row as
// well: one with typos, with a label before it or a remark after it, or with words in its first field.
func (r *reader) belongsToRows(line, row []byte) bool {
	symbols, width := symbolsOf(line), len(symbolsOf(row))
	if len(symbols) == width && (r.isMostlyCells(symbols) || r.alive != "") {
		return true
	}
	// A typo may also add a character or two.
	if others := slices.DeleteFunc(slices.Clone(symbols), r.isCellSymbol); len(symbols) > width && len(symbols) <= width+2 && 5*len(others) <= 2*len(symbols) {
		return true
	}
	// A remark may follow a whole row.
	words, n := bytes.Fields(line), 0
	for i := 0; i < len(words) && n < width; i++ {
		n += len(symbolsOf(words[i]))
	}
	if n == width && width > 1 && width < len(symbols) && r.isCellSymbol(symbols[0]) && len(distinct(append(symbolsOf(row), symbols[:width]...))) <= 2 {
		return true
	}
	areCells := func(text []byte, n int) bool {
		symbols := symbolsOf(text)
		return n > 1 && len(symbols) == n && !slices.ContainsFunc(symbols, func(c rune) bool { return !r.isCellSymbol(c) })
	}
	return areCells(line[bytes.LastIndexAny(line, ":=")+1:], width) || areCells(line[bytes.IndexAny(line, ",;\t")+1:], width-1)
}

// measureText returns how many lines of text come next, with any comments among
// them, and whether something follows that may be a pattern.
func (r *reader) measureText() (count int, followed bool) {
	var last []byte   // the line before, if it had words
	mayBeRow := false // a comment or a ruled line may be a row
	seen, before, ruled := 0, 0, 0
	r.lookAhead(func(line []byte) bool {
		text := trimStart(line)
		seen++
		switch {
		case r.signatureOf(text) != "" || r.isFence(text) || looksLikeRuns(text) && bytes.ContainsRune(text, '$'):
			if ruled > 0 && count > 0 {
				count = ruled
			}
			followed = true
		case isBlankOrComment(text):
			last = nil
			mayBeRow = mayBeRow || len(text) > 1 && consistsOf(text, cellSymbols+punctuation)
			followed = len(text) > 1 && !consistsOf(text, "# ") && consistsOf(text, "#."+punctuation)
		case seen == count+1 && count > 0 && consistsOf(text, ",; \t"):
			last, count = nil, seen // a spreadsheet's empty row
		case r.hasWords(text):
			last, before, count, ruled = slices.Clone(text), count, seen, 0
		case isRuled(text) && ruled == 0:
			last, ruled = nil, seen
			mayBeRow = mayBeRow || text[0] == '*' || strings.IndexByte(r.alive, text[0]) >= 0
		default:
			if last != nil && r.belongsToRows(last, text) {
				count = before
			}
			followed = true
		}
		return !followed && seen < maxBanner
	})
	if !followed && !mayBeRow && (count > 0 || r.amongText) {
		count = max(count, ruled)
	}
	return count, followed || mayBeRow
}

// skipText passes over a title with a warning, and reports whether there was
// one. Text with no pattern after it may only follow a typed pattern.
func (r *reader) skipText() (skipped bool, err error) {
	count, followed := r.measureText()
	for range count {
		line, _ := r.line()
		if text := trimStart(line); !isBlankOrComment(text) {
			if isStatusLine(text) && r.headsPicture() {
				return false, r.errorAt(0, renderedProblem).of(ErrRendered)
			}
			line, _ = r.line()
			r.noteRule(line)
			if !skipped {
				r.skipLine(line, followed)
			}
			skipped = true
		}
		if err := r.passLine(); err != nil {
			return false, err
		}
	}
	return skipped, nil
}

func isBlankOrComment(text []byte) bool { return len(text) == 0 || text[0] == '#' || text[0] == '!' }

// passLine moves on from a line above the pattern, keeping it if it is a comment.
func (r *reader) passLine() (err error) {
	line, _ := r.line()
	if text := trimStart(line); bytes.HasPrefix(text, []byte("!")) {
		err = r.readLabelled(text[1:])
	} else if bytes.HasPrefix(text, []byte("#")) {
		err = r.readRemark(line)
	}
	if err == nil {
		r.next()
	}
	return err
}

// skipLine reports the first line of some text.
func (r *reader) skipLine(line []byte, followed bool) {
	if r.unknown == nil && !r.amongText {
		at := len(line) - len(bytes.TrimLeft(line, drawingAlphabet))
		r.unknown = r.errorAt(at, "unknown format: %s is not a cell, and this line is no header", scan.Describe(line[at:])).hint(drawingHint)
	}
	if followed || r.amongText {
		r.warn(r.errorAt(0, "skipping text that is not part of a pattern").hint(`start comments with "#"`))
	}
	r.titled = true
}

// endsAtText reports whether the current line is text below the rows, rather than a bad row.
func (r *reader) endsAtText() bool {
	line, _ := r.line()
	d := &r.drawing
	if !d.begun || r.keysSeen != 0 || !r.hasWords(line) {
		return false
	}
	above := d.row(len(d.rows) - 1)
	if len(above) == 0 {
		return true
	}
	if r.belongsToRows(line, above) {
		return false
	}
	// Between rows, it is the title of another frame only if this one had a title.
	_, followed := r.measureText()
	return r.titled || !followed
}

func isStatusLine(text []byte) bool {
	return bytes.HasPrefix(text, []byte("generation ")) && bytes.Contains(text, []byte(", population "))
}

// headsPicture reports whether a picture in text follows the current line.
func (r *reader) headsPicture() bool {
	drawn, seen := false, 0
	r.lookAhead(func(line []byte) bool {
		drawn = bytes.ContainsFunc(line, func(c rune) bool { return isPictureGlyph(c) || strings.ContainsRune("·█\x1b", c) })
		seen++
		return seen < maxBanner && !drawn && (seen == 1 || len(line) == 0)
	})
	return drawn
}

const renderedProblem = "text that was drawn to be looked at is not supported as input"

// isPictureGlyph reports whether c draws several cells.
func isPictureGlyph(c rune) bool { return c == '▀' || c == '▄' || unicode.Is(unicode.Braille, c) }
