package check

import (
	"fmt"
	"math/bits"
	"strconv"

	"life/engine/rule"
	"life/internal/geometry"
	"life/internal/maprule"
)

// ruleMistakes returns the other rules that the program may be running.
func (t Task) ruleMistakes(trials []trial) []mistake {
	var mistakes []mistake
	if r, ok := t.countingItself(); ok {
		mistakes = append(mistakes, t.otherRule(r, "That comes from counting the cell itself among its neighbours."))
	}
	if t.Rule.States() != 2 || t.Rule.Range() != 1 {
		return mistakes
	}
	if r, ok := ruleShownBy(trials); ok {
		return append(mistakes, t.otherRule(r, inWords(r)))
	}
	for _, r := range t.nearbyRules() {
		mistakes = append(mistakes, t.otherRule(r, inWords(r)))
	}
	return mistakes
}

func (t Task) otherRule(r rule.Rule, remark string) mistake {
	return mistake{
		diagnosis: diagnosis{
			cause:       causeRule,
			explanation: fmt.Sprintf("the program runs the rule %s, but should run %s. %s", r, t.Rule, remark),
			rule:        r.String(),
		},
		step: stepChanged(func(c *testCase) { c.rule = r.WithGrid(c.rule.Grid()) }),
	}
}

// inWords spells out a rule for someone who does not know the notation.
func inWords(r rule.Rule) string {
	counting, ok := r.Counting()
	if !ok || counting.Shape != rule.Square {
		return "It matters to it which neighbours are alive, so check that each of the eight is counted once."
	}
	if len(counting.Birth) == 0 && len(counting.Survival) == 0 {
		return "In it every cell dies, so the program may not know the symbol for a live one."
	}
	return fmt.Sprintf("In it a dead cell %s, and a live one %s.",
		withCounts("comes alive", counting.Birth), withCounts("survives", counting.Survival))
}

// withCounts returns words such as "survives with 2, 3 or 6 live neighbours", or "never survives".
func withCounts(verb string, counts rule.Counts) string {
	var listed []string
	for n := range 9 {
		if counts.Has(n) {
			listed = append(listed, strconv.Itoa(n))
		}
	}
	if len(listed) == 0 {
		return "never " + verb
	}
	return verb + " with " + listWords(listed, "or") + " live neighbours"
}

// countingItself returns the rule of a program that counts a cell among its own
// neighbours. A live cell then survives with one neighbour fewer: B3/S23 becomes B3/S12.
func (t Task) countingItself() (rule.Rule, bool) {
	counting, ok := t.Rule.Counting()
	if !ok || counting.CountsSelf {
		return rule.Rule{}, false
	}
	counting.Survival = counting.Survival.WithoutSelf()
	r, err := t.Rule.WithCounting(counting)
	return r, err == nil
}

// ruleShownBy reads a rule off the answers to the cases of one generation. It reports false
// unless they show every neighbourhood. Whether the rule explains all the answers is left open.
func ruleShownBy(trials []trial) (rule.Rule, bool) {
	var seen coverage
	var lives [Neighbourhoods]bool
	for _, tr := range trials {
		if tr.generations != 1 || !tr.answer.placed {
			continue
		}
		before := boardOf(tr.start, tr.box())
		after := boardOf(tr.answer.cells, tr.box())
		for p := range geometry.Points(tr.box().Grow(-1)) {
			arrangement := arrangementAt(p, before.at)
			seen.hold(arrangement)
			if after.at(p) {
				lives[arrangement] = true
			}
		}
	}
	if seen.count < Neighbourhoods {
		return rule.Rule{}, false
	}
	return maprule.Of(rule.TableOf(func(arrangement uint) bool { return lives[arrangement] })), true
}

// nearbyRules returns the rules that differ from the task's in one count of births or
// survivals, then those that differ in two, and then in three.
func (t Task) nearbyRules() []rule.Rule {
	const (
		counts          = 9 // from 0 to 8 neighbours
		mostDifferences = 3
	)
	counting, ok := t.Rule.Counting()
	if !ok {
		return nil
	}
	var rules []rule.Rule
	for differences := 1; differences <= mostDifferences; differences++ {
		// Each bit of changes stands for one count: the low nine for births, the others for survivals.
		for changes := range uint(1 << (2 * counts)) {
			if bits.OnesCount(changes) != differences {
				continue
			}
			changed := counting
			changed.Birth = toggled(counting.Birth, changes)
			changed.Survival = toggled(counting.Survival, changes>>counts)
			if r, err := t.Rule.WithCounting(changed); err == nil {
				rules = append(rules, r)
			}
		}
	}
	return rules
}

// toggled adds or takes away each count from 0 to 8 whose bit is set in changes.
func toggled(counts rule.Counts, changes uint) rule.Counts {
	var result rule.Counts
	for n := range 9 {
		if counts.Has(n) != (changes>>n&1 == 1) {
			result = append(result, rule.Interval{Min: n, Max: n})
		}
	}
	return result
}
