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
	"life/internal/number"
	"life/internal/spelling"
	"life/pipe"
)

// This file guesses what a mistaken command line was meant to be.

const versionHint = "life --version tells the release"

func unknownCommand(name string) error {
	return badUsage(commandHint(name), "unknown command %q", name)
}

// unknownTopic is the error for "life help NAME", where that is no topic and no command.
func unknownTopic(name string) error {
	hint := fmt.Sprintf("the topics are %s; life --help lists the commands", strings.Join(topicNames(), ", "))
	if meant := spelling.Closest(name, append(topicNames(), commandNames()...)); meant != "" {
		hint = fmt.Sprintf(`did you mean "life help %s"?`, meant)
	}
	return badUsage(hint, "there is no help on %q", name)
}

func commandNames() (names []string) {
	for _, e := range commands() {
		names = append(names, e.name)
	}
	return names
}

func commandHint(typed string) string {
	if _, err := os.Stat(typed); err == nil {
		return fmt.Sprintf("to see it run: life run %s | life render", typed)
	}
	if typed == "version" {
		return versionHint
	}
	if meant := spelling.Closest(typed, commandNames()); meant != "" {
		return fmt.Sprintf(`did you mean "life %s"?`, meant)
	}
	if meant := spelling.Closest(typed, topicNames()); meant != "" {
		return fmt.Sprintf(`did you mean "life help %s"?`, meant)
	}
	return "life --help lists the commands"
}

// noteUnreadInput says so if a pattern was piped into life without a command.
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

// explainUnknownFlag gives Kong's error for an unknown flag a better hint. Kong's
// own suggestions are poor, as it takes every short flag to be close to every other.
func explainUnknownFlag(err error, model *kong.Application, args []string) error {
	problem, _, _ := strings.Cut(err.Error(), ", did you mean")
	typed, ok := strings.CutPrefix(problem, "unknown flag ")
	if !ok {
		return err
	}
	names := append(flagNames(model), "--help")
	// Kong reads a long flag with one hyphen, such as -last, as several short ones.
	lacksHyphen := func(arg string) bool { return len(arg) > 2 && slices.Contains(names, "-"+arg) }
	if i := slices.IndexFunc(args, lacksHyphen); i >= 0 {
		problem = "unknown flag " + args[i]
		typed = "-" + args[i]
	}

	fault := &format.Error{Problem: problem}
	meant := spelling.Closest(typed, names)
	owners := commandsWithFlag(typed)
	namesNoCommand := model.Name == "life"
	switch {
	case typed == "--version", namesNoCommand && strings.EqualFold(typed, "-v"):
		fault.Hint = versionHint
	case typed == "--size" && slices.Contains(names, "--dimensions"):
		fault.Hint = "for the size of the grid, use --dimensions ROWS COLS"
	case (typed == "--wrap" || typed == "--torus") && slices.Contains(names, "--periodic"):
		fault.Hint = "to join the opposite edges of the grid, use --periodic"
	case owners != nil && meant != typed:
		fault.Hint = fmt.Sprintf("%s is a flag of life %s", typed, strings.Join(owners, ", "))
	case meant != "":
		fault.Hint = fmt.Sprintf("did you mean %s?", meant)
	}
	return fault
}

func commandsWithFlag(flag string) (names []string) {
	all, _ := models() // An error here only costs a hint. The faulty command reports it when it is run.
	for _, m := range all {
		if slices.Contains(flagNames(m.Application), flag) {
			names = append(names, m.name)
		}
	}
	return names
}

// explainMissingFile adds a hint to the error for a missing file, if the argument
// was probably meant as a count ("life run 50"), as a built-in pattern ("life run glidr")
// or as the output ("life convert a b").
func explainMissingFile(err error, c command) error {
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	input, ok := errors.AsType[*pipe.InputError](err)
	if !ok || input.Origin == nil {
		return err
	}
	if hint := missingFileHint(input.Origin.File, c); hint != "" {
		return &format.Error{Problem: err.Error(), Hint: hint}
	}
	return err
}

func missingFileHint(name string, c command) string {
	files := c.settings().files
	takesGrid := reflect.ValueOf(c).Elem().FieldByName("Dimensions").IsValid()
	if hint := dimensionsHint(name, files); hint != "" && takesGrid {
		return hint
	}
	if _, isCount := number.Parse(name); isCount && slices.Contains(files, name) && hasUnusedFlag(c, "n") {
		return "for a number of generations, use -n " + name
	}
	pattern := patternHint(name)
	isLastOfSeveral := len(files) > 1 && slices.Index(files, name) == len(files)-1
	// A short word is close to some pattern by chance, as "foo" is to "fox".
	const shortWord = 4
	isLikelyPattern := pattern != "" && len(name) > shortWord
	if isLastOfSeveral && hasUnusedFlag(c, "o") && !isLikelyPattern {
		return "every file named is read; to write one, use -o " + name
	}
	return pattern
}

// hasUnusedFlag reports whether a command takes a short flag that was not given.
func hasUnusedFlag(c command, short string) bool {
	flags := reflect.ValueOf(c).Elem()
	for _, field := range reflect.VisibleFields(flags.Type()) {
		if field.Tag.Get("short") == short {
			return flags.FieldByIndex(field.Index).IsZero()
		}
	}
	return false
}

// formatHint returns a hint for a bad value of --to or --from, if that is an
// extension or belongs to another command. Otherwise it returns "".
func formatHint(flag, typed string, choices []string) string {
	if flag != "to" && flag != "from" {
		return ""
	}
	extension := "." + strings.TrimPrefix(typed, ".")
	named := format.OfFile(extension)
	if slices.Contains(choices, string(named)) {
		return fmt.Sprintf("the format of %s files is called %s: use --%s %s", extension, named, flag, named)
	}
	if flag == "from" {
		return ""
	}
	isRender := slices.Contains(choices, "text")
	switch {
	case extension == ".txt":
		return "use --to text"
	case named != "":
		return "life convert writes pattern files"
	case typed == "text":
		return "use --to xo for a plain drawing, or pipe into life render"
	case pictureKind(extension) != "" && !isRender:
		return "pipe into life render, which draws pictures"
	}
	return ""
}
