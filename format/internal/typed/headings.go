package typed

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"life/format/internal/fault"
	"life/format/internal/limit"
	"life/format/internal/syntax"
)

// This file takes off a table what is not cells: its labels, banners and borders.

// SkippedText gives a warning the words for text that is passed over, and returns it.
func SkippedText(warning *fault.Error) *fault.Error {
	warning.Problem = "skipping text that is not part of a pattern"
	return warning
}

// dropHeadings takes off the lines above the first row of cells.
func (g *guesser) dropHeadings() {
	if !strings.ContainsAny(g.Alive, "+-|") {
		g.lines = slices.DeleteFunc(g.lines, func(l line) bool { return isTableBorder(g.textOf(l)) })
	}
	for dropped := range limit.BannerLines {
		first := slices.IndexFunc(g.lines, func(l line) bool { return !g.hasNoSymbols(l) })
		if first < 0 {
			return
		}
		// Below a heading, a blank line only sets the rows apart from it.
		for (g.Titled || dropped > 0) && g.lines[0].blank() {
			g.lines = g.lines[1:]
			first--
		}
		below := g.sample(g.lines[first+1:])
		if below == nil {
			return
		}
		if !g.takeHeading(g.lines[first], below) {
			g.dropFooter()
			return
		}
		g.lines = g.lines[first+1:]
	}
}

func (g *guesser) hasNoSymbols(l line) bool { return syntax.ConsistsOf(g.textOf(l), Punctuation) }

// takeHeading reports whether a line is a heading, and notes what it says.
func (g *guesser) takeHeading(l line, below [][]rune) bool {
	switch text := g.textOf(l); {
	case g.Rule.States() == 2 && numbersColumns(text):
		g.warn(g.errorIn(l, 0, "skipping this line, which numbers the columns"))
		g.Titled = true
	case g.isSize(text, below):
		g.noteSize(l)
	case g.isBanner(text, below):
		if !g.Titled {
			g.warn(SkippedText(g.errorIn(l, 0, "")))
		}
		g.Titled = true
	default:
		return false
	}
	return true
}

// dropFooter takes off a line below the rows that matches a banner above them.
func (g *guesser) dropFooter() {
	last := max(g.lenWithoutTrailingBlanks()-1, 0)
	text := g.Line(last)
	if !g.Titled || !IsUnderline(text) {
		return
	}
	if above := g.sample(g.lines[:last]); above != nil && g.isBanner(text, above) {
		g.lines = g.lines[:last]
	}
}

// sample returns the symbols of the first few lines that have any.
func (g *guesser) sample(lines []line) (rows [][]rune) {
	const enough = 64
	for _, l := range lines {
		if symbols := symbolsOf(g.textOf(l)); len(symbols) > 0 {
			rows = append(rows, symbols)
		}
		if len(rows) == enough {
			break
		}
	}
	return rows
}

// isTableBorder reports whether a line is like "+---+", "|---|---|" or "|:--|".
func isTableBorder(text []byte) bool {
	if !syntax.ConsistsOf(text, "+-=|: ") || !bytes.Contains(text, []byte("--")) {
		return false
	}
	hasCorners := bytes.Count(text, []byte("+")) > 1 && text[len(text)-1] == '+'
	hasAlignment := bytes.ContainsRune(text, ':')
	hasColumns := bytes.Count(text, []byte("|")) > 2 || bytes.Contains(text, []byte("-|-"))
	return hasCorners || hasAlignment || hasColumns
}

// numbersColumns reports whether a line is like "1,2,3" or "0123456789012".
func numbersColumns(text []byte) bool {
	words := bytes.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(Punctuation, c) })
	if len(words) == 1 && bytes.HasPrefix(words[0], []byte("012")) {
		ruler := bytes.Repeat([]byte(syntax.Digits), len(text)/10+1)
		return bytes.HasPrefix(ruler, words[0])
	}
	return countsUp(words)
}

// countsUp reports whether three or more words count up by ones, from 0 or 1.
func countsUp(words [][]byte) bool {
	if len(words) < 3 || len(words[0]) == 0 {
		return false
	}
	first := int(words[0][0] % 2) // The character "0" is even, and "1" is odd.
	for i, word := range words {
		if n, err := strconv.Atoi(string(word)); err != nil || n != first+i {
			return false
		}
	}
	return true
}

