package format

import (
	"encoding/json"
	"slices"
	"strconv"

	"life/format/internal/fault"
	"life/format/internal/limit"
	"life/format/internal/syntax"
	"life/internal/number"
	"life/internal/scan"
)

// jsonTokens takes one value of JSON apart as its text arrives. The value may span
// lines, as jq prints it. Package json would hold all the text, and make a slice for
// every cell.
//
// Like a [scan.Scanner] it keeps the first fault, after which the text seems to end.
type jsonTokens struct {
	frame *draft
	// looseCommas allows a list to lack commas, as NumPy prints it, or to end in one, as in Python.
	looseCommas bool

	text  []byte // the current piece of a line
	at    int    // the next byte of text
	size  int64  // of the pieces before it
	token []byte // the last string, number or word
	err   error
}

// finish returns the first fault, or moves the input past the value.
func (t *jsonTokens) finish() error {
	if t.err != nil {
		return t.err
	}
	t.frame.in.Skip(t.at)
	if len(syntax.TrimEnd(t.text[t.at:])) == 0 {
		t.frame.in.Next()
	}
	return nil
}

// fail records a fault, which may be nil, unless there is one already.
func (t *jsonTokens) fail(err error) {
	if t.err == nil && err != nil {
		t.err = err
		t.text = nil
		t.at = 0
	}
}

// errorHere returns an error for the next byte.
func (t *jsonTokens) errorHere(format string, args ...any) *fault.Error {
	return t.frame.in.ErrorAt(t.at, format, args...)
}

// errorInToken returns an error for an offset in the token that was just read.
func (t *jsonTokens) errorInToken(offset int, format string, args ...any) *fault.Error {
	return t.frame.in.ErrorAt(max(t.at-len(t.token)+offset, 0), format, args...)
}

// failToken refuses the last token. If the input ends right after it, the token may
// only have been cut short, so peek gets to report that first.
func (t *jsonTokens) failToken(format string, args ...any) {
	e := t.errorInToken(0, format, args...)
	t.peek()
	t.fail(e)
}

func (t *jsonTokens) expected(what string) {
	if t.at < len(t.text) {
		t.fail(t.errorHere("malformed JSON: expected %s, not %s", what, scan.Describe(t.text[t.at:])))
	}
}

// nextPiece moves on to more text. It is called only within a value, so the end of
// the input is a fault.
func (t *jsonTokens) nextPiece() bool {
	if t.err != nil {
		return false
	}
	in := t.frame.in
	t.size += int64(len(t.text))
	if t.size > limit.JSON {
		t.fail(in.ErrorAt(0, "the object is past the limit of %d bytes", int64(limit.JSON)))
		return false
	}
	in.Next()
	text, ok := in.Piece()
	t.text = text
	t.at = 0
	if !ok {
		t.fail(t.frame.cutOff(": its JSON is not closed"))
	}
	return ok
}

// peek skips white space, and returns the next byte, or 0 if there is none.
func (t *jsonTokens) peek() byte {
	for {
		for ; t.at < len(t.text); t.at++ {
			if c := t.text[t.at]; c != ' ' && c != '\t' {
				return c
			}
		}
		if !t.nextPiece() {
			return 0
		}
	}
}

func (t *jsonTokens) take(c byte) bool {
	if t.peek() != c {
		return false
	}
	t.at++
	return true
}

func (t *jsonTokens) need(c byte) {
	if !t.take(c) {
		t.expected(strconv.QuoteRune(rune(c)))
	}
}

// eachItem calls read for each value between two brackets.
func (t *jsonTokens) eachItem(opening, closing byte, read func()) {
	t.need(opening)
	for first := true; !t.take(closing) && t.err == nil; first = false {
		switch {
		case first:
		case !t.looseCommas:
			t.need(',')
		case t.take(',') && t.take(closing):
			return
		}
		read()
	}
}

// eachMember calls readValue for each key of an object.
func (t *jsonTokens) eachMember(readValue func(key string)) {
	t.eachItem('{', '}', func() {
		key := t.quoted()
		t.need(':')
		readValue(key)
	})
}

// extendToken adds the bytes that belong to the token, up to the end of the line.
func (t *jsonTokens) extendToken(belongs func(c byte) bool) {
	for {
		for ; t.at < len(t.text); t.at++ {
			if !belongs(t.text[t.at]) {
				return
			}
			t.token = append(t.token, t.text[t.at])
		}
		if !t.frame.in.Partial() || !t.nextPiece() {
			return
		}
	}
}

// word reads a number, or a word such as true.
func (t *jsonTokens) word() []byte {
	t.peek()
	t.token = t.token[:0]
	t.extendToken(func(c byte) bool { return syntax.IsWordByte(c) || c == '-' || c == '+' || c == '.' })
	return t.token
}

// integer returns the last token in plain digits, if it is a whole number. Programs that
// compute in floats write such a number as 3.0 or as 1e+17.
func (t *jsonTokens) integer() []byte {
	if hasExponent := slices.Contains(t.token, 'e') || slices.Contains(t.token, 'E'); hasExponent {
		if n, ok := number.Parse(string(t.token)); ok {
			return n.Append(nil, 10)
		}
	}
	if point := slices.Index(t.token, '.'); point > 0 && syntax.ConsistsOf(t.token[point+1:], "0") {
		return t.token[:point]
	}
	return t.token
}

// quoted reads a string.
func (t *jsonTokens) quoted() (text string) {
	t.need('"')
	t.token = append(t.token[:0], '"')
	var (
		escaped bool // the byte before was a backslash that escapes this one
		closed  bool
	)
	t.extendToken(func(c byte) bool {
		if closed {
			return false
		}
		closed = c == '"' && !escaped
		escaped = c == '\\' && !escaped
		return true
	})
	if err := json.Unmarshal([]byte(Plain(string(t.token))), &text); err != nil {
		t.failToken("malformed JSON: %v", err)
	}
	return text
}

// skipValue passes any value, which stands within so many lists and objects.
func (t *jsonTokens) skipValue(depth int) {
	const deepest = 10_000
	switch c := t.peek(); {
	case depth > deepest:
		t.fail(t.errorHere("the JSON is nested past the limit of %d levels", deepest))
	case c == '[':
		t.eachItem('[', ']', func() { t.skipValue(depth + 1) })
	case c == '{':
		t.eachMember(func(string) { t.skipValue(depth + 1) })
	case c == '"':
		t.quoted()
	case !json.Valid(t.word()):
		t.failToken("malformed JSON: expected a value")
	}
}
