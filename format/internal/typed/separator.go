package typed

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"life/format/internal/fault"
	"life/format/internal/syntax"
	"life/internal/scan"
)

// This file finds what separates the cells of a row, and splits rows by that.

// Separators that do not stand for themselves.
const (
	noSeparator = 0   // each character is a cell
	blanks      = ' ' // any number of spaces and tabs
)

// A field is one cell of a row.
type field struct {
	symbol rune
	offset int32 // in its line
}

// Symbols that no character has.
const (
	EmptyField rune = -1 - iota // a field with nothing in it, which is a dead cell
	BadField                    // a field with more than one cell's worth of text
)

// split returns the cells of a row, which are valid until the next call.
func (g *guesser) split(row []byte) []field {
	g.fields = g.fields[:0]
	switch g.separator {
	case noSeparator:
		g.splitCharacters(row)
	case blanks:
		g.splitAtBlanks(row)
	default:
		g.splitAtSeparator(row)
	}
	return g.fields
}

func (g *guesser) splitCharacters(row []byte) {
	column := -g.indent
	for offset, c := range string(row) {
		if c >= utf8.RuneSelf && unicode.Is(unicode.Variation_Selector, c) {
			continue // It belongs to the emoji before it.
		}
		isGap := g.spaced && column%2 != 0
		if column >= 0 && !isGap {
			g.fields = append(g.fields, field{c, int32(offset)})
		}
		column++
	}
}

func (g *guesser) splitAtBlanks(row []byte) {
	for rest := syntax.TrimStart(row); len(rest) > 0; {
		end := 1
		for end < len(rest) && !scan.IsBlank(rest[end]) {
			end++
		}
		g.fields = append(g.fields, field{SymbolOfField(rest[:end]), int32(len(row) - len(rest))})
		rest = syntax.TrimStart(rest[end:])
	}
}

func (g *guesser) splitAtSeparator(row []byte) {
	if len(row) == 0 {
		return
	}
	for start := 0; start <= len(row); {
		text, _, _ := bytes.Cut(row[start:], []byte{g.separator})
		indent := len(text) - len(syntax.TrimStart(text))
		g.fields = append(g.fields, field{SymbolOfField(text), int32(start + indent)})
		start += len(text) + 1
	}
}

// SymbolOfField returns the one symbol that a field has, without blanks or quotes.
// It reads true and false as "1" and "0", and likewise alive, dead, 1.0 and 0.0e+00.
func SymbolOfField(text []byte) rune {
	// Blanks and both quotes come no later than "'" in ASCII, so this needs no trimming.
	if len(text) == 1 && text[0] > '\'' && text[0] < utf8.RuneSelf {
		return rune(text[0])
	}
	const variationSelectors = "\ufe0e\ufe0f"
	text = bytes.Trim(text, " \t\"'"+variationSelectors)
	switch c, size := utf8.DecodeRune(text); {
	case len(text) == 0:
		return EmptyField
	case len(text) == size:
		return c
	case bytes.EqualFold(text, []byte("true")), bytes.EqualFold(text, []byte("alive")):
		return '1'
	case bytes.EqualFold(text, []byte("false")), bytes.EqualFold(text, []byte("dead")):
		return '0'
	case (c == '0' || c == '1') && isZeroFraction(text[1:]):
		return c
	}
	return BadField
}

// isZeroFraction accepts the likes of ".0" and "e+00", which do not change a number.
func isZeroFraction(text []byte) bool {
	return strings.IndexByte(".eE", text[0]) >= 0 && syntax.ConsistsOf(text[1:], "0eE+")
}

// A trial is how the rows fare when they are split in one way.
type trial struct {
	good, bad         int // rows, by whether each of their fields is one cell
	narrowest, widest int // of the good ones
}

// try sets the separator, and splits the rows by it.
func (g *guesser) try(separator byte) trial {
	const hopelessLead = 1 << 10 // of bad rows over good ones
	g.separator = separator
	t := trial{narrowest: math.MaxInt}
	for _, l := range g.lines {
		fields := g.split(g.textOf(l))
		if len(fields) == 0 {
			continue
		}
		if !slices.ContainsFunc(fields, func(f field) bool { return f.symbol == BadField }) {
			t.good++
			t.narrowest = min(t.narrowest, len(fields))
			t.widest = max(t.widest, len(fields))
			continue
		}
		t.bad++
		// In a drawing of the usual symbols, one bad row already rules the separator out.
		if !g.Unusual || t.bad > t.good+hopelessLead {
			break
		}
	}
	return t
}

