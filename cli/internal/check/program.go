package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"life/cli/internal/child"
)

// The words in a program's arguments that each case fills in.
const (
	fileWord        = "{file}"
	outWord         = "{out}"
	rowsWord        = "{rows}"
	colsWord        = "{cols}"
	generationsWord = "{gens}"
)

// maxOutput limits what one run prints, and the size of the file that it writes.
const maxOutput = 16 << 20

var errTimeout = errors.New("the run took too long")

// A Program is the one that is tested.
type Program struct {
	Args    []string // the program and its arguments, with words such as {file} in them
	Dialect Dialect
	Timeout time.Duration
	Group   *child.Group // runs it, and holds a folder for each run
}

// TakesGenerations reports whether the program is told how far to step.
func (p *Program) TakesGenerations() bool { return p.uses(generationsWord) }

func (p *Program) uses(word string) bool {
	return slices.ContainsFunc(p.Args, func(arg string) bool { return strings.Contains(arg, word) })
}

// argsFor returns the command line for a case, given the paths of its two files.
func (p *Program) argsFor(c testCase, inFile, outFile string) []string {
	words := strings.NewReplacer(
		fileWord, inFile,
		outWord, outFile,
		rowsWord, strconv.FormatInt(c.rows, 10),
		colsWord, strconv.FormatInt(c.cols, 10),
		generationsWord, strconv.FormatInt(c.generations, 10))
	var args []string
	for _, arg := range p.Args {
		args = append(args, words.Replace(arg))
	}
	return args
}

// try runs the program on one case, and judges what it does.
func (p *Program) try(ctx context.Context, c testCase) (trial, error) {
	expected, err := c.step(ctx)
	if err != nil {
		return trial{}, err
	}
	folder, err := os.MkdirTemp(p.Group.Folder, "")
	if err != nil {
		return trial{}, err
	}
	defer os.RemoveAll(folder)
	result, err := p.run(ctx, c, folder)
	if err != nil {
		return trial{}, err
	}
	if ctx.Err() != nil {
		return trial{}, ctx.Err()
	}

	t := trial{testCase: c, expected: expected}
	p.judge(&t, result, folder)
	if t.failed() {
		t.stdout = lastLines(result.Stdout, folder)
		t.stderr = lastLines(result.Stderr, folder)
	}
	return t, nil
}

// run runs the program once, with its files in a folder of its own.
func (p *Program) run(ctx context.Context, c testCase, folder string) (child.Result, error) {
	inFile := filepath.Join(folder, p.Dialect.inName())
	outFile := filepath.Join(folder, p.Dialect.outName())
	input, err := p.Dialect.write(ctx, c)
	if err != nil {
		return child.Result{}, err
	}
	if err := os.WriteFile(inFile, input, 0o600); err != nil {
		return child.Result{}, err
	}

	command := child.Command{Args: p.argsFor(c, inFile, outFile), MaxOutput: maxOutput}
	if !p.uses(fileWord) {
		// Stdin is a file, since writing to a pipe would block or fail if the program never read it.
		command.Stdin, err = os.Open(inFile)
		if err != nil {
			return child.Result{}, err
		}
		defer command.Stdin.Close()
	}

	ctx, cancel := context.WithTimeoutCause(ctx, p.Timeout, errTimeout)
	defer cancel()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if p.uses(outWord) {
		go limitFile(ctx, outFile, stop)
	}
	return p.Group.Run(ctx, command)
}

// limitFile stops a run whose file grows past the limit, before it fills the disk.
func limitFile(ctx context.Context, name string, stop context.CancelCauseFunc) {
	ticks := time.Tick(20 * time.Millisecond)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		if info, err := os.Stat(name); err == nil && info.Size() > maxOutput {
			stop(child.ErrTooMuchOutput)
		}
	}
}

// judge sets a trial's answer and its fault.
func (p *Program) judge(t *trial, result child.Result, folder string) {
	text := result.Stdout
	err := result.Stopped
	if err == nil && !result.State.Success() {
		t.fault = crashed
		t.problem = "the program failed with " + result.State.String()
		return
	}
	if err == nil && p.uses(outWord) {
		text, err = readAnswerFile(filepath.Join(folder, p.Dialect.outName()))
	}
	if err == nil {
		t.answer, err = p.Dialect.read(text, t.testCase)
		if t.mayHaveDrawnNothing() {
			t.answer = noCells(t.testCase)
			err = nil
		}
	}

	switch {
	case errors.Is(err, errTimeout):
		t.fault = timedOut
		t.problem = fmt.Sprintf("the program did not end within %s", p.Timeout)
	case errors.Is(err, child.ErrTooMuchOutput):
		t.fault = flooded
		t.problem = fmt.Sprintf("the program was stopped after %d MiB of output", maxOutput>>20)
	case err != nil:
		t.fault = badOutput
		t.problem = err.Error()
	case !t.answer.fits(t.testCase):
		t.fault = badOutput
		t.problem = fmt.Sprintf("the program's last grid is %d by %d, but should be %d by %d (rows by columns)",
			t.answer.rows, t.answer.cols, t.rows, t.cols)
	case !t.answer.shows(t.expected):
		t.fault = wrongCells
	}
}

// mayHaveDrawnNothing reports whether a program on the plane may rightly have printed no
// last grid, as no cell is alive. Its output then has only titles, or the earlier generations.
func (t trial) mayHaveDrawnNothing() bool {
	if !t.onPlane() || !t.expected.Empty() {
		return false
	}
	if t.answer == nil {
		return true
	}
	mayBeEarlier := t.generations > 1 || t.answer.shows(t.start)
	return mayBeEarlier && t.answer.endsInText
}

func readAnswerFile(name string) ([]byte, error) {
	// Opening anything else, such as a named pipe, might wait for ever.
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil, errors.New("the program did not write the file " + outWord)
	}
	file, err := os.Open(name)
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("the file %s cannot be read: %w", outWord, path.Err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxOutput+1))
	if len(text) > maxOutput {
		return nil, child.ErrTooMuchOutput
	}
	return text, err
}
