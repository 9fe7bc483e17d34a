package ruletable

import (
	"cmp"
	"fmt"
	"image/color"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A line is a line of a file that has something besides a comment.
type line struct {
	number int
	text   string // whole
	code   string // up to any comment
}

// A word is a part of a line.
type word struct {
	text string
	at   int
}

func (l line) errorAt(offset int, format string, args ...any) *Error {
	return &Error{Line: l.number, Text: l.text, Offset: offset, Problem: fmt.Sprintf(format, args...)}
}

func (l line) errorOf(cause error) *Error {
	return &Error{Line: l.number, Text: l.text, Problem: cause.Error(), cause: cause}
}

var separates = [256]bool{' ': true, '\t': true, ',': true, ':': true, '=': true, '{': true, '}': true}

// words splits a line at blanks and punctuation, reusing buffer.
func (l line) words(buffer []word) []word {
	buffer = buffer[:0]
	for i := 0; i < len(l.code); i++ {
		start := i
		for i < len(l.code) && !separates[l.code[i]] {
			i++
		}
		if i > start {
			buffer = append(buffer, word{l.code[start:i], start})
		}
	}
	return buffer
}

func (l line) numberIn(w word, what string, least, most int) (int, error) {
	n, err := strconv.Atoi(w.text)
	if err != nil || n < least || n > most {
		return 0, l.errorAt(w.at, "expected %s from %d to %d, not %.20q", what, least, most, w.text)
	}
	return n, nil
}

// A section is a line that starts with @, and those up to the next.
type section struct {
	head  line
	lines []line
}

// ValidName reports whether a table can have this name. Such a name is one word
// in every format, and can be no path.
func ValidName(name string) bool {
	const longest = 200
	return name != "" && len(name) <= longest && name[0] != '.' && utf8.ValidString(name) &&
		!strings.ContainsFunc(name, func(c rune) bool { return isUnprintable(c) || strings.ContainsRune("\t /\\:,#\"=<>|*?!$", c) })
}

// Parse compiles the text of a .rule file. Its errors are of type [*Error].
func Parse(text string) (*Table, error) { return ParseWithin(text, 0) }

// ParseWithin is [Parse] under a cap on the bytes that compiling holds. A cap of 0,
// or one above the usual limit, changes nothing.
func ParseWithin(text string, maxMemory int64) (*Table, error) {
	mostBytes := int(min(cmp.Or(maxMemory, maxBytes), maxBytes))
	title, transitions, colours, err := split(text)
	if err != nil {
		return nil, err
	}
	t := &Table{name: strings.TrimSpace(title.code[len("@RULE"):])}
	if !ValidName(t.name) {
		return nil, title.errorAt(len(title.code)-len(t.name), "expected the rule's name: one word of letters, digits, - and _")
	}
	switch {
	case transitions == nil:
		return nil, title.errorOf(ErrNoTransitions)
	case strings.EqualFold(transitions.head.words(nil)[0].text, "@TREE"):
		t.diagram, err = parseTree(transitions, mostBytes)
	default:
		t.diagram, err = t.parseTransitions(transitions, mostBytes)
	}
	if err != nil {
		return nil, err
	}
	var short strings.Builder
	short.WriteString("@RULE " + t.name + "\n")
	transitions.writeTo(&short)
	if colours != nil {
		t.colours = parseColours(colours, t.States())
		colours.writeTo(&short)
	}
	t.text = short.String()
	return t, nil
}

func isUnprintable(c rune) bool {
	return (c < ' ' || c > '~') && c != '\t' && (c == utf8.RuneError || !strconv.IsPrint(c))
}

// split finds the @RULE line and the first section of each kind that matters.
func split(text string) (title line, transitions, colours *section, err error) {
	if len(text) > MaxFileSize {
		return title, nil, nil, line{number: 1}.errorAt(0, "the table is past the limit of %d MiB", MaxFileSize>>20)
	}
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\u00a0", " ")
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	var (
		l       line
		current *section
	)
	for l.text = range strings.Lines(text) {
		l.number++
		l.text = strings.TrimRight(l.text, "\r\n")
		l.code, _, _ = strings.Cut(l.text, "#")
		l.code = strings.TrimRight(l.code, " \t\r")
		var name string
		if strings.HasPrefix(l.code, "@") {
			name, current = strings.ToUpper(l.words(nil)[0].text), nil
		}
		switch {
		case l.code == "":
		case title.number == 0 && name != "@RULE":
			return title, nil, nil, l.errorAt(0, "a rule table starts with @RULE and its name")
		case title.number == 0:
			title = l
		case transitions == nil && (name == "@TABLE" || name == "@TREE"):
			current = &section{head: l}
			transitions = current
		case colours == nil && name == "@COLORS":
			current = &section{head: l}
			colours = current
		case current != nil:
			if at := strings.IndexFunc(l.code, isUnprintable); at >= 0 && current == transitions {
				return title, nil, nil, l.errorAt(at, "this character has no place in a table")
			}
			current.lines = append(current.lines, l)
		}
	}
	if title.number == 0 {
		return title, nil, nil, line{number: 1}.errorAt(0, "the rule table is empty")
	}
	return title, transitions, colours, nil
}

func (s *section) writeTo(b *strings.Builder) {
	b.WriteString(strings.ToUpper(s.head.words(nil)[0].text) + "\n")
	for _, l := range s.lines {
		b.WriteString(l.code)
		b.WriteByte('\n')
	}
}

// parseColours reads lines of a state and its colour, or of the two ends of a
// gradient over the states above 0. As in Golly, any other line is a remark. Each
// line is cut down to its numbers.
func parseColours(s *section, states int) map[int]color.RGBA {
	colours, lines := map[int]color.RGBA{}, s.lines
	s.lines = nil
	for _, l := range lines {
		var n []int
		words := l.words(nil)
		for _, w := range words[:min(len(words), 6)] {
			value, err := strconv.ParseUint(w.text, 10, 8)
			if err != nil {
				break
			}
			n = append(n, int(value))
		}
		switch {
		case len(n) == 6:
			for state := 1; state < states; state++ {
				mix := func(i int) uint8 { return uint8(n[i] + (n[i+3]-n[i])*(state-1)/max(states-2, 1)) }
				colours[state] = color.RGBA{mix(0), mix(1), mix(2), 0xff}
			}
		case len(n) >= 4 && n[0] < states:
			colours[n[0]] = color.RGBA{uint8(n[1]), uint8(n[2]), uint8(n[3]), 0xff}
		default:
			continue
		}
		s.lines = append(s.lines, line{code: strings.Trim(fmt.Sprint(n), "[]")})
	}
	return colours
}

// settings reads the lines that open a section, each a name and its value, and
// returns the lines after them.
func (s *section) settings(names ...string) (lines []line, values []word, rest []line, err error) {
	lines, values, rest = make([]line, len(names)), make([]word, len(names)), s.lines
	for ; len(rest) > 0; rest = rest[1:] {
		words := rest[0].words(nil)
		i := settingIn(words, names)
		if i < 0 {
			break
		}
		if len(words) != 2 {
			return nil, nil, nil, rest[0].errorAt(words[0].at, "%s takes one value", names[i])
		}
		lines[i], values[i] = rest[0], words[1]
	}
	for i, name := range names {
		if lines[i].number == 0 {
			place := s.head
			if len(rest) > 0 {
				place = rest[0]
			}
			return nil, nil, nil, place.errorAt(0, "expected %s: the section starts with %s", name, strings.Join(names, ", "))
		}
	}
	return lines, values, rest, nil
}

func settingIn(words []word, names []string) int {
	for i, name := range names {
		if len(words) > 0 && strings.EqualFold(words[0].text, name) {
			return i
		}
	}
	return -1
}
