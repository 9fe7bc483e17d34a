package format

import (
	"bytes"
	"cmp"
	"errors"
	"strings"

	"life/engine/cells"
	"life/engine/rule"
	"life/engine/rule/ruletable"
	"life/format/internal/fault"
	"life/internal/marks"
	"life/internal/rulenames"
)

// This file gives a frame its rule. The rule may be the name of a table, and the
// table can come after its name, or even after the cells. So a frame that may have
// one is read under a stand-in with every state, and gets its rule at the end.

// A statedRule is what a frame has said about its rule so far.
type statedRule struct {
	given bool
	text  string
	// awaitsTable points at the name of a table, until that table is found.
	awaitsTable *fault.Error
	carried     tableText

	// A name such as Maze gives a rule at once, but a table of that name may follow RLE,
	// and then wins. So a state that the rule lacks is an error only if none does.
	byName       bool
	missingState *fault.Error // points at the first cell in such a state

	// A rule such as LifeHistory has two states, and further ones that only mark cells.
	marked bool
	wall   *fault.Error // points at the first cell in state 6, which is more than a mark
}

// knownRules are those that earlier frames of an input have had.
type knownRules struct {
	tables     map[string]*ruletable.Table // that frames have carried, by name in lower case
	tableBytes int

	warnedOfRival bool

	// Most frames of a stream have the same rule, which is then parsed only once.
	lastText string
	last     rule.Rule
}

// splitRule returns the name of a rule, and its grid with the colon.
func splitRule(text string) (name, suffix string) {
	name, _, _ = strings.Cut(text, ":")
	return strings.TrimSpace(name), text[len(name):]
}

// readRule reads the rule that takes up line from the given offset on.
func (d *draft) readRule(line []byte, from int) error {
	return d.setRule(string(line[from:]), func(offset int) *fault.Error { return d.in.ErrorAt(from+offset, "") })
}

// setRule sets the frame's rule. pointAt gives the place of an offset in its text.
func (d *draft) setRule(text string, pointAt func(offset int) *fault.Error) error {
	d.stated.given = true
	d.stated.text = text
	d.stated.awaitsTable = nil
	d.stated.marked = false
	d.stated.byName = false
	hasTables := len(d.rules.tables) > 0 || d.stated.carried.text != nil
	if !hasTables && text != "" && text == d.rules.lastText {
		d.Rule = d.rules.last
		return nil
	}

	name, suffix := splitRule(text)
	_, d.stated.marked = marks.BaseRule(text)
	// A table comes first, even if it has the name of a rule that we can parse.
	namesTable := d.stated.marked || d.knownTable(name) != nil || strings.EqualFold(d.stated.carried.name(), name)
	if !namesTable || name == "" {
		parsed, err := rule.Parse(text)
		if err == nil && parsed.Family() != rule.RuleTable {
			d.Rule = parsed
			d.stated.byName = rulenames.Has(name)
			if !d.stated.byName {
				d.rules.lastText = text
				d.rules.last = parsed
			}
			return nil
		}
		if bad, ok := errors.AsType[*rule.Error](err); ok && !ruletable.ValidName(name) {
			return withRuleError(pointAt(bad.Offset), bad)
		}
	}

	const everyState = "//256"
	standIn, err := rule.Parse(everyState + suffix)
	if bad, ok := errors.AsType[*rule.Error](err); ok {
		offsetInSuffix := bad.Offset - len(everyState)
		return withRuleError(pointAt(len(text)-len(suffix)+offsetInSuffix), bad)
	}
	if !ruletable.ValidName(name) {
		d.stated.text = marks.UsualName(text)
	}
	d.Rule = standIn
	d.stated.awaitsTable = pointAt(strings.Index(text, name))
	return nil
}

// withRuleError gives a place the words of a fault in a rule.
func withRuleError(place *fault.Error, bad *rule.Error) *fault.Error {
	place.Problem = bad.Problem
	return place.WithHint(bad.Hint).WithKind(bad.Unwrap())
}

// States returns how many states the frame's cells may have.
func (d *draft) States() int { return d.Rule.States() }

// MayGainStates reports whether a table may yet replace the frame's rule.
func (d *draft) MayGainStates() bool { return d.stated.byName && d.Format == RLE }

// StateOf checks the number of a state that was read at an offset of the current line.
func (d *draft) StateOf(number, offset int) (cells.State, error) {
	const wall = 6
	switch {
	case d.stated.marked && number == wall && d.stated.wall == nil:
		d.stated.wall = d.in.ErrorAt(offset, "state 6 is a wall that kills its neighbours, so the rule needs its table")
	case (d.stated.awaitsTable != nil || d.MayGainStates()) && number >= rule.MaxStates:
		return cells.Dead, d.in.ErrorAt(offset, "no rule has a state as high as %d", number)
	case number >= d.States() && d.stated.missingState == nil:
		e := d.in.ErrorAt(offset, "rule %s has no state %d", d.Rule, number)
		if d.States() == 2 && d.Format == RLE {
			e.Hint = `under this rule "b" is dead and "o" is alive; capital letters are for rules with more states`
		}
		if d.options.RuleGiven && !d.stated.given && d.Format == RLE {
			e.Hint = `"b" is dead and "o" is alive; a file with more states must name its rule in its header, as in "rule = WireWorld"`
		}
		if !d.MayGainStates() {
			return cells.Dead, e
		}
		d.stated.missingState = e
	}
	return cells.State(number), nil
}

