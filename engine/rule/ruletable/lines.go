package ruletable

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"life/internal/scan"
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

func (w word) end() int { return w.at + len(w.text) }

// cutAfter drops the code that follows a word, so that it does not reach the table's text.
func (l *line) cutAfter(w word) { l.code = l.code[:w.end()] }

// trimToNumber returns the digits that start a word such as "8]". Golly skips the rest of such a
// word, and published tables depend on that. So we warn, and blank the rest out of the line's code.
func (l *line) trimToNumber(w word, o Options) word {
	number := word{leadingDigits(w.text), w.at}
	if number.text == "" || number == w {
		return w
	}
	o.warn(l.errorAt(number.end(), "reading %.30q as %s", w.text, number.text))
	blanks := strings.Repeat(" ", w.end()-number.end())
	l.code = strings.TrimRight(l.code[:number.end()]+blanks+l.code[w.end():], " ")
	return number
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

func leadingDigits(text string) string {
	end := 0
	for end < len(text) && scan.IsDigit(text[end]) {
		end++
	}
	return text[:end]
}

func isDigits(text string) bool { return leadingDigits(text) == text }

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
func (s *section) settings(o Options, names ...string) (settings []setting, rest []line, err error) {
	settings = make([]setting, len(names))
	for rest = s.lines; len(rest) > 0; rest = rest[1:] {
		words := rest[0].words(nil)
		i := settingIndex(words, names)
		if i < 0 {
			break
		}
		l := &rest[0]
		if len(words) > 2 && isDigits(words[1].text) && !isDigits(words[2].text) {
			o.warn(l.errorAt(words[2].at, `skipping the text after the number; a comment starts with "#"`))
			l.cutAfter(words[1])
		} else if len(words) != 2 {
			return nil, nil, l.errorAt(words[0].at, "%s takes one value", names[i])
		}
		value := l.trimToNumber(words[1], o)
		settings[i] = setting{*l, value}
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
