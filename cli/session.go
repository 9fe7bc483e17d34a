package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"life/cli/internal/interrupt"
	"life/cli/internal/stdio"
	"life/pipe"
)

// A session is one run of the program: its streams, and how it ends.
type session struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	stdoutIsFile   bool
	messages       sync.Mutex // held while a message is written

	settings
	command       string // as it is called in messages, such as "life run"
	failureStatus int
	strict        bool // whether the command was given --strict
	inputs        []*pipe.Input
	operands      []operand      // the patterns that were read besides the inputs
	saveName      string         // of the file that --save will write, if any
	failures      *pipe.Failures // nil unless bad inputs are passed over

	// inPositionalForm is set for the x/o program's command line. That program takes
	// every blank in a drawing for a dead cell.
	inPositionalForm bool

	// ctx ends on a quit key, a signal or a closed pipe. Its cause is an exitStatus.
	ctx  context.Context
	stop context.CancelCauseFunc

	interrupts  *interrupt.Catcher
	interrupted atomic.Bool // A signal has been caught.
	cleanups    cleanups

	// needsTimeToStop is set if the command has something to save or discard when it is stopped.
	needsTimeToStop atomic.Bool
	// writesElsewhere is set if the result does not go to stdout, so that no reader is needed there.
	writesElsewhere atomic.Bool
	// metersWork is set if the progress line shows work on the frames, and not their reading.
	metersWork atomic.Bool
	// readerLeft is set once nothing reads stdout any more. The session then ends in silence.
	readerLeft atomic.Bool
}

func newSession(stdin io.Reader, stdout, stderr io.Writer) *session {
	s := &session{
		stdin:         stdin,
		stdout:        stdout,
		stderr:        stderr,
		stdoutIsFile:  stdio.Mode(stdout).IsRegular(),
		command:       "life",
		failureStatus: statusFailure,
	}
	s.ctx, s.stop = context.WithCancelCause(context.Background())
	s.interrupts = interrupt.NewCatcher(s.handleSignal)
	return s
}

// supervise runs a command and then its cleanups, and returns the exit status.
func (s *session) supervise(command func() error) int {
	defer s.interrupts.Stop()
	defer s.stop(nil)
	stdio.IgnoreBrokenPipes()

	done := make(chan error, 1)
	go func() { done <- command() }()
	result := s.await(done)
	if s.ctx.Err() != nil {
		result = context.Cause(s.ctx)
	}
	if stdio.IsBrokenPipe(result) {
		s.readerLeft.Store(true)
		result = nil
	}

	failed := isFailure(result)
	if err := s.cleanups.run(failed); err != nil && !failed {
		result = err
	}
	return s.report(result)
}

// await returns the command's result, or nil if the session ends first.
func (s *session) await(done <-chan error) error {
	const pollInterval = 50 * time.Millisecond
	var poll <-chan time.Time
	stdout, _ := s.stdout.(*os.File)
	if stdio.IsPipe(stdout) {
		poll = time.Tick(pollInterval)
	}
	for {
		select {
		case result := <-done:
			return result
		case <-poll:
			if !s.writesElsewhere.Load() && stdio.ReaderLeft(stdout) {
				s.readerLeft.Store(true)
				s.stop(exitStatus(0))
			}
		case <-s.ctx.Done():
			s.awaitStop(done)
			return nil
		}
	}
}

// awaitStop gives a stopped command a limited time to return. It may never do so,
// since it can be blocked in a read or a write that nothing can cancel.
func (s *session) awaitStop(done <-chan error) {
	limit := 20 * time.Millisecond
	if s.needsTimeToStop.Load() {
		limit = time.Second
	}
	select {
	case <-done:
	case <-time.After(limit):
	}
}

// catchSignals makes a signal end the session in order, instead of killing the process.
func (s *session) catchSignals() { s.interrupts.Start() }

// handleSignal stops the session. A second signal ends the process at once, since
// a cleanup may be slow or blocked. Temporary files are removed even then.
func (s *session) handleSignal(which syscall.Signal) {
	if isSecond := s.interrupted.Swap(true); isSecond {
		Exit(int(killedBy(which)))
	}
	s.stop(killedBy(which))
}

// onExit adds a cleanup, which runs however the session ends, latest first. It
// is told whether the command failed.
func (s *session) onExit(cleanup func(failed bool) error) {
	s.catchSignals()
	s.cleanups.add(cleanup)
}

// atExit is [session.onExit] for a cleanup that cannot fail.
func (s *session) atExit(cleanup func()) {
	s.onExit(func(bool) error {
		cleanup()
		return nil
	})
}

func (s *session) print(text string) error {
	_, err := io.WriteString(s.stdout, text)
	return err
}

// cleanups are the functions to call as a session ends.
type cleanups struct {
	mu      sync.Mutex
	waiting []func(failed bool) error
	closed  bool // The session has ended.
}

// add keeps a cleanup for later. A command that did not stop in time may add one
// after the session has ended. That one runs at once, as after a failure, so that
// it undoes what was begun and saves nothing.
func (c *cleanups) add(cleanup func(failed bool) error) {
	c.mu.Lock()
	isLate := c.closed
	if !isLate {
		c.waiting = append(c.waiting, cleanup)
	}
	c.mu.Unlock()
	if isLate {
		_ = cleanup(true) // The exit status has been decided, so an error changes nothing.
	}
}

// run calls the cleanups, latest first. It returns the error of the earliest added that failed.
func (c *cleanups) run(failed bool) error {
	c.mu.Lock()
	c.closed = true
	waiting := c.waiting
	c.mu.Unlock()

	var err error
	for _, cleanup := range slices.Backward(waiting) {
		err = cmp.Or(cleanup(failed), err)
	}
	return err
}
