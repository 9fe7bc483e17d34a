package check

import (
	"regexp"
	"strings"

	"life/cli/internal/shell"
	"life/format"
)

// command returns a line for a POSIX shell that runs the program on the failing case.
// It is empty if the case is too long to spell out, and is in no file.
func (r *Report) command() string {
	const longestInput = 2000
	p := r.program
	inFile := r.KeptIn
	if inFile == "" {
		// An unusual name, so that the command replaces none of the user's files.
		inFile = "life-" + p.Dialect.inName()
	}
	run := shellWords(p.argsFor(r.shown.testCase, inFile, "life-"+p.Dialect.outName()))
	write := `printf '%s\n' ` + shellWords(splitLines(string(r.input)))

	switch {
	case r.KeptIn != "" && p.uses(fileWord):
		return run
	case r.KeptIn != "":
		return run + " < " + shellWord(inFile)
	case len(r.input) > longestInput:
		return ""
	case p.uses(fileWord):
		return write + " > " + inFile + "; " + run
	}
	return write + " | " + run
}

func shellWords(words []string) string {
	var quoted []string
	for _, word := range words {
		quoted = append(quoted, shellWord(word))
	}
	return strings.Join(quoted, " ")
}

var needsNoQuotes = regexp.MustCompile(`^[\w./:,+@%-][\w./:,+@%=-]*$`)

// shellWord quotes a word. A script may keep its line ends, but no other control character.
func shellWord(word string) string {
	if needsNoQuotes.MatchString(word) {
		return word
	}
	lines := strings.Split(word, "\n")
	for i := range lines {
		lines[i] = format.Plain(lines[i])
	}
	return shell.Quote(strings.Join(lines, "\n"))
}
