package format

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/engine/scan"
)

// The lines that start with "#" above a pattern: a header of key=value items,
// and a name, an author and comments.

// keys lists a header's keys in the order that they are written.
var keys = [...]string{"gen", "rule", "x", "y", "pop", "period", "rng", "rev"}

// headerKeys has a bit for each of keys.
type headerKeys uint8

func isWordByte(c byte) bool { return c == '_' || scan.IsDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }

// scanKey reads a word and the "=" after it, or nothing.
func scanKey(f *scan.Scanner) string {
	f.Done()
	start := f.At
	for f.At < len(f.Text) && isWordByte(f.Text[f.At]) {
		f.At++
	}
	if word := f.Text[start:f.At]; len(word) > 0 && f.Take("=") {
		return strings.ToLower(string(word))
	}
	f.At = start
	return ""
}

// scanValue reads up to the next blank, leaving out a comma before it.
func scanValue(f *scan.Scanner) []byte {
	f.Done()
	start := f.At
	for f.At < len(f.Text) && !scan.IsBlank(f.Text[f.At]) {
		f.At++
	}
	return bytes.TrimSuffix(f.Text[start:f.At], []byte(","))
}

func scanCoordinate(f *scan.Scanner, what string) int64 {
	return f.Number(what, -cells.MaxCoordinate, cells.MaxCoordinate-1)
}

// scanPoint reads x and y, with or without a comma between them.
func scanPoint(f *scan.Scanner) cells.Point {
	x := scanCoordinate(f, "an x coordinate")
	f.Take(",")
	return cells.Point{X: x, Y: scanCoordinate(f, "a y coordinate")}
}

// isHeader reports whether line is made only of key=value items. People put
// blanks around "=", which is allowed after the keys that we know. A
// formula from a sentence, such as "N=2).", is not enough.
func isHeader(line []byte) bool {
	f := scan.Scanner{Text: line}
	if !f.Take("#") || f.Done() {
		return false
	}
	deliberate := false
	for !f.Done() {
		start := f.At
		key := scanKey(&f)
		value := scanValue(&f)
		deliberate = deliberate || slices.Contains(keys[:], key) || len(key) > 1 && !bytes.ContainsAny(value, "()") && !bytes.HasSuffix(value, []byte("."))
		spaced := bytes.ContainsAny(f.Text[start:f.At], " \t")
		if key == "" || len(value) == 0 || spaced && !slices.Contains(keys[:], key) {
			return false
		}
	}
	return deliberate
}

