// Package child runs another program so that it cannot do lasting harm by accident.
// Its time and its output are limited, and whatever it starts ends with it.
package child

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// ErrTooMuchOutput says that a program was ended because it printed more than its limit.
var ErrTooMuchOutput = errors.New("the program printed too much")

// A StartError says that a program could not be started at all.
type StartError struct {
	Program string
	Cause   error
}

// NewStartError keeps only the innermost error, since its wrappers would name the program a second time.
func NewStartError(program string, err error) *StartError {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return &StartError{Program: program, Cause: err}
}

func (e *StartError) Error() string { return "cannot start " + e.Program + ": " + e.Cause.Error() }
func (e *StartError) Unwrap() error { return e.Cause }

// A Command is one run of a program, with no shell.
type Command struct {
	Args      []string // the program, and then its arguments
	Stdin     *os.File // nil for an empty one
	MaxOutput int      // in bytes, for stdout and for stderr
}

// A Result is what became of a program that was started.
type Result struct {
	Stdout, Stderr []byte
	// Stopped is why the program was killed: [ErrTooMuchOutput], or the cause of the
	// context's end. It is nil if the program ended by itself.
	Stopped error
	// State tells how it ended.
	State *os.ProcessState
}

// Run runs the program until it ends or ctx does. An error means that it did not start.
func (g *Group) Run(ctx context.Context, c Command) (Result, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	stdout, err := newCapture(c.MaxOutput, stop)
	if err != nil {
		return Result{}, err
	}
	defer stdout.close()
	stderr, err := newCapture(c.MaxOutput, stop)
	if err != nil {
		return Result{}, err
	}
	defer stderr.close()

	process := exec.CommandContext(ctx, c.Args[0], c.Args[1:]...)
	process.Stdout = stdout.writer
	process.Stderr = stderr.writer
	if c.Stdin != nil {
		process.Stdin = c.Stdin
	}
	process.Cancel = func() error { return killTree(process.Process) }
	mark, err := g.start(process)
	if err != nil {
		if ctx.Err() != nil {
			return Result{Stopped: context.Cause(ctx)}, nil
		}
		return Result{}, NewStartError(c.Args[0], err)
	}

	var reading sync.WaitGroup
	reading.Go(stdout.read)
	reading.Go(stderr.read)
	_ = process.Wait() // The state below says all that this error would.
	stopped := context.Cause(ctx)

	// Reading ends only when every process that inherited the pipes has ended. Killing the
	// tree usually sees to that. If the pipes stay open, some process has left the tree, so
	// it is found by its mark. If even that fails, the pipes are closed from this end.
	g.finish(process.Process)
	strays := time.AfterFunc(20*time.Millisecond, func() { killMarked(mark) })
	defer strays.Stop()
	giveUp := time.AfterFunc(2*time.Second, func() {
		stdout.close()
		stderr.close()
	})
	defer giveUp.Stop()
	reading.Wait()

	if stopped == nil && (stdout.hasOverflowed() || stderr.hasOverflowed()) {
		stopped = ErrTooMuchOutput
	}
	return Result{Stdout: stdout.data, Stderr: stderr.data, Stopped: stopped, State: process.ProcessState}, nil
}

// A capture keeps what a program writes to a pipe, up to a limit.
type capture struct {
	reader, writer *os.File
	limit          int
	stop           context.CancelCauseFunc // ends the program

	data []byte
}

func newCapture(limit int, stop context.CancelCauseFunc) (*capture, error) {
	reader, writer, err := os.Pipe()
	return &capture{reader: reader, writer: writer, limit: limit, stop: stop}, err
}

// read must be called once the program has started, and has its own copy of the writer.
func (c *capture) read() {
	c.writer.Close()
	// The only error is that the pipe was closed, and what came before that still counts.
	c.data, _ = io.ReadAll(io.LimitReader(c.reader, int64(c.limit)+1))
	if c.hasOverflowed() {
		c.stop(ErrTooMuchOutput)
	}
}

func (c *capture) hasOverflowed() bool { return len(c.data) > c.limit }

func (c *capture) close() {
	c.reader.Close()
	c.writer.Close()
}
