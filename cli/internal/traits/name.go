package traits

import (
	"context"
	"strings"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/format"
	"life/internal/catalogue"
	"life/internal/forms"
)

// Name returns the common name of the object that has an apgcode under a rule, or "".
//
// The names are those of Conway's rule. Under another rule an object keeps its name if it
// goes through just the same phases. An equal apgcode does not show that, since it draws
// only one phase. Nor does an unequal one rule it out, since a rule with fewer symmetries
// may draw the same object in another orientation.
func Name(apgcode string, r rule.Rule) string {
	if r.IsConway() {
		return catalogue.NameOf(apgcode)
	}
	prefix, _, _ := strings.Cut(apgcode, "_")
	if !anyNamedStartsWith(prefix + "_") {
		return ""
	}
	for p, err := range format.Read(strings.NewReader(apgcode), format.ReadOptions{}) {
		if err == nil {
			return nameIfAlike(p.Cells, r.WithGrid(rule.Grid{}))
		}
	}
	return ""
}

// anyNamedStartsWith spares stepping an object whose size or period no named one has.
func anyNamedStartsWith(prefix string) bool {
	for object := range catalogue.All() {
		if strings.HasPrefix(object.Apgcode, prefix) {
			return true
		}
	}
	return false
}

// nameIfAlike returns the name of cells that repeat under r, if they run alike under Conway's rule.
func nameIfAlike(set cells.Set, r rule.Rule) string {
	// No named object has a long period, so the work is too brief to need cancelling.
	// A failure means that the object cannot run on the plane, and so has no name.
	const longestPeriod = 200
	ctx := context.Background()
	var options engine.Options
	cycle, err := analysis.Recur(ctx, analysis.Pattern{Cells: set, Rule: r}, longestPeriod, options)
	if err != nil || cycle.Period == 0 {
		return ""
	}
	var phases []cells.Set
	for p, err := range forms.Generations(ctx, cycle.First, cycle.Period+1, options.ForParts()) {
		if err != nil {
			return ""
		}
		phases = append(phases, p.Cells)
	}

	cycle.First.Rule = rule.Rule{}
	for p, err := range forms.Generations(ctx, cycle.First, cycle.Period+1, options.ForParts()) {
		if err != nil || !p.Cells.Equal(phases[p.Generation]) {
			return ""
		}
	}
	code, _ := cycle.Apgcode(ctx, options)
	return catalogue.NameOf(code)
}
