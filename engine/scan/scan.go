// Package scan reads the words and numbers of a short text, such as a rule or
// one line of a file.
//
// Deprecated: This package is a detail of our parsers, and stays only for programs
// that already import it. Use rule.Parse to read a rule, and package format to read a file.
package scan

import (
	"errors"

	"life/internal/scan"
)

// NoBreakSpace often stands for a space in text that was copied from a web page.
const NoBreakSpace = scan.NoBreakSpace

// IsBlank reports whether c is a space, a tab, or the character that ends a DOS file.
func IsBlank(c byte) bool { return scan.IsBlank(c) }

// IsDigit reports whether c is from 0 to 9.
func IsDigit(c byte) bool { return scan.IsDigit(c) }

// HasPrefix reports whether text starts with prefix, in any letter case.
func HasPrefix(text []byte, prefix string) bool { return scan.HasPrefix(text, prefix) }

// Describe quotes the first character of text, for a message.
func Describe(text []byte) string { return scan.Describe(text) }

// TrimBlanks returns text without the blanks and no-break spaces at its start.
func TrimBlanks(text []byte) []byte { return scan.TrimBlanks(text) }

// An Error is a mistake at a byte offset of the text.
type Error scan.Error

func (e *Error) Error() string { return e.Problem }

// A Scanner reads Text from the offset At. It ignores letter case, and blanks between
// tokens. It keeps its first error in Err, so a parser can check once, at its end.
type Scanner scan.Scanner

func (s *Scanner) inner() *scan.Scanner { return (*scan.Scanner)(s) }

// convertError gives a new error this package's type, which is the one that callers test for.
func (s *Scanner) convertError() {
	if inner, ok := errors.AsType[*scan.Error](s.Err); ok {
		s.Err = (*Error)(inner)
	}
}

// Done skips blanks, and reports whether the text has ended or there is an error.
func (s *Scanner) Done() bool { return s.inner().Done() }

// Rest skips blanks, and returns the text that is left.
func (s *Scanner) Rest() []byte { return s.inner().Rest() }

// Peek returns the next byte in lower case, or 0 at the end and after an error.
func (s *Scanner) Peek() byte { return s.inner().Peek() }

// Take consumes token if it comes next, and reports whether it did.
func (s *Scanner) Take(token string) bool { return s.inner().Take(token) }

// Need consumes token, and records an error if it does not come next.
func (s *Scanner) Need(token string) {
	s.inner().Need(token)
	s.convertError()
}

// Digits reads a whole number, which may have a sign, and returns its text.
func (s *Scanner) Digits(what string) []byte {
	defer s.convertError()
	return s.inner().Digits(what)
}

// Number reads a whole number from least to most.
func (s *Scanner) Number(what string, least, most int64) int64 {
	defer s.convertError()
	return s.inner().Number(what, least, most)
}

// End returns the first error. Text that is left unread counts as an error.
func (s *Scanner) End() error {
	s.Err = s.inner().End()
	s.convertError()
	return s.Err
}

// Expected records an error at the current byte.
func (s *Scanner) Expected(what string) {
	s.inner().Expected(what)
	s.convertError()
}

// Fail records an [*Error], unless there is an error already.
func (s *Scanner) Fail(offset int, format string, args ...any) {
	s.inner().Fail(offset, format, args...)
	s.convertError()
}

// FailWith is like [Scanner.Fail] for the caller's own error, which may be nil.
func (s *Scanner) FailWith(err error) { s.inner().FailWith(err) }
