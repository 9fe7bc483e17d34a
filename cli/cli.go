// Package cli is the command line. Each command has a file, which turns its
// flags into a source, stages and a sink of package pipe.
package cli

import (
	"io"
	"slices"
	"strings"

	"life/engine"
)

// Run runs the command line args, without the program's name, and returns the
// exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	s := newSession(stdin, stdout, stderr)
	return s.supervise(func() error { return dispatch(s, args) })
}

// A command is a struct of flags for Kong to fill.
type command interface {
	run(*session) error
	// Help returns the description and examples that follow the summary.
	Help() string
}

type entry struct {
	group, name, summary string
	create               func() command
}

func commands() []entry {
	return []entry{
		{"Make", "new", "Write a well-known pattern, or random soups.", func() command { return &newCommand{} }},
		{"Make", "convert", "Rewrite frames, or whole folders, in another format.", func() command { return &convertCommand{} }},
		{"Make", "transform", "Turn, flip, move, crop or tile each frame.", func() command { return &transformCommand{} }},
		{"Make", "merge", "Combine patterns into one.", func() command { return &mergeCommand{} }},
		{"Make", "split", "Write each object as a frame of its own.", func() command { return &splitCommand{} }},
		{"Step", "step", "Write each frame as it is N generations later.", func() command { return &stepCommand{} }},
		{"Step", "run", "Write each frame and its next N generations.", func() command { return &runCommand{} }},
		{"Ask", "info", "Say what a pattern is and what becomes of it.", func() command { return &infoCommand{} }},
		{"Ask", "select", "Pass on the frames for which an expression holds.", func() command { return &selectCommand{} }},
		{"Ask", "search", "Run random soups until they settle, and count the objects.", func() command { return &searchCommand{} }},
		{"Ask", "diff", "Compare two patterns, streams or folders, in any formats.", func() command { return &diffCommand{} }},
		{"Look", "render", "Draw frames: animated, as text, or as a picture.", func() command { return &renderCommand{} }},
		{"Look", "watch", "Run a file again each time it is saved.", func() command { return &watchCommand{} }},
		{"Look", "play", "Draw and try rules on an interactive board.", func() command { return &playCommand{} }},
		{"", "completion", "Write a completion script for bash, zsh or fish.", func() command { return &completionCommand{} }},
		{"", "man", "Write the manual page.", func() command { return &manCommand{} }},
	}
}

func dispatch(s *session, args []string) error {
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:min(len(args), 2):min(len(args), 2)], "--help")
	}
	switch {
	case len(args) == 0:
		defer noteUnreadInput(s)
		return s.print(overview())
	case args[0] == "--help" || args[0] == "-h":
		return s.print(overview())
	case args[0] == "--version":
		return s.print("life " + version() + "\n")
	case len(args[0]) > 1 && args[0][0] == '-':
		return parseAndRun(s, optionsEntry(), args)
	case isNumber(args[0]):
		rewritten, err := rewritePositional(args)
		if err != nil {
			return err
		}
		args = rewritten
	}
	all := commands()
	if i := slices.IndexFunc(all, func(e entry) bool { return e.name == args[0] }); i >= 0 {
		return parseAndRun(s, all[i], args[1:])
	}
	return unknownCommand(args[0])
}

func (e entry) title() string { return strings.TrimSpace("life " + e.name) }

func parseAndRun(s *session, e entry, args []string) error {
	s.command = e.title()
	if e.name == "diff" {
		s.failureStatus = statusUsage // as in diff(1), where 1 means "different"
	}
	if c, ok := e.create().(interface{ respell([]string) []string }); ok {
		args = c.respell(args)
	}
	if slices.Contains(beforeOperands(args), "--help") || slices.Contains(beforeOperands(args), "-h") {
		return printHelp(e, e.create(), s.stdout)
	}
	c, err := e.parse(args)
	if err != nil {
		return err
	}
	if flags, ok := c.(interface{ options() engine.Options }); ok {
		s.engine = flags.options()
	}
	if flags, ok := c.(interface{ outputName() string }); ok {
		s.output = flags.outputName()
	}
	return explainMissingFile(s.countFailures(c.run(s)), c)
}
