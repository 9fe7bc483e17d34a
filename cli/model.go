package cli

import (
	"github.com/alecthomas/kong"
)

// A model is a command as Kong parses it. Completion and the manual page are made
// from models, so they always agree with the parser.
type model struct {
	entry
	*kong.Application
	command command
}

// models returns the model of every command.
func models() ([]model, error) {
	var all []model
	for _, e := range commands() {
		m, err := e.model()
		if err != nil {
			return nil, err
		}
		all = append(all, m)
	}
	return all, nil
}

func (e entry) model() (model, error) {
	c := e.create()
	parser, err := e.parser(c)
	if err != nil {
		return model{}, err
	}
	return model{e, parser.Model, c}, nil
}

// spellings returns a flag's names, with their hyphens.
func spellings(flag *kong.Flag) []string {
	var names []string
	if flag.Short != 0 {
		names = append(names, "-"+string(flag.Short))
	}
	for _, name := range append([]string{flag.Name}, flag.Aliases...) {
		names = append(names, "--"+name)
	}
	const usualNegation = "_" // This is how Kong marks a flag that is negated with "no-".
	switch negation := flag.Tag.Negatable; negation {
	case "":
		return names
	case usualNegation:
		return append(names, "--no-"+flag.Name)
	default:
		return append(names, "--"+negation)
	}
}

func takesFile(flag *kong.Flag) bool { return flag.PlaceHolder == "FILE" }

// argumentWords returns the words that the command's argument takes, or nil for files.
func (m model) argumentWords() []string {
	if len(m.Positional) == 0 {
		return nil
	}
	return choicesOf(m.Positional[0])
}
