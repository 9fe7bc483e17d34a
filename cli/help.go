package cli

import (
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"life/engine/rule"
	"life/engine/rule/ruletable"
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
  cat glider.txt | life run -n 50 | life render
  life step -n 4 glider`

const olderForms = `Older forms: life ROWS COLS GENERATIONS FILE [PRINT] [PAUSE]; life --seed FILE`

// overview fits a screen of 80 by 24, with the prompt.
func overview() string {
	var text strings.Builder
	fmt.Fprintf(&text, "life is %s.\n", tagline)
	text.WriteString("Usage: life COMMAND [FILE ...] [flags]\n\n")

	var others []entry
	for _, e := range commands() {
		if e.core {
			fmt.Fprintf(&text, "  %-10s %s\n", e.name, e.summary)
		} else if e.brief != "" {
			others = append(others, e)
		}
	}
	text.WriteString("\n")
	for pair := range slices.Chunk(others, 2) {
		line := fmt.Sprintf("  %-10s %-28s", pair[0].name, pair[0].brief)
		if len(pair) == 2 {
			line += fmt.Sprintf(" %-8s %s", pair[1].name, pair[1].brief)
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}

	fmt.Fprintf(&text, "\n%s\n%s\n", overviewExamples, olderForms)
	text.WriteString("See also: life COMMAND --help, life man, life completion, life --version\n")
	return text.String()
}

func ruleNames() []string {
	var names []string
	for name := range rule.Names() {
		names = append(names, name)
	}
	return append(names, ruletable.BuiltInNames()...)
}

// describe adds to a model the texts that only help needs, such as each flag's choices.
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

// An enumerable is a type of flag or argument that can list its values, for help and completion.
type enumerable interface{ choices() []string }

// choicesOf returns the words that a flag or an argument takes, if they are few.
func choicesOf(v *kong.Value) []string {
	if c, ok := v.Target.Interface().(enumerable); ok {
		return c.choices()
	}
	return nil
}

func printHelp(e entry, stdout io.Writer) error {
	c := e.create()
	parser, err := e.parser(c, stdout)
	if err != nil {
		return err
	}
	describe(parser.Model, c)
	ctx, err := kong.Trace(parser, nil)
	if err != nil {
		return err
	}
	return ctx.PrintUsage(false)
}
