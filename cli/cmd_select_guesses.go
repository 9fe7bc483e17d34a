package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"life/engine/analysis"
	"life/format"
	"life/internal/catalogue"
	"life/internal/spelling"
)

// This file finds the texts in an expression that can never match, such as
// fate == "still life". Without a warning, those would seem to have found nothing.

// warnOfFalseGuesses warns once of each such text in an expression.
func warnOfFalseGuesses(s *session, expression string) {
	tree, err := parser.Parse(expression)
	if err != nil {
		return // Compiling the expression reports that.
	}
	var finder guessFinder
	ast.Walk(&tree.Node, &finder)
	for _, g := range finder.guesses {
		if warning := g.warning(); warning != nil {
			s.warn(warning)
		}
	}
}

// A guess is a text that an expression compares with a key, or looks up in it.
type guess struct {
	key  string // such as "outcome.kind"
	text string
}

// A guessFinder gathers the different guesses of an expression.
type guessFinder struct{ guesses []guess }

func (f *guessFinder) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.MemberNode:
		f.add(n.Node, n.Property)
	case *ast.BinaryNode:
		if slices.Contains([]string{"==", "!=", "in"}, n.Operator) {
			f.add(n.Left, n.Right)
			f.add(n.Right, n.Left)
		}
	}
}

// add notes a value if it is a text, or a list of them.
func (f *guessFinder) add(key, value ast.Node) {
	switch v := value.(type) {
	case *ast.ArrayNode:
		for _, element := range v.Nodes {
			f.add(key, element)
		}
	case *ast.StringNode:
		g := guess{key: key.String(), text: v.Value}
		if !slices.Contains(f.guesses, g) {
			f.guesses = append(f.guesses, g)
		}
	}
}

// warning says why the guess can never match. It returns nil if it can.
func (g guess) warning() *format.Error {
	switch g.key {
	case "fate":
		return g.unlessAmong(cycleFatesAnd(analysis.Unsettled))
	case "outcome.kind":
		return g.unlessAmong(outcomeKinds())
	case "known_as":
		return g.unlessMainName()
	case "apgcode":
		if g.text == "" || looksLikeApgcode(g.text) {
			return nil
		}
		return g.never(apgcodeHint(g.text, `apgcode == "%s"`))
	case "census", "outcome.objects":
		if g.text == string(analysis.Unsettled) || looksLikeApgcode(g.text) {
			return nil
		}
		return &format.Error{
			Problem: fmt.Sprintf("%s never has %q, since it lists objects by apgcode", g.key, g.text),
			Hint:    apgcodeHint(g.text, g.key+".%s"),
		}
	}
	return nil
}

func (g guess) never(hint string) *format.Error {
	return &format.Error{Problem: fmt.Sprintf("%s is never %q", g.key, g.text), Hint: hint}
}

// cycleFatesAnd returns the fates of a pattern that repeats, and then some others.
func cycleFatesAnd(others ...analysis.Fate) (words []string) {
	fates := []analysis.Fate{analysis.Extinct, analysis.Still, analysis.Oscillator, analysis.Spaceship}
	for _, fate := range append(fates, others...) {
		words = append(words, string(fate))
	}
	return words
}

func outcomeKinds() []string {
	return cycleFatesAnd(analysis.Ash, analysis.Gun, analysis.Puffer, analysis.Unknown)
}

func (g guess) unlessAmong(values []string) *format.Error {
	if slices.Contains(values, g.text) {
		return nil
	}
	if slices.Contains(outcomeKinds(), g.text) {
		return g.never(fmt.Sprintf("did you mean outcome.kind == %q?", g.text))
	}
	if meant := spelling.Closest(g.text, values); meant != "" {
		return g.never(fmt.Sprintf("did you mean %q?", meant))
	}
	return g.never("it is one of " + strings.Join(values, ", "))
}

func (g guess) unlessMainName() *format.Error {
	object, found := closestObject(g.text)
	switch {
	case g.text == "", g.text == object.Name:
		return nil
	case found:
		return g.never(fmt.Sprintf("did you mean %q?", object.Name))
	}
	return g.never("only well-known still lifes, oscillators and spaceships have a name; life info shows it")
}

// looksLikeApgcode reports whether a text starts as xq4_153 does.
func looksLikeApgcode(text string) bool {
	return regexp.MustCompile(`^x[spq][0-9]+_`).MatchString(text)
}

// apgcodeHint gives the apgcode of the object that a name stands for, written into a form.
func apgcodeHint(name, form string) string {
	object, found := closestObject(name)
	if !found {
		return "life info shows the apgcode of a pattern, such as xq4_153 for the glider"
	}
	return fmt.Sprintf("for the %s, write %s", object.Name, fmt.Sprintf(form, object.Apgcode))
}

// closestObject returns the named object that a text was probably meant to be.
func closestObject(typed string) (catalogue.Object, bool) {
	if object, found := catalogue.Find(typed); found {
		return object, true
	}
	return catalogue.Find(spelling.Closest(catalogue.ShellWord(typed), objectWords()))
}
