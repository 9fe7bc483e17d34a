package format

import (
	"bytes"
	"errors"
	"math"
	"strconv"

	"life/engine/cells"
	"life/format/internal/fault"
	"life/format/internal/syntax"
	"life/format/internal/typed"
	"life/internal/scan"
)

// This file has what the lists of coordinates share: Life 1.06, and version 1 of .seed.
// Both also take a list as a spreadsheet or another program saves it.

// A pair is the two numbers of a cell, in the order of the file.
type pair struct{ left, right int64 }

// A pairList reads the lines of one list.
type pairList struct {
	frame *draft
	// scanPair reads two numbers, and the punctuation after them.
	scanPair func(*scan.Scanner) pair
	add      func(*scan.Scanner, pair)

	count   int  // of the pairs so far
	counted bool // a count above them was skipped
	first   pair
	// sizeWarning points at the first pair, for as long as that may be a size.
	sizeWarning *fault.Error
}

// readLine reads a line with one pair, or with several in brackets: [(1, 0), (2, 1)].
func (l *pairList) readLine(s *scan.Scanner) error {
	skipPunctuation(s)
	if s.At == len(s.Text) {
		return nil // It is a spreadsheet's empty row.
	}
	for {
		p := l.scanPair(s)
		l.note(p)
		l.add(s, p)
		if s.Done() {
			return s.Err
		}
		if !isInBrackets(s) {
			return s.End()
		}
	}
}

// isInBrackets reports whether an opening bracket stands before the scanner's next number.
func isInBrackets(s *scan.Scanner) bool {
	before := syntax.TrimEnd(s.Text[:s.At])
	return bytes.HasSuffix(before, []byte("(")) || bytes.HasSuffix(before, []byte("["))
}

// skipCount passes over one number above a list that has no signature. It reports
// whether the current line is such a number.
func (l *pairList) skipCount(s *scan.Scanner) bool {
	isAtTop := l.count == 0 && !l.counted
	if l.frame.signed != "" || !isAtTop || !syntax.ConsistsOf(s.Rest(), syntax.Digits) {
		return false
	}
	l.counted = true
	l.frame.warn(l.frame.in.ErrorAt(0, "skipping this number, which seems to be a count of the cells"))
	return true
}

// note keeps track of whether the first pair is larger than all others in both numbers.
func (l *pairList) note(p pair) {
	l.count++
	switch {
	case l.count == 1 && l.frame.signed == "":
		l.first = p
		l.sizeWarning = l.frame.in.ErrorAt(0, "reading the first pair as a cell, though it may be the size of the grid").
			WithHint("if it is the size, remove it")
	case p.left >= l.first.left || p.right >= l.first.right:
		l.sizeWarning = nil
	}
}

// finish gives the warning that only the whole list can justify.
func (l *pairList) finish() {
	mayBeSize := l.first.left > 0 && l.first.right > 0
	if l.sizeWarning != nil && l.count > 1 && mayBeSize {
		l.frame.warn(l.sizeWarning)
	}
}

// skipPunctuation passes what a spreadsheet or a program puts around numbers.
func skipPunctuation(s *scan.Scanner) {
	for s.At < len(s.Text) && isPunctuation[s.Text[s.At]] {
		s.At++
	}
}

var isPunctuation = func() (is [256]bool) {
	for _, c := range typed.Punctuation {
		is[c] = true
	}
	return is
}()

// scanListed reads a coordinate of least or more, and the punctuation after it. A program
// may have written the number as "2.0" or "2.0e+00".
func scanListed(s *scan.Scanner, name string, least int64) int64 {
	const exactFloats = 1 << 53 // From here on, a float skips whole numbers.
	start := s.At
	n := s.Number(name, least, cells.MaxCoordinate-1)
	if rest := s.Text[s.At:]; len(rest) > 0 && (rest[0] == '.' || syntax.Lower(rest[0]) == 'e') {
		s.At = len(s.Text) - len(bytes.TrimLeft(rest, syntax.Digits+".eE+-"))
		value, err := strconv.ParseFloat(string(syntax.TrimStart(s.Text[start:s.At])), 64)
		if err != nil || value != math.Trunc(value) || math.Abs(value) >= exactFloats {
			s.Fail(start, "%s must be a whole number", name)
		}
		n = int64(value)
	}
	skipPunctuation(s)
	return n
}

// atList reports whether the next lines are a list of pairs, as far as their start
// shows. A table may also start with a pair, which is its size, but a row follows that.
func (d *draft) atList() bool {
	const enough = 3 // A size may take two lines.
	seen := 0
	for line := range d.in.Ahead {
		text := syntax.TrimStart(line)
		endsList := seen > 0 && (signature(text) != "" || d.in.IsFence(text))
		if seen == enough || endsList {
			break
		}
		if syntax.ConsistsOf(text, typed.Punctuation) || text[0] == '#' {
			continue
		}
		isCount := seen == 0 && syntax.ConsistsOf(text, syntax.Digits)
		if !isCount && !typed.IsPair(text) && !typed.IsLineOfPairs(text) {
			// Words below the pairs are a fault in the list, and not a row.
			return seen > 0 && d.judge().HasWords(text)
		}
		seen++
	}
	return seen > 0 // Lines that all start with "#" may be a drawing.
}

// refuseBarePairs returns the error for a list that does not say what its numbers mean.
func (d *draft) refuseBarePairs() error {
	// Saying what they mean would not help if the list has a fault, so that comes first.
	if err := d.faultWhenReadAs(Life106); err != nil {
		return err
	}
	for range d.firstContent() {
		return d.in.ErrorAt(0, "these pairs look like coordinates, but nothing says which number is which").
			WithHint(`add a first line "x,y", or "row,col" with row 0 at the top`).WithKind(ErrMaybeCoordinates)
	}
	return nil
}

// faultWhenReadAs tries out a format on the lines ahead, and returns its first error.
func (d *draft) faultWhenReadAs(format Format) error {
	var text []byte
	d.in.LookAhead(func(line []byte) bool {
		if !d.in.Partial() {
			text = append(text, line...)
		}
		text = append(text, '\n')
		return len(text) < trialBytes
	})
	for _, err := range Read(bytes.NewReader(text), ReadOptions{File: d.options.File, From: format}) {
		if e, ok := errors.AsType[*Error](err); ok && e.Line > 0 {
			e.Line += d.in.Number() - 1
			return (*fault.Error)(e)
		}
		break
	}
	return nil
}

// trialBytes is how much of a list is tried before a hint is given for it.
const trialBytes = 1 << 20
