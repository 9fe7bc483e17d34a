package cli

import (
	"fmt"
	"strings"

	"life/internal/catalogue"
	"life/internal/spelling"
	"life/pipe/library"
)

// patternHint suggests the built-in pattern that a mistyped name was meant to be. It
// returns "" if none is close, or if the name looks like a file's.
func patternHint(typed string) string {
	if strings.ContainsAny(typed, `./\`) {
		return ""
	}
	var names []string
	for _, pattern := range library.All() {
		names = append(names, pattern.Name)
	}
	names = append(names, objectWords()...)
	meant := spelling.Closest(catalogue.ShellWord(typed), names)
	if meant == "" {
		return ""
	}
	return fmt.Sprintf("did you mean the built-in pattern %s? life new --list names them all", meant)
}

// objectWords returns every name of every named object, as it is typed in a shell.
func objectWords() (words []string) {
	for object := range catalogue.All() {
		for _, name := range append([]string{object.Name}, object.Aliases...) {
			words = append(words, catalogue.ShellWord(name))
		}
	}
	return words
}

// builtInFileHint says how to make a file of the built-in pattern that has a name. It
// returns "" if there is no such pattern.
func builtInFileHint(name string) string {
	pattern, isBuiltIn := library.Find(name)
	if !isBuiltIn {
		return ""
	}
	word := catalogue.ShellWord(pattern.Name)
	file := word + ".txt"
	if !pattern.Frame().Rule.IsConway() {
		file = word + ".rle" // A drawing would not keep the rule.
	}
	return fmt.Sprintf("%s is a built-in pattern, not a file; run life new %s -o %s, and watch that", name, word, file)
}
