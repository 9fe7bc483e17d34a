package format

import (
	"bytes"
	"cmp"
	"errors"
	"strings"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/engine/rule/ruletable"
	"life/engine/scan"
)

// A frame names its rule table, and the first frame to use one that is not built in
// carries it. A table can come after its name, or even after the cells. So a frame
// that may have one is read as if it had every state, and gets its rule at the end.

const (
	tablePrefix = "#@ "
	tableTitle  = "@RULE"
)

// A tableText is a .rule file within the input.
type tableText struct {
	text      []byte
	firstLine int    // or 0 if it is a string of JSON
	prefix    string // of each line
}

// TableError returns the error for a fault in the named .rule file. Other errors stay as they are.
func TableError(file string, err error) error { return tableText{firstLine: 1}.place(file, err) }

func (t tableText) place(file string, err error) error {
	fault, ok := errors.AsType[*ruletable.Error](err)
	if !ok {
		return err
	}
	e := &Error{File: file, Line: t.firstLine + fault.Line - 1, Problem: fault.Problem, Kind: fault.Unwrap()}
	if t.firstLine == 0 {
		e.Line, e.Problem = 0, `in "table", `+fault.Error()
	}
	return e.Quote([]byte(t.prefix+fault.Text), len(t.prefix)+fault.Offset)
}

// splitRule returns the name of a rule, and its grid with the colon.
func splitRule(text string) (name, suffix string) {
	name, _, _ = strings.Cut(text, ":")
	return strings.TrimSpace(name), text[len(name):]
}

// knownTable returns the table of that name that the input has carried or the caller has given.
func (r *reader) knownTable(name string) *ruletable.Table {
	if t := r.tables[strings.ToLower(name)]; t != nil {
		return t
	}
	if t := r.options.Table; t != nil && strings.EqualFold(t.Name(), name) {
		return t
	}
	return nil
}

// setRule sets the frame's rule. errorAt gives the place of an offset in its text.
func (r *reader) setRule(text string, errorAt func(offset int) *Error) error {
	r.ruled, r.ruleText, r.awaitsTable = true, text, nil
	name, suffix := splitRule(text)
	r.marked = false
	if len(r.tables) == 0 && r.carried.text == nil && text == r.lastRule.text && text != "" {
		r.Rule = r.lastRule.rule
		return nil
	}
	_, r.marked = withoutMarks(text)
	if !r.marked && r.knownTable(name) == nil && !strings.EqualFold(r.carried.name(), name) || name == "" {
		parsed, err := rule.Parse(text)
		if err == nil && parsed.Family() != rule.RuleTable {
			r.Rule, r.lastRule.text, r.lastRule.rule = parsed, text, parsed
			return nil
		}
		if fault, ok := errors.AsType[*rule.Error](err); ok && !ruletable.ValidName(name) {
			return errorAt(fault.Offset).explain(fault)
		}
	}
	const everyState = "//256"
	standIn, err := rule.Parse(everyState + suffix)
	if fault, ok := errors.AsType[*rule.Error](err); ok {
		return errorAt(fault.Offset - len(everyState) + len(text) - len(suffix)).explain(fault)
	}
	r.Rule, r.awaitsTable = standIn, errorAt(strings.Index(text, name))
	return nil
}

func (e *Error) explain(fault *rule.Error) *Error {
	e.Problem, e.Hint, e.Kind = fault.Problem, fault.Hint, fault.Unwrap()
	return e
}

func (t tableText) name() string {
	title, _, _ := bytes.Cut(t.text, []byte("\n"))
	if len(title) < len(tableTitle) {
		return ""
	}
	return string(bytes.TrimSpace(title[len(tableTitle):]))
}

// isTableLine reports whether a remark is part of a table.
func (r *reader) isTableLine(line []byte) bool {
	return r.carried.text != nil && bytes.HasPrefix(line, []byte("#@")) || bytes.HasPrefix(line, []byte(tablePrefix+tableTitle))
}

