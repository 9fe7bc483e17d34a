package format

import (
	"strconv"
	"strings"

	"life/engine"
	"life/engine/rule/ruletable"
	"life/internal/marks"
	"life/internal/scan"
)

// This file writes the remarks above a pattern, and the rule tables among them.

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

// writeRemarks is the counterpart of [draft.readRemark].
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

// writeLabelled is the counterpart of [draft.readLabelled].
func (w *Writer) writeLabelled(prefix string, f engine.Frame) {
	if f.Name != "" {
		w.writeText(prefix+nameLabel+" ", f.Name)
	}
	if f.Author != "" {
		w.writeText(prefix+authorLabel+" ", f.Author)
	}
	for _, comment := range f.Comments {
		// The reader drops one space. An extra one keeps an indent, and keeps a
		// comment such as "Name: x" from being read as the name.
		text := []byte(comment)
		if scan.HasPrefix(text, " ") || scan.HasPrefix(text, nameLabel) || scan.HasPrefix(text, authorLabel) {
			comment = " " + comment
		}
		w.writeText(prefix, comment)
	}
}

func (w *Writer) writeText(prefix, text string) {
	w.printf("%s\n", strings.TrimRight(prefix+Plain(text), " \t"))
}

// tableToCarry returns the text of f's table, unless a reader of the stream so far has it.
func (w *Writer) tableToCarry(f engine.Frame) string {
	t := f.Rule.RuleTable()
	if t == nil {
		return ""
	}
	name := strings.ToLower(t.Name())
	sent, wasSent := w.tables[name]
	// A reader has the built-in tables, unless an earlier frame has replaced one.
	isKnownByName := !wasSent && t.IsBuiltIn()
	if sent == t.Text() || isKnownByName {
		return ""
	}
	if w.tables == nil {
		w.tables = map[string]string{}
	}
	w.tables[name] = t.Text()
	return t.Text()
}

// writeTable writes any table that the frame must carry.
func (w *Writer) writeTable(f engine.Frame) { w.writeTableText(w.tableToCarry(f)) }

// writeTableOrTitle is writeTable for a format whose frames cannot be told from other
// programs'. A reader drops the marks of LifeHistory from those, so this writes the
// table's title to say that they count.
func (w *Writer) writeTableOrTitle(f engine.Frame) {
	text := w.tableToCarry(f)
	if t := f.Rule.RuleTable(); text == "" && isBuiltInWithMarks(t) {
		text = tableTitle + " " + t.Name() + "\n"
	}
	w.writeTableText(text)
}

func isBuiltInWithMarks(t *ruletable.Table) bool {
	if t == nil || !t.IsBuiltIn() {
		return false
	}
	_, marked := marks.BaseRule(t.Name())
	return marked
}

func (w *Writer) writeTableText(text string) {
	for line := range strings.Lines(text) {
		w.print(tablePrefix)
		w.print(line)
	}
}
