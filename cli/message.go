package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"syscall"

	"life/cli/internal/child"
	"life/cli/internal/terminal"
	"life/engine/rule"
	"life/format"
	"life/internal/tempfile"
	"life/pipe"
)

// Every message goes to stderr through this file. It starts with "life: ", is
// in lower case, and is followed by the faulty line and a hint if there are any.

// The exit statuses.
const (
	statusFailure = 1
	statusUsage   = 2
	statusSignals = 128 // A signal's number is added to this.
)

// A usageError is a fault in the command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// badUsage returns a [usageError]. Its problem is formatted as by [fmt.Sprintf].
func badUsage(hint, problem string, args ...any) error {
	return usageError{&format.Error{Problem: fmt.Sprintf(problem, args...), Hint: hint}}
}

// An exitStatus ends the program with nothing more to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// isFailure reports whether a command's result is an error to be printed.
func isFailure(result error) bool {
	_, isStatus := errors.AsType[exitStatus](result)
	return result != nil && !isStatus
}

// killedBy returns the status that a shell reports for a signal.
func killedBy(which syscall.Signal) exitStatus { return exitStatus(statusSignals + int(which)) }

// Exit ends the process with a status that [Run] returned. If a signal ended the
// run, the process dies of it, since only that makes a shell break off a loop.
func Exit(status int) {
	child.CloseAll()
	tempfile.RemoveAll()
	// Go would answer SIGQUIT, which Ctrl-\ sends, with a dump of every goroutine.
	if status > statusSignals && status != statusSignals+int(syscall.SIGQUIT) {
		terminal.Raise(syscall.Signal(status - statusSignals))
	}
	os.Exit(status)
}

// report prints a command's error, if it has one, and returns the exit status.
func (s *session) report(err error) int {
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	_, isUsage := errors.AsType[usageError](err)
	_, isSetup := errors.AsType[*pipe.SetupError](err)
	if isUsage || isSetup {
		s.explain("", err, "see "+s.command+" --help")
		return statusUsage
	}
	s.printError(err)
	return s.failureStatus
}

func (s *session) printError(err error) { s.explain("", err, "") }

func (s *session) warn(warning *format.Error) { s.explain("warning: ", warning, "") }

func (s *session) note(text string) { s.say("life: " + text) }

// headline returns an error's text with a label such as "warning: ". The label
// follows the place, as in "a.rle:3:1: warning: …", which is what editors expect.
func headline(label string, err error) string {
	if fault, ok := errors.AsType[*format.Error](err); ok && fault.File != "" {
		return strings.Replace(err.Error(), fault.Problem, label+fault.Problem, 1)
	}
	return label + err.Error()
}

// explain prints an error with its faulty line and its hints. If it has no
// hints, it gets fallbackHint.
func (s *session) explain(label string, err error, fallbackHint string) {
	const indent = "    "
	lines := []string{"life: " + headline(label, err)}
	if fault, ok := errors.AsType[*format.Error](err); ok && fault.Excerpt != "" {
		caret := strings.Repeat(" ", fault.Caret) + "^"
		lines = append(lines, indent+fault.Excerpt, indent+caret)
	}
	hints := []string{ownHint(err), flagHint(err)}
	hints = slices.DeleteFunc(hints, func(hint string) bool { return hint == "" })
	if len(hints) == 0 && fallbackHint != "" {
		hints = []string{fallbackHint}
	}
	for _, hint := range hints {
		lines = append(lines, "hint: "+hint)
	}
	s.say(lines...)
}

// ownHint returns the hint that an error carries, or "".
func ownHint(err error) string {
	if fault, ok := errors.AsType[*format.Error](err); ok {
		return fault.Hint
	}
	if fault, ok := errors.AsType[*rule.Error](err); ok {
		return fault.Hint
	}
	return ""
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
	_, _ = io.WriteString(s.stderr, text) // There is nowhere else to report a failure.
}
