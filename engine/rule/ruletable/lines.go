package ruletable

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A line is one line of a file.
type line struct {
	number int    // from 1
	text   string // the whole line
	code   string // the part before any comment
}

// A word is a part of a line.
type word struct {
	text string
	at   int // its offset in the line
}

func (l line) errorAt(offset int, format string, args ...any) *Error {
	return &Error{Line: l.number, Text: l.text, Offset: offset, Problem: fmt.Sprintf(format, args...)}
}

// wrap returns an error that places cause at this line.
func (l line) wrap(cause error) *Error {
	return &Error{Line: l.number, Text: l.text, Problem: cause.Error(), cause: cause}
}

var isSeparator = [256]bool{' ': true, '\t': true, ',': true, ':': true, '=': true, '{': true, '}': true}

// words splits a line at blanks and punctuation. It reuses buffer, which may be nil.
func (l line) words(buffer []word) []word {
	buffer = buffer[:0]
	for i := 0; i < len(l.code); i++ {
		start := i
		for i < len(l.code) && !isSeparator[l.code[i]] {
			i++
		}
		if i > start {
			buffer = append(buffer, word{l.code[start:i], start})
		}
	}
	return buffer
}

// parseNumber reads a word of the line as a number from least to most.
func (l line) parseNumber(w word, what string, least, most int) (int, error) {
	n, err := strconv.Atoi(w.text)
	if err != nil || n < least || n > most {
		return 0, l.errorAt(w.at, "expected %s from %d to %d, not %.20q", what, least, most, w.text)
	}
	return n, nil
}

func isDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

// A section is a line that starts with @, and the lines up to the next such line.
// Blank lines and lines that hold only a comment are left out.
type section struct {
	name  string // in capitals, such as "@TABLE"
	head  line
	lines []line
}

func (s *section) writeTo(b *strings.Builder) {
	b.WriteString(s.name + "\n")
	for _, l := range s.lines {
		b.WriteString(l.code)
		b.WriteByte('\n')
	}
}

// A setting is a line with a name and a value, such as "n_states:4".
type setting struct {
	line  line
	value word
}

func (s setting) number(what string, least, most int) (int, error) {
	return s.line.parseNumber(s.value, what, least, most)
}

func (s setting) errorAtValue(format string, args ...any) *Error {
	return s.line.errorAt(s.value.at, format, args...)
}

// settings reads the lines that open a section. They must give each of the names, in
// any order. It returns the settings in the order of names, and the lines that follow them.
func (s *section) settings(names ...string) (settings []setting, rest []line, err error) {
	settings = make([]setting, len(names))
	for rest = s.lines; len(rest) > 0; rest = rest[1:] {
		words := rest[0].words(nil)
		i := settingIndex(words, names)
		if i < 0 {
			break
		}
		if len(words) != 2 {
			return nil, nil, rest[0].errorAt(words[0].at, "%s takes one value", names[i])
		}
		settings[i] = setting{rest[0], words[1]}
	}
	if missing := slices.Index(settings, setting{}); missing >= 0 {
		place := s.head
		if len(rest) > 0 {
			place = rest[0]
		}
		return nil, nil, place.errorAt(0, "expected %s: the section starts with %s", names[missing], strings.Join(names, ", "))
	}
	return settings, rest, nil
}

// settingIndex returns which of the names is the first of a line's words, or -1 if none is.
func settingIndex(words []word, names []string) int {
	if len(words) == 0 {
		return -1
	}
	return slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(words[0].text, name) })
}
