package check

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"life/engine/cells"
	"life/format"
	"life/internal/plural"
)

// A Report is the verdict on a program.
type Report struct {
	// Neighbourhoods is how many of them the cases held.
	Neighbourhoods int
	// KeptIn names a file that holds the failing case as the program reads it, if there is one.
	KeptIn string

	program    *Program
	cases      int
	sizeVaried bool
	failedCase int    // the first, counted from 1, or 0 if all passed
	shown      trial  // the smallest that was found to fail in the same way
	input      []byte // that case, as the program reads it
	smallest   bool   // nothing can be taken away from it
	diagnosis  diagnosis
}

// Passed reports whether the program got every case right.
func (r *Report) Passed() bool { return r.failedCase == 0 }

// FailingCase returns the case that the report shows. In the format "" it is the
// bytes that the program was given.
func (r *Report) FailingCase(ctx context.Context, to format.Format) ([]byte, error) {
	if to == "" {
		return r.input, nil
	}
	return writeCase(ctx, r.shown.testCase, to)
}

// Text returns the report for a person to read.
func (r *Report) Text() string {
	if r.Passed() {
		return "passed " + plural.Count(int64(r.cases), "case") + "\n"
	}
	var text strings.Builder
	grid := "A grid"
	if r.smallest {
		grid = "The smallest grid"
	}
	fmt.Fprintf(&text, "wrong on case %d of %d. %s that shows it:\n\n", r.failedCase, r.cases, grid)
	text.WriteString(r.picture() + "\n")
	text.WriteString(format.Plain(r.problem()) + "\n")

	if r.shown.fault == badOutput || r.shown.fault.isSlow() {
		writeOutput(&text, "stdout", r.shown.stdout)
	}
	writeOutput(&text, "stderr", r.shown.stderr)

	if r.diagnosis.cause == "" {
		text.WriteString("cause: unknown. No one mistake explains every answer, so there may be several.\n")
	} else {
		fmt.Fprintf(&text, "cause: %s\n", r.diagnosis.explanation)
	}
	if command := r.command(); command != "" {
		fmt.Fprintf(&text, "repeat: %s\n", command)
	}
	return text.String()
}

// Hint returns a flag that may be what the check lacks, if there is one.
func (r *Report) Hint() string {
	everyCellDies := r.diagnosis.rule == "B/S"
	hasRightWidth := r.shown.answer != nil && r.shown.answer.cols == r.shown.cols
	printedNothing := len(r.shown.stdout) == 0 && !r.program.uses(outWord)
	mayHaveOtherSymbols := r.shown.fault == badOutput && !hasRightWidth && !printedNothing
	switch {
	case r.sizeVaried && r.shown.fault == badOutput && r.shown.answer != nil:
		return "the size of the grid varies from case to case; if the program has one size, give it with --dimensions"
	case (mayHaveOtherSymbols || everyCellDies) && !r.program.Dialect.Symbols.given():
		return "if the program has symbols of its own, name them, dead first, as in --symbols '.#'"
	case r.shown.fault == timedOut:
		return "if the program is only slow, raise --timeout"
	case r.shown.fault == crashed && r.failedCase == 1:
		return "the program gets an x/o grid of any size on stdin, unless --to, --symbols, --dimensions or {file} says otherwise"
	case r.command() == "":
		return "-o FILE keeps the case, which is too large to show as a command"
	}
	return ""
}

func writeOutput(text *strings.Builder, stream string, lines []string) {
	if len(lines) == 0 {
		return
	}
	fmt.Fprintf(text, "its %s ends with:\n", stream)
	for _, line := range lines {
		text.WriteString(strings.TrimRight("    "+line, " ") + "\n")
	}
}

// problem says what went wrong in the case that is shown.
func (r *Report) problem() string {
	t := r.shown
	if t.fault != wrongCells {
		return t.problem
	}
	after := "after " + plural.Count(t.generations, "generation")
	if !t.answer.placed {
		return after + ", the answer has another shape"
	}
	p, _ := t.expected.FirstDifference(t.answer.cells)
	return fmt.Sprintf("%s, row %d, column %d should be %s, but is %s (counted from 0 at the top left)",
		after, p.Y, p.X, stateName(t.expected.At(p)), stateName(t.answer.cells.At(p)))
}

func stateName(state cells.State) string {
	switch state {
	case cells.Dead:
		return "dead"
	case cells.Alive:
		return "alive"
	}
	return fmt.Sprint("in state ", state)
}

// jsonReport has the keys of the report. What does not apply is null.
type jsonReport struct {
	Passed      bool         `json:"passed"`
	Cases       int          `json:"cases"`
	Cause       *cause       `json:"cause"`
	Rule        *string      `json:"rule"`
	Explanation *string      `json:"explanation"`
	Failure     *jsonFailure `json:"failure"`
}

type jsonFailure struct {
	Case        int      `json:"case"`
	Rows        int64    `json:"rows"`
	Cols        int64    `json:"cols"`
	Generations int64    `json:"generations"`
	Input       string   `json:"input"`
	Problem     string   `json:"problem"`
	Stderr      []string `json:"stderr"`
	Repeat      *string  `json:"repeat"`
}

// JSON returns the report as one line.
func (r *Report) JSON() string {
	report := jsonReport{
		Passed:      r.Passed(),
		Cases:       r.cases,
		Cause:       orNull(r.diagnosis.cause),
		Rule:        orNull(r.diagnosis.rule),
		Explanation: orNull(r.diagnosis.explanation),
	}
	if !r.Passed() {
		report.Failure = &jsonFailure{
			Case:        r.failedCase,
			Rows:        r.shown.rows,
			Cols:        r.shown.cols,
			Generations: r.shown.generations,
			Input:       string(r.input),
			Problem:     r.problem(),
			Stderr:      append([]string{}, r.shown.stderr...),
			Repeat:      orNull(r.command()),
		}
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(report) // Strings and numbers can always be encoded.
	return text.String()
}

func orNull[Text ~string](text Text) *Text {
	if text == "" {
		return nil
	}
	return &text
}
