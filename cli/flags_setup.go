package cli

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/kong"

	"life/engine"
	"life/engine/rule"
	"life/format"
	"life/internal/background"
	"life/internal/marks"
	"life/pipe"
	"life/pipe/rulefiles"
)

// setupFlags give the rule and the grid, and place a pattern on that.
type setupFlags struct {
	ruleFlags
	Center bool `group:"Rule and grid:" help:"Centre the pattern on the grid."`
	Clip   bool `group:"Rule and grid:" help:"Drop the cells outside the grid."`
}

// ruleFlags give the rule and the grid.
type ruleFlags struct {
	Rule       ruleValue       `group:"Rule and grid:" placeholder:"RULE" help:"The rule, as a notation, a name, or the path of a rule table. It may end in a grid, such as :T64,64."`
	Birth      countsValue     `group:"Rule and grid:" placeholder:"N…" help:"The neighbour counts that give birth, such as 3 6 or 34...45."`
	Survival   countsValue     `group:"Rule and grid:" placeholder:"N…" help:"The neighbour counts that let a cell survive."`
	Neighbour  neighbourValue  `group:"Rule and grid:" placeholder:"TYPE ORDER CENTRE" aliases:"neighbor" help:"Change the neighbourhood. TYPE is moore or vonNeumann, and ORDER is its range. CENTRE is true if the counts include the cell itself, and otherwise false."`
	Dimensions dimensionsValue `group:"Rule and grid:" placeholder:"ROWS COLS" help:"Use a finite grid with dead edges. 'auto' takes the size of the drawing."`
	Periodic   bool            `group:"Rule and grid:" help:"Join the opposite edges of the finite grid."`
	rulesFlag
}

// A frameSetup gives frames the rule and grid that the flags ask for.
type frameSetup struct {
	pipe.Setup
	warnOfCentre   func()
	warnOfMarks    func()
	warnOfNegative func(before, after engine.Frame)

	rule   ruleValue
	tables *rulefiles.Finder
	beside string // the input beside which the rule's table is looked for
}

// Apply gives a frame its rule and grid.
//
// It differs from [pipe.Setup.Apply] when --neighbour counts the cell itself and
// --survival is not given. The default counts, 2 and 3, then include the cell, as
// they did in the .seed simulator. A rule that was named keeps its meaning.
func (s frameSetup) Apply(f pipe.Frame) (pipe.Frame, error) {
	if s.CountsSelf && s.Survival == nil {
		if s.usesDefaultRule(f) {
			s.Survival = &rule.Counts{{Min: 2, Max: 3}}
		} else {
			s.warnOfCentre()
		}
	}
	if s.Rule != nil && marks.AreLost(f.Rule, *s.Rule) && f.Cells.Planes() > 1 {
		s.warnOfMarks()
	}
	placed, err := s.Setup.Apply(f)
	if err == nil {
		s.warnOfNegative(f.Frame, placed.Frame)
	}
	return placed, err
}

// negativeWarner returns a function that is given a frame before and after a change of its
// grid or its generation. It warns once if the same cells now stand for their opposites.
func negativeWarner(s *session) func(before, after engine.Frame) {
	warn := sync.OnceFunc(func() {
		s.warn(&format.Error{
			Problem: "the background changes between alive and dead, so the pattern turns into its negative",
			Hint:    "under a rule with birth on 0, a frame on a live background holds its dead cells",
		})
	})
	return func(before, after engine.Frame) {
		if !before.Rule.BirthOnZero() || !before.Rule.WithGrid(after.Rule.Grid()).Equal(after.Rule) {
			return
		}
		if background.IsAlive(before.Rule, before.Generation) != background.IsAlive(after.Rule, after.Generation) {
			warn()
		}
	}
}

// usesDefaultRule reports whether neither --rule nor the frame's file names a rule.
func (s frameSetup) usesDefaultRule(f pipe.Frame) bool {
	formatKeepsRule := f.Format.Keeps()&format.KeepsRule != 0
	return s.Rule == nil && !formatKeepsRule && f.Rule.IsConway()
}