func (r *reader) readTableLine(line []byte) error {
	first := r.carried.text == nil
	if first {
		r.carried = tableText{firstLine: r.number, prefix: tablePrefix}
	}
	err := r.addToTable(bytes.TrimPrefix(line[len("#@"):], []byte(" ")))
	if err == nil && first {
		return r.awaitCarried()
	}
	return err
}

// awaitCarried reads the rule again once a table begins, which may have one of our names.
func (r *reader) awaitCarried() error {
	if r.ruleText == "" || r.awaitsTable != nil {
		return nil
	}
	return r.setRule(r.ruleText, func(int) *Error { return r.frameError("") })
}

func (r *reader) addToTable(line []byte) error {
	if len(r.carried.text)+len(line) >= ruletable.MaxFileSize {
		return r.errorAt(0, "the table is past the limit of %d MiB", ruletable.MaxFileSize>>20)
	}
	r.unpacker.allowance += int64(len(line))
	r.carried.text = append(append(r.carried.text, line...), '\n')
	return nil
}

// readPostedTable reads a .rule file in the text after RLE, up to the next frame.
func (r *reader) readPostedTable() {
	r.carried = tableText{firstLine: r.number}
	described := false // until then, a pattern is an example in the table's description
	for line, ok := r.line(); ok; line, ok = r.line() {
		next := r.signatureOf(line) == RLE || r.signatureOf(line) == Macrocell
		if described && (next || scan.HasPrefix(line, tableTitle)) || openedByWriter(line) != "" || r.isFence(line) {
			return
		}
		described = described || scan.HasPrefix(line, "@TABLE") || scan.HasPrefix(line, "@TREE")
		if err := r.addToTable(line); err != nil {
			r.err = err
			return
		}
		r.next()
	}
}

// isPostedTable reports whether a line after RLE begins the table that the frame waits for.
func (r *reader) isPostedTable(line []byte) bool {
	name, _ := splitRule(r.ruleText)
	return r.awaitsTable != nil && scan.HasPrefix(line, tableTitle) && strings.EqualFold(tableText{text: line}.name(), name)
}

// compileCarried compiles the table that the frame carries, if any. A title alone
// stands for a built-in table, in that frame only.
func (r *reader) compileCarried() (*ruletable.Table, error) {
	carried := r.carried
	r.carried = tableText{}
	if carried.text == nil {
		return nil, nil
	}
	// Streams that were joined may carry one table many times.
	if t := r.tables[strings.ToLower(carried.name())]; t != nil && t.Text() == string(carried.text) {
		return t, nil
	}
	t, err := ruletable.ParseWithin(string(carried.text), r.options.TableMemory)
	if builtIn := ruletable.BuiltIn(carried.name()); builtIn != nil && errors.Is(err, ruletable.ErrNoTransitions) {
		return builtIn, nil
	} else if err != nil {
		return nil, carried.place(r.file, err)
	}
	name := strings.ToLower(t.Name())
	r.tableBytes += sizeOf(t) - sizeOf(r.tables[name])
	if r.tableBytes > maxTableBytes {
		return nil, r.frameError("the tables in the input are past the limit of %d MiB in all", maxTableBytes>>20)
	}
	r.tables[name] = t
	return t, nil
}

func sizeOf(t *ruletable.Table) int {
	if t == nil {
		return 0
	}
	return len(t.Text()) + 4*cap(t.Diagram().Nodes)
}

// settleRule gives a frame that waits for a table its rule.
func (r *reader) settleRule() error {
	t, err := r.compileCarried()
	at := r.awaitsTable
	if err != nil || at == nil {
		return err
	}
	defer func() { r.awaitsTable = nil }()
	name, _ := splitRule(r.ruleText)
	if t == nil || !strings.EqualFold(t.Name(), name) {
		t = r.knownTable(name)
	}
	if t == nil && r.dropsMarks() {
		r.Rule, _ = withoutMarks(r.ruleText)
		r.Cells = oddCells(r.Cells)
		r.warn(r.frameError("reading %s as %s: odd states are alive, and the marks are dropped", Plain(r.ruleText), r.Rule))
		return nil
	}
	// In a pipe, looking further would hold back a frame that is whole.
	if t == nil && r.afterRLE && (r.writtenAs != RLE || ruletable.BuiltIn(name) == nil) {
		r.skipBetweenFrames()
		t, err = r.compileCarried()
		if err != nil || r.err != nil {
			return cmp.Or(r.err, err)
		}
	}
	if t != nil {
		r.Rule = rule.FromTable(t).WithGrid(r.Rule.Grid())
		return nil
	}
	r.Rule, err = rule.Rule{}.ReplaceUsing(r.ruleText, r.options.Tables)
	if fault, ok := errors.AsType[*rule.Error](err); ok && r.wall == nil {
		return at.explain(fault)
	} else if ok {
		return r.wall.hint(fault.Problem)
	}
	return err
}

