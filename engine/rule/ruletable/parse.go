package ruletable

import (
	"cmp"
	"math"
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
func Parse(text string) (*Table, error) { return Options{}.Parse(text) }

// ParseWithin is like [Parse], with the given [Options.MaxMemory].
func ParseWithin(text string, maxMemory int64) (*Table, error) {
	return Options{MaxMemory: maxMemory}.Parse(text)
}

// Options say how to read a table. The zero Options are those of [Parse].
type Options struct {
	// Name is the name by which the table was asked for. If the @RULE line gives another,
	// the table takes this one, with a warning.
	Name string
	// DefaultName is the name for a text that has no @RULE line, such as a .table or a .tree
	// file. It defaults to Name. If both are empty, such a text is an error.
	DefaultName string
	// MaxMemory is the number of bytes that compiling may hold. It defaults to 64 MiB.
	MaxMemory int64
	// Warn, unless it is nil, is told of text that was skipped, and of transitions that can never match.
	Warn func(*Error)
}

// Parse compiles the text of a .rule, .table or .tree file. Its errors are of type [*Error].
func (o Options) Parse(text string) (*Table, error) {
	f, err := o.splitFile(text)
	if err != nil {
		return nil, err
	}
	t := &Table{}
	t.name, err = o.nameOf(f.title)
	if err != nil {
		return nil, err
	}
	switch {
	case f.transitions == nil:
		err = f.title.wrap(ErrNoTransitions)
	case f.transitions.name == "@TREE":
		err = t.loadTree(f.transitions, o)
	default:
		err = t.loadTransitions(f.transitions, o)
	}
	if err != nil {
		return nil, err
	}
	if f.colours != nil {
		t.colours, f.colours = parseColours(f.colours, t.States())
	}
	return t, t.setText(f)
}

func (o Options) warn(warning *Error) {
	if o.Warn != nil {
		o.Warn(warning)
	}
}

func (o Options) byteLimit() int { return int(min(cmp.Or(o.MaxMemory, maxBytes), math.MaxInt/4)) }

// diagramLimit returns the bytes that may be spent on trying to make a diagram. Allowing more
// memory does not raise it, since a diagram that passes it is likely to pass any other too.
func (o Options) diagramLimit() int { return min(o.byteLimit(), maxBytes) }

// nameOf returns the table's name, given its @RULE line. That line's code is empty if there is none.
func (o Options) nameOf(title line) (string, error) {
	const validName = "one word of letters, digits, - and _"
	if title.code == "" {
		name := cmp.Or(o.Name, o.DefaultName)
		if !ValidName(name) {
			return "", title.errorAt(0, "with no @RULE line, the table would be called %.40q, but a name is %s", name, validName)
		}
		return name, nil
	}
	afterTitle := strings.TrimSpace(title.code[len("@RULE"):])
	nameAt := len(title.code) - len(afterTitle)
	name := afterTitle
	if blank := strings.IndexAny(afterTitle, " \t"); blank >= 0 {
		name = afterTitle[:blank]
		o.warn(title.errorAt(nameAt+blank+1, "skipping the text after the rule's name"))
	}
	if o.Name != "" && !strings.EqualFold(name, o.Name) {
		o.warn(title.errorAt(nameAt, "the table calls itself %.40q, but is used as %s", name, o.Name))
		name = o.Name
	}
	if !ValidName(name) {
		return "", title.errorAt(nameAt, "expected the rule's name: %s", validName)
	}
	return name, nil
}

// loadTransitions fills in t from a @TABLE section.
func (t *Table) loadTransitions(s *section, o Options) error {
	list, err := parseTransitions(s, o)
	if err != nil {
		return err
	}
	if o.Warn != nil {
		list.warnOfCovered(o.Warn)
	}
	t.neighbourhood = list.neighbourhood
	t.declared = list.symmetry
	diagram, fits := compile(list, o.diagramLimit())
	if fits {
		t.diagram = diagram
		return nil
	}
	m, err := newMatcher(list, o.byteLimit())
	t.diagram = Diagram{Corners: list.neighbourhood.hasCorners(), states: list.states, fallback: m}
	return err
}

// setText gives t the text of the file, without its comments and remarks.
func (t *Table) setText(f ruleFile) error {
	// The text is printed when the table travels in a stream, so it must be safe for a terminal.
	for _, l := range f.transitions.lines {
		if at := strings.IndexFunc(l.code, isUnprintable); at >= 0 {
			return l.errorAt(at, "this character has no place in a table")
		}
	}
	var text strings.Builder
	text.WriteString("@RULE " + t.name + "\n")
	start := text.Len()
	f.transitions.writeTo(&text)
	end := text.Len()
	if f.colours != nil {
		f.colours.writeTo(&text)
	}
	t.text = text.String()
	t.transitions = t.text[start:end]
	return nil
}
