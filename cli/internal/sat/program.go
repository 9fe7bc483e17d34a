package sat

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/go-air/gini/z"

	"life/cli/internal/child"
)

// maxOutput is how many bytes a program may print. Solvers log a great deal in a long run.
const maxOutput = 256 << 20

// Program returns a solver that runs another program for each solution. The program
// gets the clauses in the DIMACS format, and answers as in the SAT competitions:
//
//	s SATISFIABLE
//	v 1 -2 3 0
func Program(name string, group *child.Group) Solver { return &program{name: name, group: group} }

type program struct {
	name  string
	group *child.Group

	literals  []Literal // of all the clauses, with [z.LitNull] after each
	clauses   int
	variables z.Var
}

func (p *program) Add(l Literal) {
	p.literals = append(p.literals, l)
	p.variables = max(p.variables, l.Var())
	if l == z.LitNull {
		p.clauses++
	}
}

func (p *program) Solve(ctx context.Context) (Model, error) {
	result, err := p.run(ctx)
	switch {
	case err != nil:
		return nil, err
	case ctx.Err() != nil:
		return nil, ctx.Err()
	}
	model, err := p.answer(result)
	if err != nil {
		return nil, fmt.Errorf("the solver %s %w", p.name, err)
	}
	return model, nil
}

// run gives the problem both as an argument and as stdin, since some solvers read only one.
func (p *program) run(ctx context.Context) (child.Result, error) {
	file, err := os.CreateTemp(p.group.Folder, "*.cnf")
	if err != nil {
		return child.Result{}, err
	}
	defer func() { _ = os.Remove(file.Name()) }() // Should this fail, the file goes with the group's folder.
	defer file.Close()
	if err := p.writeDIMACS(file); err != nil {
		return child.Result{}, err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return child.Result{}, err
	}
	return p.group.Run(ctx, child.Command{Args: []string{p.name, file.Name()}, Stdin: file, MaxOutput: maxOutput})
}

func (p *program) writeDIMACS(to io.Writer) error {
	// The writer keeps its first error for Flush to return.
	w := bufio.NewWriter(to)
	_, _ = fmt.Fprintf(w, "p cnf %d %d\n", p.variables, p.clauses)
	for _, l := range p.literals {
		if l == z.LitNull {
			_, _ = w.WriteString("0\n")
			continue
		}
		number := strconv.AppendInt(w.AvailableBuffer(), int64(l.Dimacs()), 10)
		_, _ = w.Write(append(number, ' '))
	}
	return w.Flush()
}

// answer reads what the program printed. Its errors complete a sentence that starts with the program's name.
func (p *program) answer(result child.Result) (Model, error) {
	// By custom, a solver's status is 10 if it found a solution and 20 if there is none.
	endedWell := slices.Contains([]int{0, 10, 20}, result.State.ExitCode())
	switch {
	case result.Stopped != nil:
		return nil, fmt.Errorf("printed more than the limit of %d MiB", maxOutput>>20)
	case !endedWell:
		return nil, fmt.Errorf("failed (%s)%s", result.State, quoteLastLine(result.Stderr))
	}

	var verdict string
	var values []string
	for line := range strings.Lines(string(result.Stdout)) {
		if rest, ok := strings.CutPrefix(line, "s "); ok {
			verdict += strings.TrimSpace(rest)
		}
		if rest, ok := strings.CutPrefix(line, "v "); ok {
			values = append(values, strings.Fields(rest)...)
		}
	}
	switch verdict {
	case "SATISFIABLE":
		return p.model(values)
	case "UNSATISFIABLE":
		return nil, nil
	case "UNKNOWN":
		return nil, errors.New("gave up, so the question is still open")
	}
	// CaDiCaL, for one, ends in this way when it reaches a limit.
	lastWords := cmp.Or(quoteLastLine(result.Stderr), quoteLastLine(result.Stdout))
	return nil, fmt.Errorf(`printed no answer, such as "s SATISFIABLE", so the question is still open%s`, lastWords)
}

// model reads the words of the "v" lines, and checks that they are a solution.
func (p *program) model(values []string) (Model, error) {
	if len(values) == 0 {
		return nil, errors.New(`said that there is a solution, but printed no "v" line`)
	}
	model := make(Model, p.variables+1)
	for _, value := range values {
		n, err := strconv.Atoi(value)
		if err != nil || n < -int(p.variables) || n > int(p.variables) {
			return nil, fmt.Errorf(`printed %.20q in a "v" line, which is not a variable of the problem`, value)
		}
		if n > 0 {
			model[n] = true
		}
	}
	if !p.isSatisfiedBy(model) {
		return nil, errors.New("gave a wrong answer, which does not satisfy the problem")
	}
	return model, nil
}

func (p *program) isSatisfiedBy(model Model) bool {
	clauseHolds := false
	for _, l := range p.literals {
		switch {
		case l != z.LitNull:
			clauseHolds = clauseHolds || model.Holds(l)
		case !clauseHolds:
			return false
		default:
			clauseHolds = false
		}
	}
	return true
}

// quoteLastLine returns the end of a sentence that shows a program's last words, if it had any.
func quoteLastLine(output []byte) string {
	text := strings.TrimSpace(string(output))
	if text == "" {
		return ""
	}
	return fmt.Sprintf("; its last line was %.200q", text[strings.LastIndexByte(text, '\n')+1:])
}
