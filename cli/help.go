package cli

import (
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"life/engine/rule"
)

// release is set by the linker in a release build.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

const tagline = "a filter for the Game of Life: patterns go in, generations come out"

const overviewExamples = `Examples:

  life new glider | life run -n 50 | life render
  life new acorn | life step -n 5206 --to csv
  life convert glider.txt -o glider.rle
  life watch glider.seed --ghost
  life play --rule highlife`

const olderForms = `Two older command lines work too:

  life ROWS COLS GENERATIONS FILE [PRINT] [PAUSE]
  life --dimensions 32 32 --periodic --random 0.3`

func overview() string {
	var text strings.Builder
	fmt.Fprintf(&text, "life is %s.\n\nUsage: life COMMAND [FILE ...] [flags]\n\n", tagline)
	for _, e := range commands() {
		fmt.Fprintf(&text, "  %-11s %s\n", e.name, e.summary)
	}
	fmt.Fprintf(&text, "\n%s\n\n%s\n\nlife COMMAND --help lists a command's flags; life --version tells the release.\n", overviewExamples, olderForms)
	return text.String()
}

func ruleNames() []string {
	var names []string
	for name := range rule.Names() {
		names = append(names, name)
	}
	return names
}

// describe completes a model with what only help needs.
func describe(model *kong.Application, c command) {
	model.Detail = c.Help()
	for _, flag := range model.Flags {
		if flag.Name == "rule" {
			flag.Help += " Names: " + strings.Join(ruleNames(), ", ") + "."
		} else if choices := choicesOf(flag.Value); choices != nil {
			flag.Help += " One of: " + strings.Join(choices, ", ") + "."
		}
		for _, alias := range flag.Aliases {
			flag.Help += " Also --" + alias + "."
		}
	}
}

// choicesOf returns the words that a flag or an argument takes, if they are few.
func choicesOf(v *kong.Value) []string {
	if c, ok := v.Target.Interface().(interface{ choices() []string }); ok {
		return c.choices()
	}
	return nil
}

func printHelp(parser *kong.Kong, c command) error {
	describe(parser.Model, c)
	ctx, err := kong.Trace(parser, nil)
	if err != nil {
		return err
	}
	return ctx.PrintUsage(false)
}
