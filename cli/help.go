package cli

import (
	"fmt"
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

	fmt.Fprintf(&text, "\n%s\n", overviewExamples)
	fmt.Fprintf(&text, "Help: life COMMAND --help; life help %s\n", strings.Join(topicNames(), "|"))
	text.WriteString("Also: life man; life completion; life --version; older forms in life man\n")
	return text.String()
}

func ruleNames() []string {
	var names []string
	for name := range rule.Names() {
		names = append(names, name)
	}
	return append(names, ruletable.BuiltInNames()...)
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
