package rule

import (
	"errors"
	"fmt"
	"strings"

	"life/engine/rule/ruletable"
	"life/internal/rulenames"
	"life/internal/scan"
)

// Parse reads a rule in any notation or by name, with an optional grid suffix.
// Its errors are of type [*Error].
func Parse(text string) (Rule, error) { return Rule{}.Replace(text) }

// Replace is like [Parse], but keeps r's grid unless the text names one.
func (r Rule) Replace(text string) (Rule, error) { return r.ReplaceUsing(text, nil) }

// A Resolver finds rules by name, wherever they are kept.
type Resolver interface {
	// Resolve reports false for a name that it does not know. An error means that
	// it knows the name, but cannot give the rule.
	Resolve(name string) (r Rule, found bool, err error)
	// Places lists where Resolve looks, for the error about a name that it did not find.
	Places() []string
}

// ReplaceUsing is like [Rule.Replace], but gives a resolver the text that is neither a
// notation nor one of [Names]. The resolver is asked before the built-in tables are, and its
// errors are returned unchanged. It may be nil.
func (r Rule) ReplaceUsing(text string, names Resolver) (Rule, error) {
	body, _, hasGrid := strings.Cut(text, ":")
	parsed, err := parseOrResolve(body, names)
	if err != nil {
		return Rule{}, err
	}
	if !hasGrid {
		return parsed.WithGrid(r.grid), nil
	}
	p := newParser(text)
	p.At = len(body) + len(":")
	parsed.grid = p.grid()
	if fault := p.finish(); fault != nil {
		return Rule{}, fault
	}
	return parsed, nil
}

// parseOrResolve reads a rule that has no grid suffix. Text that does not parse may
// still be the name of a table.
func parseOrResolve(text string, names Resolver) (Rule, error) {
	parsed, refusal := parseBody(text)
	if refusal == nil {
		return parsed, nil
	}
	name := strings.TrimSpace(text)
	if names != nil {
		resolved, found, err := names.Resolve(name)
		if found || err != nil {
			return resolved, err
		}
	}
	if table := ruletable.BuiltIn(name); table != nil {
		return FromTable(table), nil
	}
	if names != nil && refusal.Kind == Unknown && ruletable.ValidName(name) {
		refusal.Problem += fmt.Sprintf(": there is no %s.rule in %s", name, strings.Join(names.Places(), ", "))
		refusal.cause = ErrNoTable
	}
	return Rule{}, refusal
}

// parseBody reads a notation, or one of [Names], that has no grid suffix.
func parseBody(text string) (Rule, *Error) {
	trimmed := strings.TrimSpace(text)
	if trimmed == "B3/S23" { // Most files have this rule, and it needs no table to be computed.
		return Rule{}, nil
	}
	if notation, ok := rulenames.Notation(trimmed); ok {
		return parseBody(notation)
	}
	if refusal := refuseByName(trimmed); refusal != nil {
		refusal.Offset = strings.Index(text, trimmed)
		return Rule{}, refusal
	}
	p := newParser(text)
	r := p.anyNotation(trimmed)
	fault := p.finish()
	if fault != nil && looksLikeName(trimmed) {
		fault = nameError(trimmed)
		fault.Offset = strings.Index(text, trimmed)
	}
	return r, fault
}

// A parser has a method for each notation. Each is in a file named after its notation.
type parser struct{ scan.Scanner }

func newParser(text string) *parser {
	return &parser{scan.Scanner{Text: []byte(text), Subject: "rule"}}
}

// anyNotation chooses a notation by the look of the text, and reads the rule in it.
func (p *parser) anyNotation(text string) Rule {
	secondIsDigit := len(text) > 1 && scan.IsDigit(text[1])
	switch {
	case p.Done():
		p.Expected("a rule such as B3/S23")
	case p.Take("MAP"):
		return p.mapRule()
	case p.Peek() == 'r' && secondIsDigit:
		return p.rangeRule()
	case scan.IsDigit(p.Peek()) && strings.Count(text, ",") == 4:
		return p.evansRule()
	case p.Peek() == 'w' && secondIsDigit:
		return p.wolframRule()
	case isThreeDimensional(text):
		p.unsupported("three-dimensional rules")
	case isTriangular(text):
		p.unsupported("triangular neighbourhoods")
	default:
		return p.birthSurvivalRule()
	}
	return Rule{}
}

// finish returns the first error. Text that is left unread counts as an error.
func (p *parser) finish() *Error {
	if syntax, ok := errors.AsType[*scan.Error](p.End()); ok {
		return &Error{Offset: syntax.Offset, Problem: syntax.Problem}
	}
	fault, _ := errors.AsType[*Error](p.Err)
	return fault
}

// number reads a number that has no sign.
func (p *parser) number(what string, least, most int) int {
	if !scan.IsDigit(p.Peek()) {
		p.Expected(what)
	}
	return int(p.Number(what, int64(least), int64(most)))
}

// decay reads a number of states, and returns how many of them are decaying states.
func (p *parser) decay() int { return p.number("the number of states", 2, MaxStates) - 2 }

// withCounting is [Rule.WithCounting], but leaves any error in the parser.
func (p *parser) withCounting(r Rule, c Counting) Rule {
	r, err := r.WithCounting(c)
	p.FailWith(err)
	return r
}