func (r *reader) readHeader(line []byte) error {
	f := scan.Scanner{Text: line}
	for f.Take("#"); !f.Done(); {
		start := f.At
		key := scanKey(&f)
		text := scanValue(&f)
		from := bytes.LastIndex(line[:f.At], text)
		value := scan.Scanner{Text: line[:from+len(text)], At: from}
		i := slices.Index(keys[:], key)
		if i < 0 {
			if r.stillWarns() {
				r.warn(r.errorAt(start, "unknown header key %.40q", key).hint("the keys are " + strings.Join(keys[:], ", ")))
			}
			continue
		}
		if r.keysSeen>>i&1 != 0 {
			return r.errorAt(start, "the header gives %q twice", key)
		}
		r.keysSeen |= 1 << i
		if err := r.readKey(key, &value); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readKey(key string, value *scan.Scanner) error {
	switch key {
	case "gen":
		r.Generation = value.Number("the generation", 0, math.MaxInt64)
	case "rule":
		return r.readRule(value.Text, value.At)
	case "x":
		r.position.X, r.positioned = scanCoordinate(value, "x"), true
	case "y":
		r.position.Y, r.positioned = scanCoordinate(value, "y"), true
	case "pop":
		r.population = value.Number("the population", 0, math.MaxInt64)
	case "period":
		r.Period = value.Number("the period", 1, math.MaxInt64)
	case "rev":
		r.Revision = value.Number("the revision", 1, math.MaxInt64)
	case "rng":
		start := value.At
		seed, err := strconv.ParseUint(string(value.Digits("a number")), 10, 64)
		r.RNG = &seed
		if err != nil {
			value.Fail(start, "rng must be from 0 to 2^64-1")
		}
	}
	return value.End()
}

// readRule reads the rule that takes up line from the given offset on.
func (r *reader) readRule(line []byte, from int) error {
	return r.setRule(string(line[from:]), func(offset int) *Error { return r.errorAt(from+offset, "") })
}

// cutTag returns the text of a line such as "#N name", if it has one of the tags.
func cutTag(line []byte, tags string) (text []byte, ok bool) {
	if len(line) < 2 || line[0] != '#' || !strings.ContainsRune(tags, rune(line[1]&^0x20)) || len(line) > 2 && !scan.IsBlank(line[2]) {
		return nil, false
	}
	return line[min(len(line), 3):], true
}

// readRemark reads a line that starts with "#", for the formats that follow RLE's custom.
func (r *reader) readRemark(line []byte) error {
	if isHeader(line) {
		return r.readHeader(line)
	}
	if r.isTableLine(line) {
		return r.readTableLine(line)
	}
	text := trimStart(line)
	if isSpreadsheetError(text) {
		return r.errorAt(0, "this row starts with a spreadsheet's error, not a value")
	}
	if name, ok := cutTag(text, "N"); ok && r.Name == "" {
		r.Name = label(name)
		return nil
	}
	if author, ok := cutTag(text, "O"); ok && r.Author == "" {
		r.Author = label(author)
		return nil
	}
	if comment, ok := cutTag(text, "CDNO"); ok {
		return r.addComment(comment)
	}
	if f := (scan.Scanner{Text: line}); f.Take("#") && slices.Contains(keys[:], scanKey(&f)) {
		r.warn(r.errorAt(0, "reading this line as a comment, since a header has nothing but key=value items"))
		r.commentRule = cmp.Or(r.commentRule, &ruleInComment{}) // which says enough
	}
	return r.addComment(bytes.TrimPrefix(text[1:], []byte(" ")))
}

// isSpreadsheetError reports whether a line that looks like a comment is a row such as "#N/A,1,0".
func isSpreadsheetError(line []byte) bool {
	end := bytes.IndexAny(line[:min(len(line), 8)], ",;\t")
	return end > 0 && slices.Contains([]string{"#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!"}, string(line[:end]))
}

func label(text []byte) string { return strings.TrimSpace(Plain(string(text))) }

// readLabelled reads a comment that may begin with "Name:" or "Author:".
func (r *reader) readLabelled(text []byte) error {
	switch {
	case r.Name == "" && scan.HasPrefix(text, nameLabel):
		r.Name = label(text[len(nameLabel):])
	case r.Author == "" && scan.HasPrefix(text, authorLabel):
		r.Author = label(text[len(authorLabel):])
	default:
		return r.addComment(bytes.TrimPrefix(text, []byte(" ")))
	}
	return nil
}

const nameLabel, authorLabel = "Name:", "Author:"

func (r *reader) addComment(text []byte) error {
	r.commentBytes += len(text) + len("#\n")
	if r.commentBytes > maxComments {
		return r.errorAt(0, "the comments are past the limit of %d bytes", maxComments)
	}
	r.noteRule(text)
	r.Comments = append(r.Comments, strings.TrimRight(Plain(string(text)), " \t"))
	return nil
}

// A ruleInComment is a rule that is mentioned, and so not obeyed.
type ruleInComment struct {
	rule    rule.Rule
	warning *Error
}

var ruleMention = lazyRegexp(`(?i)^\s*(?:rules?(?:string)?\s*[:= ]\s*(\S+?)[.,;]?|(B\d*/S\d*))(?:\s|$)`)

// noteRule looks in the text of the current line for the likes of "Rule: B36/S23".
func (r *reader) noteRule(text []byte) {
	f := scan.Scanner{Text: text}
	likely := f.Take("rule") || f.Take("B") && scan.IsDigit(f.Peek())
	if !likely || r.ruled || r.commentRule != nil {
		return
	}
	if m := ruleMention().FindSubmatch(text[:min(len(text), 256)]); m != nil {
		if mentioned, err := rule.Parse(string(m[1]) + string(m[2])); err == nil {
			warning := r.errorAt(0, "the rule %s is only in a comment, so it is not obeyed", mentioned)
			r.commentRule = &ruleInComment{mentioned, warning.of(ErrRuleInComment)}
		}
	}
}

func (r *reader) warnOfRuleInComment() {
	if c := r.commentRule; c != nil && c.warning != nil && !r.ruled && !r.options.RuleGiven && !c.rule.Equal(r.Rule) {
		r.warn(c.warning)
	}
}

// appendProvenance appends the keys that tell where a frame came from.
func appendProvenance(line []byte, f engine.Frame) []byte {
	if f.Period > 0 {
		line = strconv.AppendInt(append(line, " period="...), f.Period, 10)
	}
	if f.RNG != nil {
		line = strconv.AppendUint(append(line, " rng="...), *f.RNG, 10)
	}
	if f.Revision > 0 {
		line = strconv.AppendInt(append(line, " rev="...), f.Revision, 10)
	}
	return line
}

// writeProvenance gives those keys a header of their own, which other programs
// take for a comment.
func (w *Writer) writeProvenance(f engine.Frame) {
	if items := appendProvenance(nil, f); items != nil {
		w.printf("#%s\n", items)
	}
}

func (w *Writer) writeRemarks(f engine.Frame) {
	if f.Name != "" {
		w.writeText("#N ", f.Name)
	}
	if f.Author != "" {
		w.writeText("#O ", f.Author)
	}
	for _, comment := range f.Comments {
		w.writeText("#C ", comment)
	}
}

// writeLabelled is the counterpart of [reader.readLabelled].
func (w *Writer) writeLabelled(prefix string, f engine.Frame) {
	if f.Name != "" {
		w.writeText(prefix+nameLabel+" ", f.Name)
	}
	if f.Author != "" {
		w.writeText(prefix+authorLabel+" ", f.Author)
	}
	for _, comment := range f.Comments {
		if text := []byte(comment); scan.HasPrefix(text, " ") || scan.HasPrefix(text, nameLabel) || scan.HasPrefix(text, authorLabel) {
			comment = " " + comment
		}
		w.writeText(prefix, comment)
	}
}

func (w *Writer) writeText(prefix, text string) {
	w.printf("%s\n", strings.TrimRight(prefix+Plain(text), " \t"))
}
