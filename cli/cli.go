// Package cli is the command line. Each command has a file, which turns its
// flags into a source, stages and a sink of package pipe.
package cli

import (
	"cmp"
	"io"
	"slices"
	"strings"
)

// Run runs the command line args, without the program's name, and returns the
// exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	s := newSession(stdin, stdout, stderr)
	return s.supervise(func() error { return dispatch(s, args) })
}

// dispatch finds the command that args name, and runs it.
func dispatch(s *session, args []string) error {
	if len(args) == 0 {
		err := s.print(overview())
		noteUnreadInput(s)
		return err
	}
	if args[0] == "help" && len(args) > 1 && slices.Contains(topicNames(), args[1]) {
		text, err := topicHelp(args[1])
		return cmp.Or(err, s.print(text))
	}
	if args[0] == "help" {
		args = rewriteHelp(args)
		if subject := args[0]; !strings.HasPrefix(subject, "-") && entryNamed(subject).create == nil {
			return unknownTopic(subject)
		}
	}
	switch first := args[0]; {
	case isHelpFlag(first):
		return s.print(overview())
	case first == "--version":
		return s.print("life " + version() + "\n")
	case len(first) > 1 && first[0] == '-':
		return parseAndRun(s, optionsEntry(), args)
	case isNumber(first):
		rewritten, err := rewritePositional(args)
		if err != nil {
			return err
		}
		args = rewritten
		s.inPositionalForm = true
	}
	if e := entryNamed(args[0]); e.create != nil {
		return parseAndRun(s, e, args[1:])
	}
	return unknownCommand(args[0])
}

// rewriteHelp turns "help run" into "run --help", and "help" into "--help".
func rewriteHelp(args []string) []string {
	if len(args) == 1 {
		return []string{"--help"}
	}
	return []string{args[1], "--help"}
}

func isHelpFlag(arg string) bool { return arg == "--help" || arg == "-h" }

func parseAndRun(s *session, e entry, args []string) error {
	s.command = e.title()
	s.failureStatus = cmp.Or(e.failureStatus, statusFailure)
	if e.respell != nil {
		args = e.respell(args)
	}
	if slices.ContainsFunc(beforeOperands(args), isHelpFlag) {
		m, err := e.model()
		if err != nil {
			return err
		}
		return s.print(m.help())
	}
	c, err := e.parse(args)
	if err != nil {
		return err
	}
	s.settings = c.settings()
	if reader, ok := c.(patternReader); ok {
		s.strict = reader.isStrict()
	}
	limitHeap(s.engine.MaxMemory)
	err = s.countFailures(c.run(s))
	return explainMissingFile(err, c)
}
