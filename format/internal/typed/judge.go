package typed

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"life/format/internal/syntax"
	"life/internal/scan"
)

// Sets of characters.
const (
	// Alphabet has the characters of the usual drawings.
	Alphabet = "xXoO.*# "
	// HashAlphabet has those of a drawing whose live cells are "#".
	HashAlphabet = "#. "
	// CellSymbols are the characters that some drawing has for cells.
	CellSymbols = "xXoO.*#01-_"
	// Punctuation may stand between or around cells.
	Punctuation = " \t,;|\"'[]()"
)

// A Judge tells rows of cells from other lines.
type Judge struct {
	Alive   string // the symbols of live cells, if the user gave them
	Written bool   // this program wrote the frame, so it is not drawn in "#"
}

var truthValues = syntax.LazyRegexp(`(?i:true|false)|\b[01](\.0+|(\.0+)?[eE]\+0+)\b`)

var truthWords = syntax.LazyRegexp(`(?i)\b(true|false)\b`)

var stateWords = syntax.LazyRegexp(`(?i)alive|dead`)

// symbolsOf returns what would be the cells of a line, if it were a row. A value
// such as "true" or "0.0" counts as one cell.
func symbolsOf(line []byte) []rune {
	const enough = 1 << 12
	line = line[:min(len(line), enough)]
	if symbols := symbolsOfWords(line); symbols != nil {
		return symbols
	}
	text := truthValues().ReplaceAll(line, []byte("1"))
	return slices.DeleteFunc([]rune(string(text)), func(c rune) bool {
		return strings.ContainsRune(Punctuation+scan.NoBreakSpace, c) || unicode.Is(unicode.Variation_Selector, c)
	})
}

// symbolsOfWords is [symbolsOf] for a row such as "dead alive dead". It returns nil
// unless most fields are those words, since a title such as "Alive: 5" may have one too.
func symbolsOfWords(line []byte) (symbols []rune) {
	if !bytes.ContainsAny(line, "aA") {
		return nil
	}
	words := 0
	isPunctuation := func(c rune) bool { return strings.ContainsRune(Punctuation+scan.NoBreakSpace, c) }
	for field := range bytes.FieldsFuncSeq(line, isPunctuation) {
		if bytes.EqualFold(field, []byte("alive")) || bytes.EqualFold(field, []byte("dead")) {
			symbols = append(symbols, '1')
			words++
		} else {
			symbols = append(symbols, '?')
		}
	}
	if words < 2 || 2*words <= len(symbols) {
		return nil
	}
	return symbols
}

func distinct(symbols []rune) []rune { return slices.Compact(slices.Sorted(slices.Values(symbols))) }

func count(symbols []rune, counts func(rune) bool) (n int) {
	for _, c := range symbols {
		if counts(c) {
			n++
		}
	}
	return n
}

// allIn reports whether every one of the symbols is in the alphabet.
func allIn(symbols []rune, alphabet string) bool {
	return syntax.ConsistsOf([]byte(string(symbols)), alphabet)
}

func (j Judge) isCellSymbol(c rune) bool {
	return strings.ContainsRune(CellSymbols, c) || strings.ContainsRune(j.Alive, c)
}

// isMostlyCells reports whether at least half of some symbols may be cells.
func (j Judge) isMostlyCells(symbols []rune) bool {
	return 2*count(symbols, j.isCellSymbol) >= len(symbols)
}

// HasWords tells text from a row of cells, even from a row with a typo or in
// symbols that we do not know.
func (j Judge) HasWords(line []byte) bool {
	if syntax.ConsistsOf(line, CellSymbols+Punctuation) {
		return false
	}
	// One word with a "$" is RLE, and one with a live cell is a row.
	isOneWord := !bytes.ContainsRune(syntax.TrimStart(line), ' ')
	if isOneWord && bytes.ContainsAny(line, "$"+j.Alive) {
		return false
	}
	symbols := symbolsOf(line)
	used := distinct(symbols)
	letters := count(used, func(c rune) bool { return unicode.IsLetter(c) && !j.isCellSymbol(c) })
	if letters == 1 {
		// Column names such as "V1,V2,V3" have only one letter.
		return len(used) > 3 && bytes.ContainsAny(line, Punctuation) && !j.isMostlyCells(symbols)
	}
	return letters >= 2 && len(used) > 2
}

// IsUnderline reports whether a line is one mark repeated, such as "=====".
func IsUnderline(line []byte) bool {
	text := syntax.TrimStart(line)
	return len(text) >= 3 && strings.IndexByte("=-_~*+", text[0]) >= 0 && bytes.Count(text, text[:1]) == len(text)
}

// BelongsWith reports whether a line with words is a row all the same, given the
// row next to it. It is then better refused than skipped as a title.
func (j Judge) BelongsWith(line, row []byte) bool {
	width := len(symbolsOf(row))
	if j.mayBeRowWithTypos(symbolsOf(line), width) || j.isRowWithRemark(line, row) {
		return true
	}
	if symbolsOfWords(row) != nil && len(stateWords().FindAllIndex(line, 2)) == 2 {
		return true // It is a row such as "dead alive dead", with something else in it.
	}
	if len(truthWords().FindAllIndex(row, 2)) == 2 && len(truthWords().FindAllIndex(line, 2)) == 2 {
		return true // It is a row such as "true,true,ture".
	}
	afterLabel := line[bytes.LastIndexAny(line, ":=")+1:]    // as in "row 1: xox"
	afterFirstField := line[bytes.IndexAny(line, ",;\t")+1:] // as in "oops,1,0"
	return j.isRowOf(afterLabel, width) || j.isRowOf(afterFirstField, width-1)
}

// IsRowWithTypos reports whether a line is as wide as a row, and mostly cells.
func (j Judge) IsRowWithTypos(line, row []byte) bool {
	symbols := symbolsOf(line)
	return len(symbols) == len(symbolsOf(row)) && j.isMostlyCells(symbols)
}

func (j Judge) mayBeRowWithTypos(symbols []rune, width int) bool {
	if len(symbols) == width {
		return j.isMostlyCells(symbols) || j.Alive != ""
	}
	// A typo may also add a character or two, if three in five are still cells.
	added := len(symbols) - width
	return (added == 1 || added == 2) && 5*count(symbols, j.isCellSymbol) >= 3*len(symbols)
}

// isRowWithRemark accepts a line such as "xox the top row".
func (j Judge) isRowWithRemark(line, row []byte) bool {
	symbols := symbolsOf(line)
	rowSymbols := symbolsOf(row)
	width := len(rowSymbols)
	if width < 2 || width >= len(symbols) || !j.isCellSymbol(symbols[0]) {
		return false
	}
	// The row must end where a word does.
	taken := 0
	for word := range bytes.FieldsSeq(line) {
		if taken >= width {
			break
		}
		taken += len(symbolsOf(word))
	}
	return taken == width && len(distinct(append(rowSymbols, symbols[:width]...))) <= 2
}

// isRowOf reports whether text is exactly so many cells, and at least two.
func (j Judge) isRowOf(text []byte, width int) bool {
	symbols := symbolsOf(text)
	return width > 1 && len(symbols) == width && count(symbols, j.isCellSymbol) == width
}

// IsPictureGlyph reports whether c draws several cells, as half blocks and Braille do.
func IsPictureGlyph(c rune) bool { return c == '▀' || c == '▄' || unicode.Is(unicode.Braille, c) }