// setup checks the flags. A table that --rule names is also looked for beside
// the first of the inputs that exists.
func (f setupFlags) setup(s *session, inputs ...string) (frameSetup, error) {
	tables, err := f.finder(s)
	if err != nil {
		return frameSetup{}, err
	}
	setup := frameSetup{rule: f.Rule, tables: tables, warnOfNegative: negativeWarner(s)}
	for _, name := range inputs {
		if _, err := os.Stat(name); err == nil && setup.beside == "" {
			setup.beside = name
		}
	}
	setup.Setup = pipe.Setup{
		Birth:         f.Birth.counts,
		Survival:      f.Survival.counts,
		Neighbourhood: f.Neighbour.neighbourhood,
		CountsSelf:    f.Neighbour.countsSelf,
		Rows:          f.Dimensions.rows,
		Cols:          f.Dimensions.cols,
		AsDrawn:       f.Dimensions.auto,
		Periodic:      f.Periodic,
		Center:        f.Center,
		Clip:          f.Clip,
	}
	setup, err = setup.withRule()
	if err != nil {
		return setup, err
	}
	if setup.RuleGrid && f.Dimensions != (dimensionsValue{}) {
		return setup, badUsage("drop one of them", "--dimensions and the suffix of --rule both give a grid")
	}
	setup.warnOfMarks = sync.OnceFunc(func() {
		s.warn(&format.Error{Problem: "the rule has two states, so the pattern's marks and walls are dropped: odd states are alive"})
	})
	setup.warnOfCentre = sync.OnceFunc(func() {
		s.warn(&format.Error{Problem: "a CENTRE of true does not change the counts of a rule that is named", Hint: "give them with --survival"})
	})
	return setup, setup.Check()
}

// The values below take more than one word, so each pops its own from Kong's scanner.

type countsValue struct{ counts *rule.Counts }

// Decode takes every word that is shaped like counts, and then checks it.
// Otherwise the slip 4..10 would be taken for a file's name.
func (v *countsValue) Decode(ctx *kong.DecodeContext) error {
	v.counts = &rule.Counts{}
	isSeparator := func(r rune) bool { return r == ',' || r == ' ' }
	for !ctx.Scan.Peek().IsEOL() {
		token := ctx.Scan.Peek()
		followsEquals := token.Type == kong.FlagValueToken // as in --birth=x
		if !looksLikeCounts(token.String()) && !followsEquals {
			break
		}
		ctx.Scan.Pop()
		for item := range strings.FieldsFuncSeq(token.String(), isSeparator) {
			interval, ok := parseInterval(item)
			if !ok {
				return fmt.Errorf("expected counts from 0 to the neighbourhood's size, or rising ranges such as 4...10, not %q", item)
			}
			*v.counts = append(*v.counts, interval)
		}
	}
	return nil
}

// looksLikeCounts accepts "3", "2,3", "4..10" and the empty word, but not "-" or "..".
func looksLikeCounts(text string) bool {
	hasOtherCharacters := strings.Trim(text, "0123456789.,- ") != ""
	if hasOtherCharacters {
		return false
	}
	return text == "" || strings.ContainsAny(text, "0123456789,")
}

// parseInterval reads a count such as 3, or a range such as 4...10.
func parseInterval(text string) (rule.Interval, bool) {
	const largestNeighbourhood = (2*rule.MaxRange + 1) * (2*rule.MaxRange + 1)
	from, to, isRange := strings.Cut(text, "...")
	if !isRange {
		to = from
	}
	least, fromErr := strconv.ParseUint(from, 10, 31)
	most, toErr := strconv.ParseUint(to, 10, 31)
	if fromErr != nil || toErr != nil {
		return rule.Interval{}, false
	}
	return rule.Interval{Min: int(least), Max: int(most)}, least <= most && most <= largestNeighbourhood
}

type neighbourValue struct {
	neighbourhood *rule.Neighbourhood
	countsSelf    bool
}

func (v *neighbourValue) Decode(ctx *kong.DecodeContext) error {
	isMoore, err := popEither(ctx, "TYPE", "moore", "vonNeumann")
	if err != nil {
		return err
	}
	order, err := popBetween(ctx, "ORDER", 1, rule.MaxRange)
	if err != nil {
		return err
	}
	v.neighbourhood = &rule.Neighbourhood{Range: int(order)}
	if !isMoore {
		v.neighbourhood.Shape = rule.Diamond
	}
	v.countsSelf, err = popEither(ctx, "CENTRE", "true", "false")
	return err
}

// popEither pops an argument that must be one of two words, in any case.
func popEither(ctx *kong.DecodeContext, name, first, second string) (isFirst bool, err error) {
	what := fmt.Sprintf("%s to be %s or %s", name, first, second)
	text, err := word(ctx, what)
	if err != nil {
		return false, err
	}
	if !strings.EqualFold(text, first) && !strings.EqualFold(text, second) {
		return false, fmt.Errorf("expected %s, not %q", what, text)
	}
	return strings.EqualFold(text, first), nil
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
