package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"life/engine/cells"
	"life/engine/rule"
	"life/format"
)

// This file has the types of flags that describe a rule or a grid. Several take
// more than one word, which Kong leaves to them.

type ruleValue struct {
	rule    *rule.Rule
	hasGrid bool
}

func (ruleValue) choices() []string { return ruleNames() }

func (v *ruleValue) Decode(ctx *kong.DecodeContext) error {
	text, err := word(ctx, "a rule such as B36/S23")
	if err != nil {
		return err
	}
	parsed, err := rule.Parse(text)
	if fault, ok := errors.AsType[*rule.Error](err); ok {
		return (&format.Error{Problem: fault.Problem, Hint: fault.Hint}).Quote([]byte(text), fault.Offset)
	}
	v.rule, v.hasGrid = &parsed, strings.Contains(text, ":")
	return nil
}

type countsValue struct{ counts *rule.Counts }

// Decode takes every word that is shaped like counts, and then checks it.
// Otherwise the slip 4..10 would be taken for a file's name.
func (v *countsValue) Decode(ctx *kong.DecodeContext) error {
	const most = (2*rule.MaxRange + 1) * (2*rule.MaxRange + 1)
	v.counts = &rule.Counts{}
	for !ctx.Scan.Peek().IsEOL() {
		token := ctx.Scan.Peek()
		text := token.String()
		shaped := strings.Trim(text, "0123456789.,- ") == "" && (text == "" || strings.ContainsAny(text, "0123456789,"))
		if !shaped && token.Type != kong.FlagValueToken {
			break
		}
		ctx.Scan.Pop()
		for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ' ' }) {
			from, to, isRange := strings.Cut(item, "...")
			if !isRange {
				to = from
			}
			least, err1 := strconv.ParseUint(from, 10, 31)
			highest, err2 := strconv.ParseUint(to, 10, 31)
			if err1 != nil || err2 != nil || least > highest || highest > most {
				return fmt.Errorf("expected counts from 0 to the neighbourhood's size, or rising ranges such as 4...10, not %q", item)
			}
			*v.counts = append(*v.counts, rule.Interval{Min: int(least), Max: int(highest)})
		}
	}
	return nil
}

type neighbourValue struct {
	neighbourhood *rule.Neighbourhood
	countsSelf    bool
}

func (v *neighbourValue) Decode(ctx *kong.DecodeContext) error {
	const kinds, truths = "TYPE to be moore or vonNeumann", "CENTRE to be true or false"
	v.neighbourhood = &rule.Neighbourhood{}
	kind, err := word(ctx, kinds)
	switch {
	case err != nil:
		return err
	case strings.EqualFold(kind, "vonNeumann"):
		v.neighbourhood.Shape = rule.Diamond
	case !strings.EqualFold(kind, "moore"):
		return fmt.Errorf("expected %s, not %q", kinds, kind)
	}
	order, err := popBetween(ctx, "ORDER", 1, rule.MaxRange)
	if err != nil {
		return err
	}
	centre, err := word(ctx, truths)
	v.neighbourhood.Range, v.countsSelf = int(order), strings.EqualFold(centre, "true")
	if err == nil && !v.countsSelf && !strings.EqualFold(centre, "false") {
		return fmt.Errorf("expected %s, not %q", truths, centre)
	}
	return err
}

type sizeValue struct{ rows, cols int64 }

func (v *sizeValue) Decode(ctx *kong.DecodeContext) (err error) {
	v.rows, err = popBetween(ctx, "ROWS", 1, rule.MaxGridSide)
	if err != nil {
		return err
	}
	v.cols, err = popBetween(ctx, "COLS", 1, rule.MaxGridSide)
	if err != nil {
		return err
	}
	return rule.Grid{Cols: v.cols, Rows: v.rows}.Check()
}

type dimensionsValue struct {
	sizeValue
	auto bool
}

func (v *dimensionsValue) Decode(ctx *kong.DecodeContext) error {
	*v = dimensionsValue{auto: strings.EqualFold(ctx.Scan.Peek().String(), "auto")}
	if v.auto {
		ctx.Scan.Pop()
		return nil
	}
	return v.sizeValue.Decode(ctx)
}

type viewValue cells.Rect

func (v *viewValue) Decode(ctx *kong.DecodeContext) error {
	var n [4]int64
	for i, name := range [...]string{"TOP", "LEFT", "ROWS", "COLS"} {
		least := int64(1)
		if i < 2 {
			least = -maxGenerations
		}
		var err error
		n[i], err = popBetween(ctx, name, least, maxGenerations)
		if err != nil {
			return err
		}
	}
	*v = viewValue(cells.Box(n[1], n[0], n[3], n[2]))
	return nil
}
