package ruletable

import (
	"slices"
	"strings"
)

// A ruleFile is the parts of a file that matter to us.
type ruleFile struct {
	title       line     // the @RULE line, or a line with no code if there is none
	transitions *section // the first @TABLE or @TREE, or nil
	colours     *section // the first @COLORS, or nil
}

func (o Options) splitFile(text string) (ruleFile, error) {
	f := ruleFile{title: line{number: 1}}
	if len(text) > MaxFileSize {
		return f, f.title.errorAt(0, "the table is past the limit of %d MiB", MaxFileSize>>20)
	}
	opening := f.readSections(normalise(text))
	canBeNamed := o.Name != "" || o.DefaultName != ""
	switch {
	case f.title.code != "" || f.transitions != nil && canBeNamed:
		if len(opening.lines) > 0 {
			o.warn(opening.lines[0].errorAt(0, "skipping the text before %s", firstSectionName(f)))
		}
	case len(opening.lines) == 0 && f.transitions == nil && f.colours == nil:
		return f, f.title.errorAt(0, "the rule table is empty")
	case len(opening.lines) == 0:
		return f, f.title.errorAt(0, "a rule table starts with @RULE and its name")
	case !canBeNamed:
		return f, opening.lines[0].errorAt(0, "a rule table starts with @RULE and its name")
	default:
		f.transitions = asBareSection(opening)
	}
	return f, nil
}

func firstSectionName(f ruleFile) string {
	if f.title.code != "" {
		return "@RULE"
	}
	return f.transitions.name
}

// readSections fills in f, and returns the lines that come before any section.
func (f *ruleFile) readSections(text string) (opening *section) {
	opening = &section{}
	current := opening // nil within a section that we skip
	number := 0
	for text := range strings.Lines(text) {
		number++
		l := newLine(number, text)
		if name := sectionName(l); name != "" {
			current = f.startSection(name, l)
		} else if current != nil && l.code != "" {
			current.lines = append(current.lines, l)
		}
	}
	return opening
}

// startSection returns the section that starts at head, or nil if its lines are to be skipped.
func (f *ruleFile) startSection(name string, head line) *section {
	s := &section{name: name, head: head}
	switch {
	case f.transitions == nil && (name == "@TABLE" || name == "@TREE"):
		f.transitions = s
		return s
	case f.colours == nil && name == "@COLORS":
		f.colours = s
		return s
	case f.title.code == "" && name == "@RULE":
		f.title = head
	}
	return nil
}

// asBareSection treats the lines of a .table or a .tree file as the section that they would
// be in a .rule file. The first setting tells which that is.
func asBareSection(s *section) *section {
	s.head = s.lines[0]
	s.name = "@TABLE"
	words := s.head.words(nil)
	if len(words) > 0 && slices.Contains(treeSettings, strings.ToLower(words[0].text)) {
		s.name = "@TREE"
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
