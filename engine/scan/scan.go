// Package scan reads the words and numbers of a short text: a rule, or a line
// of a file. It serves packages rule and format.
package scan

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"unicode/utf8"
)

// A Scanner ignores letter case, and blanks between tokens. It keeps the first
// fault, so a parser can check once at its end.
type Scanner struct {
	Text    []byte
	At      int
	Err     error
	Subject string // what messages call the text, if not "line"
}

// An Error is a fault at a byte offset of the text.
type Error struct {
	Offset  int
	Problem string
}

func (e *Error) Error() string { return e.Problem }

// IsBlank takes in the character with which DOS ended a file.
func IsBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\x1a' }

// IsDigit reports whether c is from 0 to 9.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// HasPrefix ignores letter case.
func HasPrefix(text []byte, prefix string) bool {
	// Most tries fail at the first byte.
	return len(text) >= len(prefix) && (prefix == "" || text[0]|0x20 == prefix[0]|0x20) && bytes.EqualFold(text[:len(prefix)], []byte(prefix))
}

// Describe quotes the first character of text, for a message.
func Describe(text []byte) string {
	r, size := utf8.DecodeRune(text)
	if r == utf8.RuneError && size == 1 {
		return fmt.Sprintf("the byte 0x%02x", text[0])
	}
	return strconv.QuoteRune(r)
}

// NoBreakSpace is a blank too, in text that was copied from a web page.
const NoBreakSpace = "\u00a0"

// TrimBlanks returns text without the blanks at its start.
func TrimBlanks(text []byte) []byte {
	for len(text) > 0 {
		switch {
		case IsBlank(text[0]):
			text = text[1:]
		case text[0] == NoBreakSpace[0] && len(text) > 1 && text[1] == NoBreakSpace[1]:
			text = text[2:]
		default:
			return text
		}
	}
	return text
}

// Done skips blanks, and reports whether there is nothing more to read.
func (s *Scanner) Done() bool {
	s.At = len(s.Text) - len(TrimBlanks(s.Text[s.At:]))
	return s.At == len(s.Text) || s.Err != nil
}

// Rest skips blanks, and returns the text that is left.
func (s *Scanner) Rest() []byte {
	s.Done()
	return s.Text[s.At:]
}

// Peek returns the next byte in lower case, or 0 at the end or after a fault.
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

// Take consumes token if it comes next.
func (s *Scanner) Take(token string) bool {
	if s.Done() || !HasPrefix(s.Text[s.At:], token) {
		return false
	}
	s.At += len(token)
	return true
}

// Need consumes token, or fails.
func (s *Scanner) Need(token string) {
	if !s.Take(token) {
		s.Expected(strconv.Quote(token))
	}
}

// Digits reads a whole number, with any sign, as text.
func (s *Scanner) Digits(what string) []byte {
	sign := s.Peek()
	start, end := s.At, s.At
	if sign == '-' || sign == '+' {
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

// Number reads a whole number from least to most.
func (s *Scanner) Number(what string, least, most int64) int64 {
	text := s.Digits(what)
	n, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil || n < least || n > most {
		s.Fail(s.At-len(text), "%s must be from %d to %d", what, least, most)
		return least
	}
	return n
}

// End returns the first fault, or one for any text that is left.
func (s *Scanner) End() error {
	if !s.Done() {
		s.Expected(s.end())
	}
	return s.Err
}

func (s *Scanner) end() string { return "the end of the " + cmp.Or(s.Subject, "line") }

// Expected fails at the current byte.
func (s *Scanner) Expected(what string) {
	found := s.end()
	if s.At < len(s.Text) {
		found = Describe(s.Text[s.At:])
	}
	s.Fail(s.At, "expected %s, not %s", what, found)
}

// Fail records an [*Error], unless there is a fault already.
func (s *Scanner) Fail(offset int, format string, args ...any) {
	if s.Err == nil {
		s.Err = &Error{Offset: offset, Problem: fmt.Sprintf(format, args...)}
	}
}

// FailWith is [Scanner.Fail] for a caller's own error, which may be nil.
func (s *Scanner) FailWith(err error) {
	if s.Err == nil {
		s.Err = err
	}
}
