package format

import (
	"encoding/json"
	"slices"
	"strconv"

	"life/engine/scan"
)

// This file has the syntax of JSON, and json_read.go what it means.

// fail records a fault, which may be nil, unless there is one already.
func (j *jsonReader) fail(err error) {
	if j.fault == nil && err != nil {
		j.fault, j.text, j.at = err, nil, 0
	}
}

// errorInToken returns an error for an offset in the token that was just read.
func (j *jsonReader) errorInToken(offset int, format string, args ...any) *Error {
	return j.errorAt(max(j.at-len(j.token)+offset, 0), format, args...)
}

func (j *jsonReader) expected(what string) {
	if j.at < len(j.text) {
		j.fail(j.errorAt(j.at, "malformed JSON: expected %s, not %s", what, scan.Describe(j.text[j.at:])))
	}
}

// nextPiece moves on to more text. Only a value's end may stop it, so the end of
// the input is a fault.
func (j *jsonReader) nextPiece() bool {
	if j.fault != nil {
		return false
	}
	j.size += int64(len(j.text))
	if j.size > maxJSON {
		j.fail(j.errorAt(0, "the object is past the limit of %d bytes", int64(maxJSON)))
		return false
	}
	j.next()
	text, ok := j.piece()
	j.text, j.at = text, 0
	if !ok {
		j.fail(j.cutOff(": its JSON is not closed"))
	}
	return ok
}

// peek skips white space, and returns the next byte, or 0 if there is none.
func (j *jsonReader) peek() byte {
	for {
		for ; j.at < len(j.text); j.at++ {
			if c := j.text[j.at]; c != ' ' && c != '\t' {
				return c
			}
		}
		if !j.nextPiece() {
			return 0
		}
	}
}

func (j *jsonReader) take(c byte) bool {
	if j.peek() != c {
		return false
	}
	j.at++
	return true
}

func (j *jsonReader) need(c byte) {
	if !j.take(c) {
		j.expected(strconv.QuoteRune(rune(c)))
	}
}

// list calls item for each value between two brackets.
func (j *jsonReader) list(opening, closing byte, item func()) {
	j.need(opening)
	for first := true; !j.take(closing) && j.fault == nil; first = false {
		if !first && !j.bare {
			j.need(',')
		} else if !first && j.take(',') && j.take(closing) {
			return
		}
		item()
	}
}

// members calls value for each key of an object.
func (j *jsonReader) members(value func(key string)) {
	j.list('{', '}', func() {
		key := j.quoted()
		j.need(':')
		value(key)
	})
}

// extendToken adds the bytes that belong to it, up to the end of the line.
func (j *jsonReader) extendToken(belongs func(c byte) bool) {
	for {
		for ; j.at < len(j.text); j.at++ {
			if !belongs(j.text[j.at]) {
				return
			}
			j.token = append(j.token, j.text[j.at])
		}
		if !j.partial || !j.nextPiece() {
			return
		}
	}
}

// word reads a number, or a word such as true.
func (j *jsonReader) word() []byte {
	j.peek()
	j.token = j.token[:0]
	j.extendToken(func(c byte) bool { return isWordByte(c) || c == '-' || c == '+' || c == '.' })
	return j.token
}

// integer returns the last token, less the ".0" of programs that compute in floats.
func (j *jsonReader) integer() []byte {
	word := j.token
	if point := slices.Index(word, '.'); point > 0 && consistsOf(word[point+1:], "0") {
		return word[:point]
	}
	return word
}

func (j *jsonReader) quoted() (text string) {
	j.need('"')
	j.token = append(j.token[:0], '"')
	escaped, closed := false, false
	j.extendToken(func(c byte) bool {
		inside := !closed
		closed, escaped = closed || c == '"' && !escaped, c == '\\' && !escaped
		return inside
	})
	if err := json.Unmarshal([]byte(Plain(string(j.token))), &text); err != nil {
		j.failToken("malformed JSON: %v", err)
	}
	return text
}

// failToken refuses the last token, unless it is the input's end that spoilt it.
func (j *jsonReader) failToken(format string, args ...any) {
	fault := j.errorInToken(0, format, args...)
	j.peek()
	j.fail(fault)
}

func (j *jsonReader) skipValue(depth int) {
	const deepest = 10_000
	switch c := j.peek(); {
	case depth > deepest:
		j.fail(j.errorAt(j.at, "the JSON is nested past the limit of %d levels", deepest))
	case c == '[':
		j.list('[', ']', func() { j.skipValue(depth + 1) })
	case c == '{':
		j.members(func(string) { j.skipValue(depth + 1) })
	case c == '"':
		j.quoted()
	case !json.Valid(j.word()):
		j.failToken("malformed JSON: expected a value")
	}
}
