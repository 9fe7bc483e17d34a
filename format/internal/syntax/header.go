package syntax

import (
	"bytes"
	"slices"
	"strings"

	"life/engine/cells"
	"life/internal/scan"
)

// Keys lists the keys of a header, such as "# gen=4 rule=B3/S23", in the order
// that they are written.
var Keys = []string{"gen", "rule", "x", "y", "pop", "period", "rng", "rev"}

// IsWordByte reports whether c is a letter, a digit or "_".
func IsWordByte(c byte) bool { return c == '_' || scan.IsDigit(c) || IsLetter(c) }

// ScanKey reads a word and the "=" after it, and returns the word in lower case.
// If no key comes next, it reads nothing and returns "".
func ScanKey(s *scan.Scanner) string {
	SkipBlanks(s)
	start := s.At
	for s.At < len(s.Text) && IsWordByte(s.Text[s.At]) {
		s.At++
	}
	if word := s.Text[start:s.At]; len(word) > 0 && s.Take("=") {
		return strings.ToLower(string(word))
	}
	s.At = start
	return ""
}

// StartsWithKey reports whether text starts with a word and "=".
func StartsWithKey(text []byte) bool { return ScanKey(&scan.Scanner{Text: text}) != "" }

// ScanValue reads up to the next blank, and leaves out a comma before that.
func ScanValue(s *scan.Scanner) []byte {
	SkipBlanks(s)
	start := s.At
	for s.At < len(s.Text) && !scan.IsBlank(s.Text[s.At]) {
		s.At++
	}
	return bytes.TrimSuffix(s.Text[start:s.At], []byte(","))
}

// SkipBlanks moves a scanner to its next token.
func SkipBlanks(s *scan.Scanner) { s.Done() }

// ScanCoordinate reads one coordinate, which messages call by the given name.
func ScanCoordinate(s *scan.Scanner, name string) int64 {
	return s.Number(name, -cells.MaxCoordinate, cells.MaxCoordinate-1)
}

// ScanPoint reads x and y, with or without a comma between them.
func ScanPoint(s *scan.Scanner) cells.Point {
	x := ScanCoordinate(s, "an x coordinate")
	s.Take(",")
	y := ScanCoordinate(s, "a y coordinate")
	return cells.Point{X: x, Y: y}
}

// IsHeader reports whether a line is "#" and then only key=value items. People
// put blanks around "=", which is allowed after the keys that we know.
func IsHeader(line []byte) bool {
	s := scan.Scanner{Text: line}
	if !s.Take("#") {
		return false
	}
	deliberate := false
	for !s.Done() {
		start := s.At
		key := ScanKey(&s)
		value := ScanValue(&s)
		if key == "" || len(value) == 0 {
			return false
		}
		known := slices.Contains(Keys, key)
		if !known && bytes.ContainsAny(line[start:s.At], " \t") {
			return false
		}
		deliberate = deliberate || known || !isFormula(key, value)
	}
	return deliberate
}

// isFormula reports whether an item looks like part of a sentence, as "N=2)." does.
func isFormula(key string, value []byte) bool {
	return len(key) == 1 || bytes.ContainsAny(value, "()") || bytes.HasSuffix(value, []byte("."))
}
