package format

import (
	"bytes"
	"errors"
	"strings"

	"life/engine/rule/ruletable"
	"life/format/internal/fault"
	"life/format/internal/limit"
	"life/format/internal/syntax"
	"life/internal/scan"
)

// This file reads the rule tables within an input. The first frame to use a table that
// is not built in carries it, in remarks that start with "#@". On forums, people post
// it as it is, in the text after the RLE.

const (
	tableMark   = "#@"
	tablePrefix = tableMark + " "
	tableTitle  = "@RULE"
)

// A tableText is a .rule file within the input.
type tableText struct {
	text      []byte
	firstLine int    // or 0 if it is a string of JSON
	prefix    string // of each line
}

// isPosted reports whether a person put the table there. One that a Writer put there gets no
// warnings, since they were given when it was first read, and would be repeated all down a pipe.
func (t tableText) isPosted() bool { return t.prefix == "" && t.firstLine != 0 }

// TableError returns the error for a fault in the named .rule file. Other errors stay as they are.
func TableError(file string, err error) error {
	return exported(tableText{firstLine: 1}.locate(file, err))
}

// locate gives a fault in the table its place in the file.
func (t tableText) locate(file string, err error) error {
	bad, ok := errors.AsType[*ruletable.Error](err)
	if !ok {
		return err
	}
	return t.place(file, bad)
}

func (t tableText) place(file string, bad *ruletable.Error) *fault.Error {
	e := &fault.Error{File: file, Line: t.firstLine + bad.Line - 1, Problem: bad.Problem, Kind: bad.Unwrap()}
	if t.firstLine == 0 {
		e.Line = 0
		e.Problem = `in "table", ` + bad.Error()
	}
	return e.Quote([]byte(t.prefix+bad.Text), len(t.prefix)+bad.Offset)
}

// name returns the word that follows "@RULE" in the first line.
func (t tableText) name() string {
	title, _, _ := bytes.Cut(t.text, []byte("\n"))
	title, _, _ = bytes.Cut(title, []byte("#"))
	for word := range bytes.FieldsSeq(title[min(len(tableTitle), len(title)):]) {
		return string(word)
	}
	return ""
}

// isTableLine reports whether a remark begins a table, or goes on with one.
func (d *draft) isTableLine(line []byte) bool {
	if d.stated.carried.text != nil {
		return bytes.HasPrefix(line, []byte(tableMark))
	}
	return bytes.HasPrefix(line, []byte(tablePrefix+tableTitle))
}

func (d *draft) readTableLine(line []byte) error {
	isFirst := d.stated.carried.text == nil
	if isFirst {
		d.stated.carried = tableText{firstLine: d.in.Number(), prefix: tablePrefix}
	}
	err := d.addToTable(syntax.DropSpace(line[len(tableMark):]))
	if err == nil && isFirst {
		return d.rereadRule()
	}
	return err
}

// rereadRule is for when a table begins. It may have the name of a rule that was already parsed.
func (d *draft) rereadRule() error {
	if d.stated.text == "" || d.stated.awaitsTable != nil {
		return nil
	}
	return d.setRule(d.stated.text, func(int) *fault.Error { return d.frameError("") })
}

func (d *draft) addToTable(line []byte) error {
	carried := &d.stated.carried
	if len(carried.text)+len(line) >= ruletable.MaxFileSize {
		return d.in.ErrorAt(0, "the table is past the limit of %d MiB", ruletable.MaxFileSize>>20)
	}
	d.in.Allow(int64(len(line)))
	carried.text = append(carried.text, line...)
	carried.text = append(carried.text, '\n')
	return nil
}

// isPostedTable reports whether a line after the frame begins the table that it waits for.
func (d *draft) isPostedTable(line []byte) bool {
	isWaiting := d.stated.awaitsTable != nil || d.stated.byName
	return isWaiting && d.beginsOwnTable(line)
}

// warnOfLateTable warns if a line begins a table that came too late to replace a built-in one.
func (d *draft) warnOfLateTable(line []byte) {
	table := d.Rule.RuleTable()
	fellBackOnBuiltIn := table != nil && table.IsBuiltIn() && table != d.options.Table
	if fellBackOnBuiltIn && d.beginsOwnTable(line) {
		d.warn(d.in.ErrorAt(0, "skipping this table: the pattern above it was already read under the built-in %s", table.Name()).
			WithHint("save the table in a file of its own, and give that file's path as the rule"))
	}
}

// beginsOwnTable reports whether a line is the title of a table that has the name of the frame's rule.
func (d *draft) beginsOwnTable(line []byte) bool {
	if !scan.HasPrefix(line, tableTitle) {
		return false
	}
	name, _ := splitRule(d.stated.text)
	return strings.EqualFold(tableText{text: line}.name(), name)
}

// readPostedTable reads a .rule file in the text after the frame, up to the next frame.
func (d *draft) readPostedTable() error {
	d.stated.carried = tableText{firstLine: d.in.Number()}
	// Until the transitions begin, a pattern is an example in the table's description.
	inDescription := true
	for line, ok := d.in.Line(); ok; line, ok = d.in.Line() {
		signed := d.signatureHere(line)
		startsOther := signed == RLE || signed == Macrocell || scan.HasPrefix(line, tableTitle)
		followsTable := startsOther && !inDescription
		if followsTable || openedByWriter(line) != "" || d.in.IsFence(line) {
			return nil
		}
		if scan.HasPrefix(line, "@TABLE") || scan.HasPrefix(line, "@TREE") {
			inDescription = false
		}
		if err := d.addToTable(line); err != nil {
			return err
		}
		d.in.Next()
	}
	return nil
}

// compileCarried compiles the table that the frame carries, or returns nil if it has
// none. A title alone stands for a built-in table, in that frame only.
func (d *draft) compileCarried() (*ruletable.Table, error) {
	carried := d.stated.carried
	if carried.text == nil {
		return nil, nil
	}
	d.stated.carried = tableText{}

	// Streams that were joined may carry one table many times.
	if t := d.rules.tables[strings.ToLower(carried.name())]; t != nil && t.Text() == string(carried.text) {
		return t, nil
	}
	options := ruletable.Options{MaxMemory: d.options.TableMemory}
	if carried.isPosted() {
		options.Warn = func(warning *ruletable.Error) { d.warn(carried.place(d.in.File(), warning)) }
	}
	t, err := options.Parse(string(carried.text))
	if errors.Is(err, ruletable.ErrNoTransitions) {
		if carried.isPosted() && (d.stated.byName || d.stated.marked) {
			return nil, nil // The text only gives colours to a rule that needs no table.
		}
		if builtIn := ruletable.BuiltIn(carried.name()); builtIn != nil {
			return builtIn, nil
		}
	}
	if err != nil {
		return nil, carried.locate(d.in.File(), err)
	}
	return t, d.rememberTable(t)
}

// rememberTable keeps a table for later frames, in place of any other of its name.
func (d *draft) rememberTable(t *ruletable.Table) error {
	name := strings.ToLower(t.Name())
	d.rules.tableBytes += sizeOf(t) - sizeOf(d.rules.tables[name])
	if d.rules.tableBytes > limit.Tables {
		return d.frameError("the tables in the input are past the limit of %d MiB in all", limit.Tables>>20)
	}
	if d.rules.tables == nil {
		d.rules.tables = map[string]*ruletable.Table{}
	}
	d.rules.tables[name] = t
	return nil
}

// sizeOf returns the bytes that a table takes.
func sizeOf(t *ruletable.Table) int {
	if t == nil {
		return 0
	}
	return t.Size()
}
