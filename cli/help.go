package cli

import (
	"fmt"
	"io"
	"runtime/debug"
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
  life run -n 50 glider | life render
  life merge gosper-gun eater@24,10 | life info`

const olderForms = `Older forms: life ROWS COLS GENERATIONS FILE [PRINT] [PAUSE]; life --seed FILE`

// overview returns the list of commands. It must fit a screen of 80 by 24, with the prompt.
func overview() string {
	var text strings.Builder
	fmt.Fprintf(&text, "life is %s.\nUsage: life COMMAND [FILE ...] [flags]\n\n", tagline)
	var previousGroup string
	for _, e := range commands() {
		if e.group == "" {
			continue
		}
		heading := e.group
		if e.group == previousGroup {
			heading = ""
		}
		fmt.Fprintf(&text, "%-6s%-10s %s\n", heading, e.name, e.summary)
		previousGroup = e.group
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
