// Package scan reads the words and numbers of a short text, such as a rule or
// one line of a file.
package scan

import (
	"cmp"
	"fmt"
	"strconv"
)

// A Scanner reads a text from left to right. It ignores letter case, and blanks
// between tokens. After its first error it reads nothing more, so a parser can
// make many calls and check for an error once, at its end.
type Scanner struct {
	Text    []byte
	At      int    // the offset in Text of the next byte to read
	Err     error  // the first error
	Subject string // what messages call the text; the default is "line"
}

// An Error is a mistake at a byte offset of the text.
type Error struct {
	Offset  int
	Problem string
}

func (e *Error) Error() string { return e.Problem }

// Done skips blanks, and reports whether the text has ended or there is an error.
func (s *Scanner) Done() bool {
	s.At = len(s.Text) - len(TrimBlanks(s.Text[s.At:]))
	return s.At == len(s.Text) || s.Err != nil
}

// Rest skips blanks, and returns the text that is left.
func (s *Scanner) Rest() []byte {
	s.Done()
	return s.Text[s.At:]
}

// Peek skips blanks, and returns the next byte in lower case without consuming it.
// It returns 0 at the end of the text, and after an error.
func (s *Scanner) Peek() byte {
	if s.Done() {
		return 0
	}
	c := s.Text[s.At]
	if 'A' <= c && c <= 'Z' {
		c += 'a' - 'A'
	}
	return c
}

// Take consumes token if it comes next, and reports whether it did.
func (s *Scanner) Take(token string) bool {
	if s.Done() || !HasPrefix(s.Text[s.At:], token) {
		return false
	}
	s.At += len(token)
	return true
}

// Need consumes token, and records an error if it does not come next.
func (s *Scanner) Need(token string) {
	if !s.Take(token) {
		s.Expected(strconv.Quote(token))
	}
}

// Digits reads a whole number, which may have a sign, and returns its text.
// If there is none, the error calls the missing number what.
func (s *Scanner) Digits(what string) []byte {
	first := s.Peek()
	start := s.At
	end := start
	if first == '-' || first == '+' {
		end++
	}
	if s.Err != nil || end == len(s.Text) || !IsDigit(s.Text[end]) {
		s.Expected(what)
		return nil
	}
	for end < len(s.Text) && IsDigit(s.Text[end]) {
		end++
	}
	s.At = end
	return s.Text[start:end]
}

// Number reads a whole number from least to most. After an error it returns least.
func (s *Scanner) Number(what string, least, most int64) int64 {
	text := s.Digits(what)
	n, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil || n < least || n > most {
		s.Fail(s.At-len(text), "%s must be from %d to %d", what, least, most)
		return least
	}
	return n
}

// End returns the first error. Text that is left unread counts as an error.
func (s *Scanner) End() error {
	if !s.Done() {
		s.Expected(s.describeEnd())
	}
	return s.Err
}

func (s *Scanner) describeEnd() string { return "the end of the " + cmp.Or(s.Subject, "line") }

// Expected records an error at the current byte, such as "expected a count, not 'x'".
func (s *Scanner) Expected(what string) {
	found := s.describeEnd()
	if s.At < len(s.Text) {
		found = Describe(s.Text[s.At:])
	}
	s.Fail(s.At, "expected %s, not %s", what, found)
}

// Fail records an [*Error], unless there is an error already.
func (s *Scanner) Fail(offset int, format string, args ...any) {
	if s.Err == nil {
		s.Err = &Error{Offset: offset, Problem: fmt.Sprintf(format, args...)}
	}
}

// FailWith is like [Scanner.Fail] for the caller's own error, which may be nil.
func (s *Scanner) FailWith(err error) {
	if s.Err == nil {
		s.Err = err
	}
}