// chooseSeparator picks one that suits most rows, so that a typo is found where it is.
func (g *guesser) chooseSeparator() {
	for _, c := range []byte(",;|\t") {
		if !g.Unusual || strings.IndexByte(g.Alive, c) >= 0 || !g.Has(string(c)) {
			continue
		}
		// A tab may be a stray one, so it must suit every row.
		t := g.try(c)
		suitsEveryRow := t.bad == 0
		suitsMostRows := t.good >= t.bad
		if suitsEveryRow || suitsMostRows && c != '\t' {
			return
		}
	}

	deadIsDrawn := g.drawsDeadCells()
	blanksMaySeparate := g.Unusual || g.Detected || g.AsMatrix
	if g.BlanksAreDead && !g.AsMatrix && g.ConsistsOf("xXoO ") {
		blanksMaySeparate = false
	}
	if blanksMaySeparate && g.tryBlanks(deadIsDrawn) {
		if !g.Unusual && g.Detected && g.Alive == "" {
			g.warn(g.frameError("reading the blanks as gaps between cells, not as dead cells").WithKind(fault.ErrSpaced))
		}
		return
	}

	g.separator = noSeparator
	switch {
	case deadIsDrawn && g.Unusual:
		g.indent = g.commonIndent(" ")
	case deadIsDrawn:
		g.result.Indent = int64(g.commonIndent(" "))
		g.warnOfUnevenIndent()
	}
}

// warnOfUnevenIndent is for a drawing of dots in which one row is indented further than
// another. That happens when a paste loses the indent of its first line.
func (g *guesser) warnOfUnevenIndent() {
	if !g.Detected || !g.Has(".") {
		return
	}
	indent := int(g.result.Indent)
	isIndentedFurther := func(l line) bool {
		text := g.textOf(l)
		return !syntax.ConsistsOf(text, " ") && text[indent] == ' '
	}
	if i := slices.IndexFunc(g.lines, isIndentedFurther); i >= 0 {
		g.warn(g.errorIn(g.lines[i], indent, "reading the blanks before this row as dead cells, though other dead cells are dots"))
	}
}

// tryBlanks reports whether blanks are gaps between cells, rather than dead cells.
// If so, it leaves the guesser set to split rows at them.
func (g *guesser) tryBlanks(deadIsDrawn bool) bool {
	t := g.try(blanks)
	even := t.narrowest == t.widest
	switch {
	case t.widest < 2:
		return t.bad == 0 && g.hasTruthValues()
	case t.bad > 0:
		return g.Unusual && deadIsDrawn && t.good >= t.bad
	case !deadIsDrawn:
		hasOnes := g.Has("1") && g.Rule.States() == 2
		return even && (g.AsMatrix || hasOnes || g.hasTruthValues())
	case even:
		return true
	}

	// Rows of several lengths may have blanks for some dead cells. Then the place of
	// each symbol counts, if all of them stand in every second column.
	g.separator = noSeparator
	indent := g.commonIndent(" ")
	for _, l := range g.lines {
		for x, f := range g.split(g.textOf(l)) {
			if (x-indent)%2 != 0 && f.symbol != ' ' {
				g.separator = blanks
				return g.Unusual
			}
		}
	}
	g.indent = indent
	g.spaced = true
	return true
}

// hasTruthValues looks for the "e" of "true", "false", "alive", "dead" and "1e+00".
func (g *guesser) hasTruthValues() bool { return g.Has("eE") }

// drawsDeadCells reports whether dead cells have a symbol, so that blanks need not be cells.
func (g *guesser) drawsDeadCells() bool {
	if g.Alive != "" {
		aliveOrBlank := g.Alive + " \t"
		return slices.ContainsFunc(g.lines, func(l line) bool { return !syntax.ConsistsOf(g.textOf(l), aliveOrBlank) })
	}
	switch {
	case g.Has(".0-_fFdD"): // The letters are those of "false" and "dead".
		return true
	case g.Has("oO") && g.Has("xX"):
		return true
	}
	// Symbols that we do not know are likely to include one for dead cells.
	return g.Unusual && !g.Has(CellSymbols)
}
