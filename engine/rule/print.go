package rule

// String returns the rule, with its grid, in the oldest notation that can
// state it, which is the one that most programs read.
func (r Rule) String() string { return r.notation() + r.grid.String() }

func (r Rule) notation() string {
	switch {
	case r.Family() == RuleTable:
		return r.RuleTable().Name()
	case r.Family() == LargerThanLife:
		return r.rangeNotation()
	case r.actualTest().wolfram:
		return wolframNotation(r.Table())
	}
	if text, ok := r.birthSurvivalNotation(); ok {
		return text
	}
	return r.mapNotation()
}
