package format

import (
	"bytes"
	"math"
	"strconv"

	"life/engine/scan"
)

// A list of coordinates under a heading, as a spreadsheet saves it, is read as Life 1.06.

var (
	coordinateHeading = lazyRegexp(`(?i)^[("' ]*(x|y|rows?|col(?:umn)?s?)["']?[ \t,;|]+["']?(x|y|rows?|col(?:umn)?s?)(["']?[ \t,;|]+["']?\w.*|[)"' \t,;|]*)$`)
	coordinatePair    = lazyRegexp(`^[(\["' ]*[-+]?\d[\d.eE+]*["']?[ \t,;|]+["']?[-+]?\d[\d.eE+]*[)\]"' \t,;|]*$`)
)

// parseHeading reads a line such as "x,y" or "row,col", past any blanks.
func parseHeading(line []byte) (yFirst, moreColumns, ok bool) {
	const longest = 80
	// Rows of cells are the usual case, and have neither letter.
	if len(line) > longest || !bytes.ContainsAny(line, "yYwW") {
		return false, false, false
	}
	m := coordinateHeading().FindSubmatch(bytes.ToLower(line))
	if m == nil {
		return false, false, false
	}
	isY := func(name []byte) bool { return name[0] == 'y' || name[0] == 'r' }
	return isY(m[1]), !consistsOf(m[3], punctuation), isY(m[1]) != isY(m[2])
}

// skipPunctuation passes what a spreadsheet or a program puts around numbers.
func skipPunctuation(f *scan.Scanner) {
	for f.At < len(f.Text) && isPunctuation[f.Text[f.At]] {
		f.At++
	}
}

var isPunctuation = func() (is [256]bool) {
	for _, c := range punctuation {
		is[c] = true
	}
	return is
}()

// scanListed reads a coordinate in a list, which a program may have written as
// "2.0" or "2.0e+00", and the punctuation after it.
func scanListed(f *scan.Scanner, what string) int64 {
	start := f.At
	n := scanCoordinate(f, what)
	if rest := f.Text[f.At:]; len(rest) > 0 && (rest[0] == '.' || rest[0]|0x20 == 'e') {
		f.At = len(f.Text) - len(bytes.TrimLeft(rest, "0123456789.eE+-"))
		value, err := strconv.ParseFloat(string(trimStart(f.Text[start:f.At])), 64)
		if err != nil || value != math.Trunc(value) || math.Abs(value) >= 1<<53 {
			f.Fail(start, "%s must be a whole number", what)
		}
		n = int64(value)
	}
	skipPunctuation(f)
	return n
}

// atBarePairs reports whether the next lines are pairs of numbers, rather than
// a size above some rows, or rows of two cells.
func (r *reader) atBarePairs() bool {
	const enough = 64
	seen, found := 0, false
	r.lookAhead(func(line []byte) bool {
		text := trimStart(line)
		if consistsOf(text, punctuation) || text[0] == '#' && !consistsOf(text, cellSymbols+punctuation) {
			return true
		}
		seen++
		if len(text) > enough || !coordinatePair().Match(text) {
			found = false
			return seen == 1 && consistsOf(text, "0123456789") // a count of the pairs
		}
		symbols := symbolsOf(text)
		found = len(symbols) > 2 || !consistsOf([]byte(string(symbols)), "01.")
		return seen == 1 || !found && seen < enough // the first may be a size
	})
	return found
}

// skipsCount passes over a first line with one number, in a list that has no header.
func (r *reader) skipsCount(f *scan.Scanner) bool {
	if r.signed != "" || r.number != r.firstLine || !consistsOf(f.Rest(), "0123456789") {
		return false
	}
	r.warn(r.errorAt(0, "skipping this number, as a count of the cells"))
	return true
}