// withoutMarks reads rules such as LifeHistory, which are two-state rules with
// further states that only mark cells.
func withoutMarks(text string) (base rule.Rule, marked bool) {
	name, suffix := splitRule(text)
	for _, ending := range []string{"history", "super"} {
		if n := len(name) - len(ending); n > 0 && strings.EqualFold(name[n:], ending) {
			if r, err := rule.Parse(name[:n] + suffix); err == nil && r.States() == 2 {
				return r, true
			}
		}
	}
	return rule.Rule{}, false
}

// dropsMarks reports whether a frame is to be read under its two-state rule. That
// would be wrong with a wall, and would undo what an earlier stage of a pipe was asked for.
func (r *reader) dropsMarks() bool {
	ours := r.Format == JSON || r.writtenAs == Grid || r.writtenAs == Macrocell
	return r.marked && r.wall == nil && !ours && (r.Format == RLE || r.Format == Macrocell || r.Cells.Planes() == 1)
}

// oddCells returns the cells of set that are in odd states, as live ones.
func oddCells(set cells.Set) cells.Set {
	// By [cells.State.Bits], plane 1 has the even states.
	if set.Planes() == 1 {
		return set
	}
	if !set.IsTree() {
		var (
			b   cells.Builder
			row []uint64
		)
		for span := range set.Spans(set.Bounds()) {
			row = row[:0]
			for j, even := range span.Planes[1] {
				row = append(row, span.Occupied(j)&^even)
			}
			b.AddWords(span.Start, row)
		}
		return b.Set()
	}
	var (
		b       cells.TreeBuilder
		rebuild func(n cells.Node, level int) cells.Node
	)
	tree, made := set.Tree(set.Centre()), map[cells.Node]cells.Node{0: 0}
	rebuild = func(n cells.Node, level int) cells.Node {
		if _, known := made[n]; !known && level == cells.LeafLevel {
			leaf := tree.Leaf(n)
			for _, plane := range leaf[2:] {
				leaf[0] |= plane &^ leaf[1]
			}
			made[n] = b.Leaf(cells.Leaf{leaf[0]})
		} else if !known {
			children := tree.Children(n)
			for q, child := range children {
				children[q] = rebuild(child, level-1)
			}
			made[n] = b.Branch(children)
		}
		return made[n]
	}
	return b.Set(rebuild(tree.Root())).Translate(set.Centre())
}

// tableToCarry returns the text of f's table, unless a reader of the stream so far has it.
func (w *Writer) tableToCarry(f engine.Frame) string {
	t := f.Rule.RuleTable()
	if t == nil {
		return ""
	}
	name := strings.ToLower(t.Name())
	if sent, ok := w.tables[name]; sent == t.Text() || !ok && t.IsBuiltIn() {
		return ""
	} else if w.tables == nil {
		w.tables = map[string]string{}
	}
	w.tables[name] = t.Text()
	return t.Text()
}

// writeTable writes any table that the frame must carry. If the format's frames
// cannot be told from other programs', one with marks says that they count.
func (w *Writer) writeTable(f engine.Frame, shared bool) {
	text := w.tableToCarry(f)
	if t := f.Rule.RuleTable(); t != nil && t.IsBuiltIn() && text == "" && shared {
		if _, marked := withoutMarks(t.Name()); marked {
			text = tableTitle + " " + t.Name() + "\n"
		}
	}
	for line := range strings.Lines(text) {
		w.out = append(append(w.out, tablePrefix...), line...)
	}
}