// isBanner reports whether a line with no words is still not a row like the others.
func (g *guesser) isBanner(text []byte, others [][]rune) bool {
	own := symbolsOf(text)
	if len(own) == 0 || g.Headed || g.HasWords(text) {
		return false
	}
	theirs := slices.Concat(others...)
	used := distinct(theirs)
	shared := count(own, func(c rune) bool { return slices.Contains(used, c) })
	asWideAsOne := slices.ContainsFunc(others, func(row []rune) bool { return len(row) == len(own) })
	othersAreEven := !slices.ContainsFunc(others, func(row []rune) bool {
		return len(row) != len(others[0]) && !IsUnderline([]byte(string(row)))
	})

	if g.Alive != "" {
		return !asWideAsOne && othersAreEven && !bytes.ContainsAny(text, g.Alive)
	}
	if !IsUnderline(text) {
		// An ornament such as "<><><>" has mostly symbols that no row has.
		return 2*shared < len(own) && !g.isMostlyCells(own) && g.isMostlyCells(theirs)
	}

	mark := own[0]
	if mark == '=' || mark == '+' || mark == '~' { // No alphabet has these.
		return g.isMostlyCells(theirs)
	}
	markIsCell := slices.ContainsFunc(others, func(row []rune) bool {
		return slices.Contains(row, mark) && len(distinct(row)) > 1
	})
	if markIsCell {
		// "-----" above rows of "-" and "x" is a row, unless it underlines a title.
		return g.Titled && othersAreEven && len(own) != len(others[0])
	}
	// The rows have both their symbols without the mark. But a lone "***" that is
	// as wide as they are may be live cells in the wrong alphabet.
	otherSymbols := count(used, func(c rune) bool { return c != mark })
	mayBeLiveRow := mark == '*' && asWideAsOne && shared == 0
	return otherSymbols >= 2 && !mayBeLiveRow
}

// dropBorders takes off what stands before or after every row: an indent of
// tabs, bars, brackets, quotes, and a separator that separates nothing.
func (g *guesser) dropBorders() {
	tabs := g.commonIndent("\t")
	g.trimLines(func(text []byte) (span, bool) { return span{tabs, len(text)}, true })

	for _, pair := range []string{"||", "[]", "()", `""`, "''"} {
		if !strings.ContainsAny(g.Alive, pair) {
			g.trimLines(func(text []byte) (span, bool) { return between(text, pair[0], pair[1]) })
		}
	}
	if !strings.ContainsAny(g.Alive, ",;") {
		g.trimLines(beforeLoneSeparator)
	}
}

// between finds the "0,1,0" in "[0,1,0],".
func between(text []byte, opening, closing byte) (span, bool) {
	first := len(text) - len(syntax.TrimStart(text))
	last := len(bytes.TrimRight(text, ",; ")) - 1
	return span{first + 1, last}, first < last && text[first] == opening && text[last] == closing
}

// beforeLoneSeparator finds the "xox" in "xox,".
func beforeLoneSeparator(text []byte) (span, bool) {
	row := bytes.TrimRight(text, ",; ")
	if bytes.ContainsAny(row, ",;") {
		return span{}, false
	}
	hasSeveralCells := len(symbolsOf(row[:min(len(row), 8)])) > 1
	return span{0, len(row)}, hasSeveralCells
}

// dropRowLabels takes off a first column that counts the rows, as data frames have.
func (g *guesser) dropRowLabels() {
	if !g.Titled || g.Rule.States() > 2 {
		return
	}
	var labels [][]byte
	for _, l := range g.lines {
		if !l.blank() {
			label, _ := cutLabel(g.textOf(l))
			labels = append(labels, label)
		}
	}
	if !countsUp(labels) {
		return
	}
	g.trimLines(func(text []byte) (span, bool) {
		_, row := cutLabel(text)
		return span{len(text) - len(row), len(text)}, true
	})
	g.warn(g.errorIn(g.lines[0], 0, "skipping the first column, which numbers the rows"))
	g.indent = 0
	g.spaced = false
	g.chooseSeparator()
}

// cutLabel splits a line such as `"12",0,1` into "12" and "0,1".
func cutLabel(text []byte) (label, row []byte) {
	text = bytes.TrimLeft(text, ` "`)
	rest := bytes.TrimLeft(text, syntax.Digits)
	label = text[:len(text)-len(rest)]
	row = bytes.TrimLeft(rest, `":`)
	if len(row) > 0 {
		row = row[1:] // the separator
	}
	return label, row
}
