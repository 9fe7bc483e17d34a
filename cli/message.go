package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"syscall"

	"life/cli/internal/terminal"
	"life/engine/rule"
	"life/format"
	"life/pipe"
)

// Every message goes to stderr through this file. It starts with "life: ", is
// in lower case, and is followed by the faulty line and a hint if there are any.

// The exit statuses.
const (
	statusFailure = 1
	statusUsage   = 2
)

// A usageError is a fault in the command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func badUsage(hint, problem string, args ...any) error {
	return usageError{&format.Error{Problem: fmt.Sprintf(problem, args...), Hint: hint}}
}

// An exitStatus ends the program with nothing more to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Exit ends the process with a status that [Run] returned. If a signal ended the
// run, the process dies of it, since only that makes a shell break off a loop.
func Exit(status int) {
	if status > 128 {
		terminal.Raise(syscall.Signal(status - 128))
	}
	os.Exit(status)
}

// report prints an error and returns the exit status for it.
func (s *session) report(err error) int {
	if status, ok := errors.AsType[exitStatus](err); ok || err == nil {
		return int(status)
	}
	_, isUsage := errors.AsType[usageError](err)
	_, isSetup := errors.AsType[*pipe.SetupError](err)
	if !isUsage && !isSetup {
		s.explain("", err, "")
		return s.failureStatus
	}
	s.explain("", err, "see "+s.command+" --help")
	return statusUsage
}

func (s *session) warn(warning *format.Error) { s.explain("warning: ", warning, "") }

func (s *session) note(text string) { s.say("life: " + text) }

// headline returns an error's text, with its kind after any place, as editors expect.
func headline(kind string, err error) string {
	if fault, ok := errors.AsType[*format.Error](err); ok && fault.File != "" {
		return strings.Replace(err.Error(), fault.Problem, kind+fault.Problem, 1)
	}
	return kind + err.Error()
}

func (s *session) explain(kind string, err error, usualHint string) {
	lines, hint := []string{"life: " + headline(kind, err)}, ""
	if fault, ok := errors.AsType[*format.Error](err); ok {
		hint = fault.Hint
		if fault.Excerpt != "" {
			lines = append(lines, "    "+fault.Excerpt, "    "+strings.Repeat(" ", fault.Caret)+"^")
		}
	} else if fault, ok := errors.AsType[*rule.Error](err); ok {
		hint = fault.Hint
	}
	hints := slices.DeleteFunc([]string{hint, flagHint(err)}, func(hint string) bool { return hint == "" })
	if len(hints) == 0 && usualHint != "" {
		hints = []string{usualHint}
	}
	for _, hint := range hints {
		lines = append(lines, "hint: "+hint)
	}
	s.say(lines...)
}

// say writes lines in one piece, so that another stage's cannot come between them.
func (s *session) say(lines ...string) {
	s.messages.Lock()
	defer s.messages.Unlock()
	var text, start string
	if terminal.IsCapable(s.stderr) {
		start = terminal.ClearLine
	}
	for _, line := range lines {
		text += start + format.Plain(line) + "\n"
	}
	_, _ = io.WriteString(s.stderr, text) // there is nowhere else to report a failure
}
