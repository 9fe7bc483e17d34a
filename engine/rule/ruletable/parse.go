package ruletable

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// ValidName reports whether a table can have this name. A valid name is one word in
// every pattern format, and cannot be mistaken for a path.
func ValidName(name string) bool {
	const (
		longest   = 200
		forbidden = "\t /\\:,#\"=<>|*?!$"
	)
	if name == "" || len(name) > longest || name[0] == '.' {
		return false
	}
	return !strings.ContainsAny(name, forbidden) && !strings.ContainsFunc(name, isUnprintable)
}

// isUnprintable reports whether c is a control character other than a tab, or stands for bytes that are not UTF-8.
func isUnprintable(c rune) bool {
	if ' ' <= c && c <= '~' || c == '\t' {
		return false
	}
	return c == utf8.RuneError || !strconv.IsPrint(c)
}

// Parse compiles the text of a .rule file. Its errors are of type [*Error].
func Parse(text string) (*Table, error) { return ParseWithin(text, 0) }

// ParseWithin is like [Parse], but caps the bytes that compiling may hold. A cap of 0,
// or one above the usual limit, changes nothing.
func ParseWithin(text string, maxMemory int64) (*Table, error) {
	byteLimit := int(min(cmp.Or(maxMemory, maxBytes), maxBytes))
	f, err := splitFile(text)
	if err != nil {
		return nil, err
	}
	t := &Table{name: strings.TrimSpace(f.title.code[len("@RULE"):])}
	if !ValidName(t.name) {
		return nil, f.title.errorAt(len(f.title.code)-len(t.name), "expected the rule's name: one word of letters, digits, - and _")
	}
	switch {
	case f.transitions == nil:
		err = f.title.wrap(ErrNoTransitions)
	case f.transitions.name == "@TREE":
		t.diagram, err = compileTree(f.transitions, byteLimit)
	default:
		err = t.compileTable(f.transitions, byteLimit)
	}
	if err != nil {
		return nil, err
	}

	var plain strings.Builder
	plain.WriteString("@RULE " + t.name + "\n")
	f.transitions.writeTo(&plain)
	if f.colours != nil {
		t.colours, f.colours = parseColours(f.colours, t.States())
		f.colours.writeTo(&plain)
	}
	t.text = plain.String()
	return t, nil
}

// compileTable sets t's diagram from a @TABLE section.
func (t *Table) compileTable(s *section, byteLimit int) error {
	list, err := parseTransitions(s, byteLimit)
	if err != nil {
		return err
	}
	t.hexagonal = list.neighbourhood.name == "hexagonal"
	t.diagram, err = compile(list, byteLimit)
	return err
}

// A ruleFile is the parts of a .rule file that matter to us.
type ruleFile struct {
	title       line     // the @RULE line
	transitions *section // the first @TABLE or @TREE, or nil
	colours     *section // the first @COLORS, or nil
}

func splitFile(text string) (f ruleFile, err error) {
	if len(text) > MaxFileSize {
		return f, line{number: 1}.errorAt(0, "the table is past the limit of %d MiB", MaxFileSize>>20)
	}
	var current *section // nil within a section that we skip
	number := 0
	for text := range strings.Lines(normalise(text)) {
		number++
		l := newLine(number, text)
		name := sectionName(l)
		switch {
		case l.code == "":
		case f.title.number == 0 && name != "@RULE":
			return f, l.errorAt(0, "a rule table starts with @RULE and its name")
		case f.title.number == 0:
			f.title = l
		case name != "":
			current = f.startSection(name, l)
		case current != nil:
			// These lines are printed again when the table travels in a stream.
			if at := strings.IndexFunc(l.code, isUnprintable); at >= 0 && current == f.transitions {
				return f, l.errorAt(at, "this character has no place in a table")
			}
			current.lines = append(current.lines, l)
		}
	}
	if f.title.number == 0 {
		return f, line{number: 1}.errorAt(0, "the rule table is empty")
	}
	return f, nil
}

// startSection returns the section that starts at head, or nil if it is to be skipped.
func (f *ruleFile) startSection(name string, head line) *section {
	s := &section{name: name, head: head}
	switch {
	case f.transitions == nil && (name == "@TABLE" || name == "@TREE"):
		f.transitions = s
	case f.colours == nil && name == "@COLORS":
		f.colours = s
	default:
		return nil
	}
	return s
}

// normalise undoes what editors and web pages do to a text: it removes a byte-order mark,
// replaces no-break spaces, and converts the line ends of old Macs.
func normalise(text string) string {
	text = strings.TrimPrefix(text, "\ufeff")
	text = strings.ReplaceAll(text, "\u00a0", " ")
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return text
}

func newLine(number int, text string) line {
	text = strings.TrimRight(text, "\r\n")
	code, _, _ := strings.Cut(text, "#")
	return line{number: number, text: text, code: strings.TrimRight(code, " \t\r")}
}

// sectionName returns the name of the section that a line starts, or "" if it starts none.
func sectionName(l line) string {
	if !strings.HasPrefix(l.code, "@") {
		return ""
	}
	return strings.ToUpper(l.words(nil)[0].text)
}
