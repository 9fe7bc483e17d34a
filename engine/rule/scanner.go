package rule

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A scanner reads a rule's text, ignoring letter case and blanks between
// tokens. It keeps the first fault, so a parser can check once at its end.
type scanner struct {
	text string
	at   int
	err  *Error
}

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func (s *scanner) done() bool {
	for s.at < len(s.text) && (s.text[s.at] == ' ' || s.text[s.at] == '\t') {
		s.at++
	}
	return s.at == len(s.text) || s.err != nil
}

// peek returns the next byte in lower case, or 0 at the end or after a fault.
func (s *scanner) peek() byte {
	if s.done() {
		return 0
	}
	return lower(s.text[s.at])
}

// take consumes token if it comes next.
func (s *scanner) take(token string) bool {
	if s.done() || len(s.text)-s.at < len(token) || !strings.EqualFold(s.text[s.at:s.at+len(token)], token) {
		return false
	}
	s.at += len(token)
	return true
}

func (s *scanner) need(token string) {
	if !s.take(token) {
		s.expected(fmt.Sprintf("%q", token))
	}
}

func (s *scanner) needEnd() {
	if !s.done() {
		s.expected("the end of the rule")
	}
}

// number reads a decimal number from least to most.
func (s *scanner) number(what string, least, most int) int {
	if !isDigit(s.peek()) {
		s.expected(what)
		return least
	}
	start, n := s.at, int64(0)
	for ; s.at < len(s.text) && isDigit(s.text[s.at]); s.at++ {
		n = min(n*10+int64(s.text[s.at]-'0'), int64(most)+1)
	}
	if n < int64(least) || n > int64(most) {
		s.failAt(start, "%s must be from %d to %d", what, least, most)
		return least
	}
	return int(n)
}

func (s *scanner) expected(what string) {
	if s.done() {
		s.failAt(s.at, "expected %s, but the rule ends", what)
		return
	}
	found, _ := utf8.DecodeRuneInString(s.text[s.at:])
	s.failAt(s.at, "expected %s, not %q", what, found)
}

func (s *scanner) failAt(offset int, format string, args ...any) {
	if s.err == nil {
		s.err = &Error{Offset: offset, Problem: fmt.Sprintf(format, args...)}
	}
}

func (s *scanner) unsupported(what string) {
	if s.err == nil {
		s.err = &Error{Kind: Unsupported, Offset: s.at, Problem: what + " are not supported"}
	}
}
