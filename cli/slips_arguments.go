package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"life/format"
)

// explainArguments rewords Kong's errors for too few arguments and for too many.
func explainArguments(err error, model *kong.Application, args []string) error {
	if strings.HasPrefix(err.Error(), `expected "<`) {
		isMissing := func(argument *kong.Value) bool { return argument.Required && !argument.Set }
		if i := slices.IndexFunc(model.Positional, isMissing); i >= 0 {
			return missingArgument(model.Positional[i])
		}
	}
	extra, isExtra := strings.CutPrefix(err.Error(), "unexpected argument ")
	if !isExtra {
		return err
	}
	fault := &format.Error{Problem: err.Error()}
	if slices.Contains(flagNames(model), "--dimensions") {
		fault.Hint = dimensionsHint(extra, args)
	}
	// Kong ends a list of files at the first flag.
	takesList := slices.ContainsFunc(model.Positional, (*kong.Value).IsSlice)
	if fault.Hint == "" && takesList {
		fault.Hint = "name the files together, with no flag between them"
	}
	return fault
}

// missingArgument describes an argument with the first sentence of its help.
func missingArgument(argument *kong.Value) error {
	sentence, _, _ := strings.Cut(strings.TrimSuffix(argument.Help, "."), ". ")
	meaning := strings.ToLower(sentence[:1]) + sentence[1:]
	return fmt.Errorf("the argument %s is missing (%s)", strings.ToUpper(argument.Name), meaning)
}

// dimensionsHint takes a stray word for the size of a grid if it is the first of two
// numbers among the words, as in "--periodic 8 8". Otherwise it returns "".
func dimensionsHint(stray string, words []string) string {
	for i := 1; i < len(words); i++ {
		if words[i-1] == stray && isNumber(stray) && isNumber(words[i]) {
			return fmt.Sprintf("for the size of the grid, use --dimensions %s %s", stray, words[i])
		}
	}
	return ""
}
