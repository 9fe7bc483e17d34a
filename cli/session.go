package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"life/cli/internal/stdio"
	"life/cli/internal/terminal"
	"life/engine"
	"life/pipe"
)

// A session is one run of the program: its streams, and how it ends.
type session struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	command        string         // as it is called in messages
	engine         engine.Options // for stepping on the side, as for an apgcode
	output         string         // the value of -o, for commands that write patterns
	inputs         []*pipe.Input
	failures       *pipe.Failures // nil unless bad inputs are passed over
	failureStatus  int
	start          time.Time
	stdoutIsFile   bool

	// ctx ends, with an exitStatus as its cause, on a quit key, a signal or a closed pipe.
	ctx  context.Context
	stop context.CancelCauseFunc

	messages        sync.Mutex
	signals         sync.Once
	needsTimeToStop atomic.Bool // there is something to save, so the command gets time to stop
	writesElsewhere atomic.Bool // so it does not matter whether stdout is read
	metersWork      atomic.Bool // so the progress of reading gives way
	readerLeft      atomic.Bool // of stdout, so the session must end in silence
	mu              sync.Mutex
	cleanups        []func(failed bool) error
}

func newSession(stdin io.Reader, stdout, stderr io.Writer) *session {
	s := &session{stdin: stdin, stdout: stdout, stderr: stderr, command: "life", failureStatus: statusFailure, start: time.Now()}
	s.stdoutIsFile = stdio.Mode(stdout).IsRegular()
	s.ctx, s.stop = context.WithCancelCause(context.Background())
	return s
}

// What only a longer job needs is put off for this long.
const shortJob = 10 * time.Millisecond

// supervise runs a command and then its cleanups. A command may be blocked in a
// read or a write that nothing can cancel, so when the session ends it is given
// only a moment to return.
func (s *session) supervise(command func() error) int {
	defer s.stop(nil)
	stdio.IgnoreBrokenPipes()
	defer time.AfterFunc(shortJob, tuneCollector).Stop()
	done := make(chan error, 1)
	go func() { done <- command() }()
	err := s.await(done)
	if s.ctx.Err() != nil {
		err = context.Cause(s.ctx)
	}
	if stdio.IsBrokenPipe(err) {
		s.readerLeft.Store(true)
		err = nil
	}
	_, stopped := errors.AsType[exitStatus](err)
	failed := err != nil && !stopped

	s.mu.Lock() // for good: a command that was left behind may add no more
	var cleanupErr error
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanupErr = cmp.Or(cleanup(failed), cleanupErr)
	}
	if !failed && cleanupErr != nil {
		err = cleanupErr
	}
	return s.report(err)
}

func (s *session) await(done <-chan error) error {
	const pollPipe, moment, timeToSave = 50 * time.Millisecond, 20 * time.Millisecond, time.Second
	var poll <-chan time.Time
	out, _ := s.stdout.(*os.File)
	if stdio.IsPipe(out) {
		poll = time.Tick(pollPipe)
	}
	for s.ctx.Err() == nil {
		select {
		case err := <-done:
			return err
		case <-poll:
			if !s.writesElsewhere.Load() && stdio.ReaderLeft(out) {
				s.readerLeft.Store(true)
				s.stop(exitStatus(0))
			}
		case <-s.ctx.Done():
		}
	}
	wait := moment
	if s.needsTimeToStop.Load() {
		wait = timeToSave
	}
	select {
	case <-done:
	case <-time.After(wait):
	}
	return nil
}

// catchSignals makes signals end the session in order, instead of the process.
func (s *session) catchSignals() {
	s.signals.Do(func() {
		terminal.CatchSignals(s.ctx, func(which syscall.Signal) { s.stop(killedBy(which)) })
	})
}

// onExit adds a cleanup, which runs however the session ends, latest first. It
// is told whether the command failed.
func (s *session) onExit(cleanup func(failed bool) error) {
	s.catchSignals()
	s.addCleanup(cleanup)
}

// addCleanup is [session.onExit] for what the death of the process would do as well.
func (s *session) addCleanup(cleanup func(failed bool) error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cleanups = append(s.cleanups, cleanup)
}

// atExit is [session.onExit] for a cleanup that cannot fail.
func (s *session) atExit(cleanup func()) {
	s.onExit(func(bool) error {
		cleanup()
		return nil
	})
}

// killedBy returns the status that a shell reports for a signal.
func killedBy(which syscall.Signal) exitStatus { return exitStatus(128 + int(which)) }

func (s *session) print(text string) error {
	_, err := io.WriteString(s.stdout, text)
	return err
}
