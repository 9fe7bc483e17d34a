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
	for object := range catalogue.All() {
		for _, name := range append([]string{object.Name}, object.Aliases...) {
			names = append(names, catalogue.ShellWord(name))
		}
	}
	meant := spelling.Closest(catalogue.ShellWord(typed), names)
	if meant == "" {
		return ""
	}
	return fmt.Sprintf("did you mean the built-in pattern %s? life new --list names them all", meant)
}
