package cli

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/kong"

	"life/engine/rule"
	"life/format"
	"life/pipe"
	"life/pipe/rulefiles"
)

// setupFlags give the rule and the grid.
type setupFlags struct {
	Rule       ruleValue       `group:"Rule and grid:" placeholder:"RULE" help:"The rule, in any common notation or as the name or path of a table, with or without a grid suffix such as :T64,64."`
	Birth      countsValue     `group:"Rule and grid:" placeholder:"N…" help:"The neighbour counts that give birth, such as 3 6 or 34...45."`
	Survival   countsValue     `group:"Rule and grid:" placeholder:"N…" help:"The neighbour counts that let a cell survive."`
	Neighbour  neighbourValue  `group:"Rule and grid:" placeholder:"TYPE ORDER CENTRE" aliases:"neighbor" help:"moore or vonNeumann, its range, and true if the counts given include the cell itself."`
	Dimensions dimensionsValue `group:"Rule and grid:" placeholder:"ROWS COLS" help:"Use a finite grid with dead edges; 'auto' is the size of the drawing."`
	Periodic   bool            `group:"Rule and grid:" help:"Wrap the finite grid into a torus."`
	Center     bool            `group:"Rule and grid:" help:"Centre the pattern on the grid."`
	Clip       bool            `group:"Rule and grid:" help:"Drop the cells outside the grid."`
	rulesFlag
}

// A frameSetup gives frames the rule and grid that the flags ask for.
type frameSetup struct {
	pipe.Setup
	warnOfCentre func()

	rule   ruleValue
	tables *rulefiles.Finder
	beside string // the input beside which the rule's table is looked for
}

// Apply makes a CENTRE of true count for the default rule too, as the .seed
// simulator did. A rule that was spelt out says for itself what it counts.
func (s frameSetup) Apply(f pipe.Frame) (pipe.Frame, error) {
	switch {
	case !s.CountsSelf || s.Survival != nil:
	case s.Rule == nil && f.Format.Keeps()&format.KeepsRule == 0 && f.Rule.IsConway():
		s.Survival = &rule.Counts{{Min: 2, Max: 3}}
	default:
		s.warnOfCentre()
	}
	return s.Setup.Apply(f)
}

func (f setupFlags) setup(s *session, inputs ...string) (frameSetup, error) {
	tables, err := f.finder(s)
	if err != nil {
		return frameSetup{}, err
	}
	setup := frameSetup{rule: f.Rule, tables: tables}
	for _, name := range inputs {
		if _, err := os.Stat(name); err == nil && setup.beside == "" {
			setup.beside = name
		}
	}
	setup.Setup = pipe.Setup{
		Birth: f.Birth.counts, Survival: f.Survival.counts,
		Neighbourhood: f.Neighbour.neighbourhood, CountsSelf: f.Neighbour.countsSelf,
		Rows: f.Dimensions.rows, Cols: f.Dimensions.cols, AsDrawn: f.Dimensions.auto,
		Periodic: f.Periodic, Center: f.Center, Clip: f.Clip,
	}
	setup, err = setup.withRule()
	if err != nil {
		return setup, err
	}
	if setup.RuleGrid && f.Dimensions != (dimensionsValue{}) {
		return setup, badUsage("drop one of them", "--dimensions and the suffix of --rule both give a grid")
	}
	setup.warnOfCentre = sync.OnceFunc(func() {
		s.warn(&format.Error{Problem: "a CENTRE of true does not change the counts of a rule that is named", Hint: "give them with --survival"})
	})
	return setup, setup.Check()
}

// Several of their values take more than one word, which Kong leaves to them.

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
