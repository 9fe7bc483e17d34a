package format

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"

	"life/engine/cells"
	"life/engine/rule"
	"life/format/internal/fault"
	"life/format/internal/limit"
	"life/format/internal/syntax"
	"life/internal/scan"
)

// This file reads the remarks above a pattern: a header of key=value items, a name,
// an author and comments.

// A header has what the remarks say that does not go straight into the frame.
type header struct {
	keysSeen   uint8 // a bit for each of syntax.Keys
	position   cells.Point
	positioned bool
	population int64
	counted    bool // population was given
}

// present reports whether there was a line of keys.
func (h *header) present() bool { return h.keysSeen != 0 }

func (h *header) setPosition(p cells.Point) {
	h.position = p
	h.positioned = true
}

// readRemark reads a line that starts with "#", for the formats that follow RLE's custom.
func (d *draft) readRemark(line []byte) error {
	if syntax.IsHeader(line) {
		return d.readHeader(line)
	}
	if d.isTableLine(line) {
		return d.readTableLine(line)
	}
	text := syntax.TrimStart(line)
	if isSpreadsheetError(text) {
		return d.in.ErrorAt(0, "this row starts with a spreadsheet's error, not a value")
	}
	if name, ok := syntax.CutTag(text, "N"); ok && d.Name == "" {
		d.Name = label(name)
		return nil
	}
	if author, ok := syntax.CutTag(text, "O"); ok && d.Author == "" {
		d.Author = label(author)
		return nil
	}
	if comment, ok := syntax.CutTag(text, "CDNO"); ok {
		return d.addComment(comment)
	}
	if startsLikeHeader(line) {
		d.warn(d.in.ErrorAt(0, "reading this line as a comment, since a header has nothing but key=value items"))
		d.comments.ruleNoted = true // A rule in this line needs no second warning.
	}
	return d.addComment(syntax.DropSpace(text[1:]))
}

// startsLikeHeader accepts a line such as "# rule=B36/S23 is HighLife".
func startsLikeHeader(line []byte) bool {
	s := scan.Scanner{Text: line}
	return s.Take("#") && slices.Contains(syntax.Keys, syntax.ScanKey(&s))
}

// isSpreadsheetError reports whether a line that looks like a comment is a row such as "#N/A,1,0".
func isSpreadsheetError(line []byte) bool {
	const longest = len("#DIV/0!,")
	end := bytes.IndexAny(line[:min(len(line), longest)], ",;\t")
	return end > 0 && slices.Contains([]string{"#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!"}, string(line[:end]))
}

func (d *draft) readHeader(line []byte) error {
	s := scan.Scanner{Text: line}
	s.Need("#")
	for !s.Done() {
		start := s.At
		key := syntax.ScanKey(&s)
		syntax.SkipBlanks(&s)
		// The value's scanner has the start of the line too, so that its offsets are the line's.
		value := scan.Scanner{At: s.At}
		value.Text = line[:value.At+len(syntax.ScanValue(&s))]

		i := slices.Index(syntax.Keys, key)
		if i < 0 {
			if d.stillWarns() {
				d.warn(d.in.ErrorAt(start, "unknown header key %.40q", key).WithHint("the keys are " + strings.Join(syntax.Keys, ", ")))
			}
			continue
		}
		if d.header.keysSeen&(1<<i) != 0 {
			return d.in.ErrorAt(start, "the header gives %q twice", key)
		}
		d.header.keysSeen |= 1 << i
		if err := d.readKey(key, &value); err != nil {
			return err
		}
	}
	return nil
}

func (d *draft) readKey(key string, value *scan.Scanner) error {
	switch key {
	case "gen":
		d.Generation = value.Number("the generation", 0, math.MaxInt64)
	case "rule":
		return d.readRule(value.Text, value.At)
	case "x":
		d.header.position.X = syntax.ScanCoordinate(value, "x")
		d.header.positioned = true
	case "y":
		d.header.position.Y = syntax.ScanCoordinate(value, "y")
		d.header.positioned = true
	case "pop":
		d.header.population = value.Number("the population", 0, math.MaxInt64)
		d.header.counted = true
	case "period":
		d.Period = value.Number("the period", 1, math.MaxInt64)
	case "rev":
		d.Revision = value.Number("the revision", 1, math.MaxInt64)
	case "rng":
		start := value.At
		seed, err := strconv.ParseUint(string(value.Digits("a number")), 10, 64)
		if err != nil {
			value.Fail(start, "rng must be from 0 to 2^64-1")
		}
		d.RNG = &seed
	}
	return value.End()
}

// label makes a name or an author safe to print, and trims it.
func label(text []byte) string { return strings.TrimSpace(Plain(string(text))) }

const (
	nameLabel   = "Name:"
	authorLabel = "Author:"
)

// readLabelled reads a comment that may begin with "Name:" or "Author:".
func (d *draft) readLabelled(text []byte) error {
	switch {
	case d.Name == "" && scan.HasPrefix(text, nameLabel):
		d.Name = label(text[len(nameLabel):])
	case d.Author == "" && scan.HasPrefix(text, authorLabel):
		d.Author = label(text[len(authorLabel):])
	default:
		return d.addComment(syntax.DropSpace(text))
	}
	return nil
}

// commentNotes are what is remembered about the comments of a frame, besides their text.
type commentNotes struct {
	bytes int // for the limit

	// A rule in a comment is not obeyed, which deserves one warning.
	ruleNoted bool
	rule      rule.Rule
	warning   *fault.Error
}

func (d *draft) addComment(text []byte) error {
	d.comments.bytes += len(text) + len("#\n")
	if d.comments.bytes > limit.Comments {
		return d.in.ErrorAt(0, "the comments are past the limit of %d bytes", limit.Comments)
	}
	d.noteRuleMention(text)
	d.Comments = append(d.Comments, strings.TrimRight(Plain(string(text)), " \t"))
	return nil
}

var ruleMention = syntax.LazyRegexp(`(?i)^\s*(?:rules?(?:string)?\s*[:= ]\s*(\S+?)[.,;]?|(B\d*/S\d*))(?:\s|$)`)

// noteRuleMention looks in text of the current line for the likes of "Rule: B36/S23".
func (d *draft) noteRuleMention(text []byte) {
	const longest = 256
	s := scan.Scanner{Text: text}
	likely := s.Take("rule") || s.Take("B") && scan.IsDigit(s.Peek())
	if !likely || d.stated.given || d.comments.ruleNoted {
		return
	}
	match := ruleMention().FindSubmatch(text[:min(len(text), longest)])
	if match == nil {
		return
	}
	mentioned, err := rule.Parse(string(match[1]) + string(match[2])) // One of the two is empty.
	if err != nil {
		return
	}
	d.comments.ruleNoted = true
	d.comments.rule = mentioned
	d.comments.warning = d.in.ErrorAt(0, "the rule %s is only in a comment, so it is not obeyed", mentioned).WithKind(ErrRuleInComment)
}

func (d *draft) warnOfRuleInComment() {
	isChosen := d.stated.given || d.options.RuleGiven
	if d.comments.warning != nil && !isChosen && !d.comments.rule.Equal(d.Rule) {
		d.warn(d.comments.warning)
	}
}