// knownTable returns the table of that name that the input has carried or the caller has given.
func (d *draft) knownTable(name string) *ruletable.Table {
	if t := d.rules.tables[strings.ToLower(name)]; t != nil {
		return t
	}
	if t := d.options.Table; t != nil && strings.EqualFold(t.Name(), name) {
		return t
	}
	return nil
}

// settleRule gives the frame its final rule, now that any table in the input has been read.
func (d *draft) settleRule() error {
	table, err := d.compileCarried()
	if err != nil || d.stated.awaitsTable == nil && !d.stated.byName {
		return err
	}
	defer func() {
		d.stated.awaitsTable = nil
		d.stated.byName = false
	}()

	name, _ := splitRule(d.stated.text)
	if table == nil || !strings.EqualFold(table.Name(), name) {
		table = d.knownTable(name)
	}
	if table == nil && d.mayHavePostedTable(name) {
		table, err = d.findPostedTable()
		if err != nil {
			return err
		}
	}
	switch {
	case table != nil:
		d.Rule = rule.FromTable(table).WithGrid(d.Rule.Grid())
	case d.stated.byName:
		return d.keepNamedRule(name)
	case d.dropsMarks():
		base, _ := marks.BaseRule(d.stated.text)
		d.Rule = base.WithGrid(d.Rule.Grid())
		d.Cells = marks.Drop(d.Cells)
		d.warn(d.frameError("reading %s as %s: odd states are alive, and the marks are dropped", Plain(d.stated.text), d.Rule))
	default:
		return d.resolveRule()
	}
	return nil
}

// A rivalFinder is a [ReadOptions.Tables] that also knows of the files that a built-in rule hides.
type rivalFinder interface {
	// Rival describes the table that has the name of a built-in rule. It returns "" if there is none.
	Rival(name string) (problem, hint string)
}

// keepNamedRule is for a frame that names a built-in rule, and has no table of that name inside it.
func (d *draft) keepNamedRule(name string) error {
	if finder, ok := d.options.Tables.(rivalFinder); ok && !d.options.RuleGiven && !d.rules.warnedOfRival {
		if problem, hint := finder.Rival(name); problem != "" {
			d.rules.warnedOfRival = true
			d.warn(d.frameError("%s", problem).WithHint(hint))
		}
	}
	if d.stated.missingState != nil {
		return d.stated.missingState
	}
	return nil
}

// mayHavePostedTable reports whether to look for the table in the text after the frame.
func (d *draft) mayHavePostedTable(name string) bool {
	if d.ending != endsBeforeAnyText {
		return false
	}
	// A Writer leaves out only built-in tables. In a pipe, waiting for what follows its frame would
	// hold that frame back. So we look further only if text that no Writer wrote has arrived already.
	if d.writtenAs == RLE && ruletable.BuiltIn(name) != nil {
		following := bytes.TrimLeft(d.in.Unread(), "! \t\r\n")
		return len(following) > 0 && following[0] != '#'
	}
	return true
}

// findPostedTable returns the table in the text after the frame, or nil if there is none.
func (d *draft) findPostedTable() (*ruletable.Table, error) {
	// If the input is cut off, the attempt to read the next frame will say so.
	if _, err := d.skipToNextFrame(); err != nil {
		return nil, err
	}
	table, err := d.compileCarried()
	return table, cmp.Or(d.in.Err(), err)
}

// resolveRule looks for a table that is not in the input. The frame keeps its grid, which
// need not have come from the text of its rule.
func (d *draft) resolveRule() (err error) {
	name, _ := splitRule(d.stated.text)
	d.Rule, err = d.Rule.ReplaceUsing(d.stated.text, d.options.Tables)
	bad, ok := errors.AsType[*rule.Error](err)
	switch {
	case !ok:
		return err
	case d.stated.wall != nil && ruletable.ValidName(name):
		return d.stated.wall.WithHint(bad.Problem)
	case d.stated.wall != nil:
		return d.stated.wall.WithHint("no table can have this name; to drop the walls, write each F as D")
	}
	return withRuleError(d.stated.awaitsTable, bad)
}

// dropsMarks reports whether a frame is to be read under its two-state rule.
func (d *draft) dropsMarks() bool {
	if !d.stated.marked || d.stated.wall != nil {
		return false
	}
	// If an earlier stage of a pipe wrote the marks, it was asked to keep them.
	if d.Format == JSON || d.writtenAs == Grid || d.writtenAs == Macrocell {
		return false
	}
	// Marks are dropped from Golly's own formats, and from frames that have none.
	return d.Format == RLE || d.Format == Macrocell || d.Cells.Planes() == 1
}
