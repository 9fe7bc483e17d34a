package rule

import (
	"fmt"
	"iter"
	"strings"

	"life/engine/rule/ruletable"
	"life/internal/rulenames"
	"life/internal/scan"
)

// Names yields the name and notation of each rule that [Parse] knows by name.
func Names() iter.Seq2[string, string] { return rulenames.All() }

// looksLikeName reports whether text that did not parse was meant as a name, as "hilife"
// was, and not as a notation with a mistake in it, as "B39" was.
func looksLikeName(text string) bool {
	if text == "" || strings.ContainsAny(text, "/,") || strings.HasPrefix(text, "MAP") {
		return false
	}
	first := newParser(text).Peek()
	startsNotation := strings.IndexByte("bsgrw", first) >= 0 && len(text) > 1 && scan.IsDigit(text[1])
	return 'a' <= first && first <= 'z' && !startsNotation
}

// nameError returns the error for a name that no rule has.
func nameError(name string) *Error {
	var names []string
	for known := range Names() {
		names = append(names, known)
	}
	return &Error{
		Kind:    Unknown,
		Problem: fmt.Sprintf("unknown rule %.60q", name),
		Hint:    "write a rule such as B36/S23, or one of these names: " + strings.Join(append(names, ruletable.BuiltInNames()...), ", "),
	}
}
