package typed

import (
	"bytes"
	"iter"

	"life/format/internal/syntax"
)

// This file recognizes lists of coordinates, as a spreadsheet or a program saves them.

const (
	axisName     = `(x|y|rows?|col(?:umn)?s?)`
	betweenNames = `["']?[ \t,;|]+["']?`
)

var (
	// coordinateHeading matches "x,y" and "(row, col)". Its groups are the two names, and
	// then either further columns or only closing punctuation.
	coordinateHeading = syntax.LazyRegexp(`(?i)^[("' ]*` + axisName + betweenNames + axisName +
		`(` + betweenNames + `\w.*|[)"' \t,;|]*)$`)
	coordinatePair = syntax.LazyRegexp(`^[(\["' ]*[-+]?\d[\d.eE+]*["']?[ \t,;|]+["']?[-+]?\d[\d.eE+]*[)\]"' \t,;|]*$`)
	lineOfPairs    = syntax.LazyRegexp(`^[\[ ]*(\( *[-+]?\d[\d.eE+]* *, *[-+]?\d[\d.eE+]* *\)[ ,]*){2,}\]?,?$`)
)

// A Heading names the columns of a list, as "x,y" and "row,col" do.
type Heading struct {
	YFirst      bool
	MoreColumns bool // there are more than those two
}

// ParseHeading reads a line as a heading, if it is one.
func ParseHeading(line []byte) (Heading, bool) {
	const longest = 80
	line = syntax.TrimStart(line)
	// Every heading has "y" or "row". Rows of cells, the usual case, have neither.
	if len(line) > longest || !bytes.ContainsAny(line, "yYwW") {
		return Heading{}, false
	}
	match := coordinateHeading().FindSubmatch(bytes.ToLower(line))
	if match == nil {
		return Heading{}, false
	}
	isY := func(name []byte) bool { return name[0] == 'y' || name[0] == 'r' }
	heading := Heading{YFirst: isY(match[1]), MoreColumns: !syntax.ConsistsOf(match[3], Punctuation)}
	return heading, isY(match[1]) != isY(match[2])
}

// IsHeading reports whether [ParseHeading] accepts a line.
func IsHeading(line []byte) bool {
	_, ok := ParseHeading(line)
	return ok
}

// IsPair reports whether a line is two numbers, such as "3, 4" or "(3.0; 4.0)".
func IsPair(line []byte) bool { return coordinatePair().Match(syntax.TrimStart(line)) }

// IsLineOfPairs reports whether a line is several pairs as Python prints them: [(1, 0), (2, 1)].
func IsLineOfPairs(line []byte) bool {
	return bytes.ContainsRune(line, '(') && lineOfPairs().Match(syntax.TrimStart(line))
}

// AreBarePairs reports whether some lines are coordinates with no heading, rather
// than a size above some rows, or rows of two cells.
func AreBarePairs(lines iter.Seq[[]byte]) (are bool) {
	const (
		longestPair = 64
		enoughLines = 64
	)
	seen := 0
	for line := range lines {
		text := syntax.TrimStart(line)
		isComment := syntax.StartsWith(text, '#') && !syntax.ConsistsOf(text, CellSymbols+Punctuation)
		if isComment || syntax.ConsistsOf(text, Punctuation) {
			continue
		}
		if IsLineOfPairs(text) {
			return true
		}
		seen++
		if len(text) > longestPair || !IsPair(text) {
			if seen == 1 && syntax.ConsistsOf(text, syntax.Digits) {
				continue // It may be a count of the pairs.
			}
			return false
		}
		symbols := symbolsOf(text)
		are = len(symbols) > 2 || !allIn(symbols, "01.")
		// The first pair settles nothing, since it may be a size.
		if seen > 1 && (are || seen >= enoughLines) {
			break
		}
	}
	return are
}
