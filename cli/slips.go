package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"life/cli/internal/stdio"
	"life/format"
)

// This file guesses what a mistaken command line was meant to be.

const versionHint = "life --version tells the release"

func unknownCommand(name string) error {
	var names []string
	for _, e := range commands() {
		names = append(names, e.name)
	}
	hint := "life --help lists the commands"
	if _, err := os.Stat(name); err == nil {
		hint = fmt.Sprintf("to see it run: life run %s | life render", name)
	} else if name == "version" {
		hint = versionHint
	} else if meant := closest(name, names); meant != "" {
		hint = fmt.Sprintf(`did you mean "life %s"?`, meant)
	}
	return badUsage(hint, "unknown command %q", name)
}

// noteUnreadInput is for a pattern that was piped into no command.
func noteUnreadInput(s *session) {
	if stdio.IsPipe(s.stdin) || stdio.Mode(s.stdin).IsRegular() {
		s.say("life: no command was named, so the input was not read", "hint: to see it run, pipe it into: life run | life render")
	}
}

func flagNames(model *kong.Application) (names []string) {
	for _, flag := range model.Flags {
		names = append(names, spellings(flag)...)
	}
	return names
}

// explainUnknownFlag replaces Kong's suggestions, which include any two short flags.
func explainUnknownFlag(err error, model *kong.Application, args []string) error {
	problem, _, _ := strings.Cut(err.Error(), ", did you mean")
	typed, ok := strings.CutPrefix(problem, "unknown flag ")
	if !ok {
		return err
	}
	fault, names := &format.Error{Problem: problem}, append(flagNames(model), "--help")
	// A long flag with one hyphen is read as several short ones.
	if i := slices.IndexFunc(args, func(arg string) bool { return len(arg) > 2 && slices.Contains(names, "-"+arg) }); i >= 0 {
		fault.Problem, typed = "unknown flag "+args[i], "-"+args[i]
	}
	var owners []string
	all, _ := models() // a faulty one fails its own command
	for _, m := range all {
		if slices.Contains(flagNames(m.Application), typed) {
			owners = append(owners, m.name)
		}
	}
	switch meant := closest(typed, names); {
	case typed == "--version", model.Name == "life" && strings.EqualFold(typed, "-v"):
		fault.Hint = versionHint
	case owners != nil && meant != typed:
		fault.Hint = fmt.Sprintf("%s is a flag of life %s", typed, strings.Join(owners, ", "))
	case meant != "":
		fault.Hint = fmt.Sprintf("did you mean %s?", meant)
	}
	return fault
}

// closest returns the name that typed is a slip for, a part of or an extension of, or "".
func closest(typed string, names []string) (meant string) {
	word := strings.ToLower(strings.TrimLeft(typed, "-"))
	const lettersPerSlip, shortestPart = 4, 2
	most := (len(word) + 1) / lettersPerSlip
	least := most + 1
	for _, name := range names {
		other := strings.TrimLeft(name, "-")
		slips := editDistance(word, other)
		if len(word) >= shortestPart && len(other) > shortestPart && (strings.HasPrefix(other, word) || strings.HasPrefix(word, other) || strings.HasSuffix(other, "-"+word)) {
			slips = min(slips, most)
		}
		if slips < least {
			meant, least = name, slips
		}
	}
	return meant
}

// editDistance counts the letters to add, drop, change or swap with a neighbour.
func editDistance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-2][j-2])
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}

// explainMissingFile is for an argument that was meant as a count, or as the output.
func explainMissingFile(err error, c command) error {
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	files := c.settings().files
	i := slices.IndexFunc(files, func(name string) bool { return strings.HasPrefix(err.Error(), name+": ") })
	if i < 0 {
		return err
	}
	lacks := func(short string) bool {
		flags := reflect.ValueOf(c).Elem()
		return slices.ContainsFunc(reflect.VisibleFields(flags.Type()), func(f reflect.StructField) bool {
			return f.Tag.Get("short") == short && flags.FieldByIndex(f.Index).IsZero()
		})
	}
	if _, isCount := parseWhole(files[i]); isCount && lacks("n") {
		return &format.Error{Problem: err.Error(), Hint: "for a number of generations, use -n " + files[i]}
	} else if i > 0 && i == len(files)-1 && lacks("o") {
		return &format.Error{Problem: err.Error(), Hint: "every file named is read; to write one, use -o " + files[i]}
	}
	return err
}

// formatHint is for a value of --to or --from that is an extension, or belongs to another command.
func formatHint(flag, typed string, choices []string) string {
	extension := "." + strings.TrimPrefix(typed, ".")
	switch named := format.OfFile(extension); {
	case flag != "to" && flag != "from":
	case slices.Contains(choices, string(named)):
		return fmt.Sprintf("the format of %s files is called %s: use --%s %[2]s", extension, named, flag)
	case flag == "from":
	case extension == ".txt":
		return "use --to text"
	case named != "":
		return "life convert writes pattern files"
	case typed == "text":
		return "use --to xo for a plain drawing, or pipe into life render"
	case pictureKind(extension) != "" && !slices.Contains(choices, "text"):
		return "pipe into life render, which draws pictures"
	}
	return ""
}
