package check

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"life/cli/internal/child"
	"life/engine/cells"
	"life/engine/rule"
	"life/format"
	"life/internal/geometry"
)

var (
	eightByEight = Task{Grid: rule.Grid{Rows: 8, Cols: 8}, Generations: 1}
	anySize      = Task{}
	torus        = Task{Grid: rule.Grid{Topology: rule.Torus}}
	plane        = Task{Plane: true, Generations: 1}
	fourSteps    = Task{Grid: rule.Grid{Rows: 9, Cols: 12}, Generations: 4}
)

func studentWith(t *testing.T, faults string) *Program {
	group, err := child.NewGroup()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = group.Close() })
	args := append([]string{os.Args[0], "student", generationsWord}, strings.Fields(faults)...)
	return &Program{Args: args, Dialect: Dialect{To: format.XO}, Timeout: time.Minute, Group: group}
}

func runCheck(t *testing.T, task Task, program *Program, jobs int) *Report {
	t.Helper()
	if task.Cases == 0 {
		task.Cases = 50
	}
	checker := Checker{Task: task, Program: program, Jobs: jobs, Progress: func(string, int64, int64) {}}
	report, err := checker.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestARightProgramPasses(t *testing.T) {
	for faults, task := range map[string]Task{"": anySize, "wraps": torus} {
		if report := runCheck(t, task, studentWith(t, faults), 0); !report.Passed() {
			t.Error(report.Text())
		}
	}
}

func TestEachCauseIsNamed(t *testing.T) {
	for i, c := range []struct {
		faults string
		task   Task
		cause  cause
		says   string
	}{
		{"counts-itself", eightByEight, causeRule, "B3/S12, but should run B3/S23. That comes from counting the cell itself"},
		{"highlife", anySize, causeRule, "comes alive with 3 or 6 live neighbours"},
		{"highlife", fourSteps, causeRule, "B36/S23"},
		{"survives-eight", eightByEight, causeRule, "B3/S238"},
		{"forgets-one", eightByEight, causeRule, "each of the eight is counted once"},
		{"wraps", eightByEight, causeEdges, "the edges wrap round, but should be dead"},
		{"python", anySize, causeEdges, "the top and left edges wrap round, but should be dead. In Python, index -1 is the last row."},
		{"", torus, causeEdges, "do not wrap"},
		{"", Task{Grid: rule.Grid{Topology: rule.Torus}, Generations: 1}, causeEdges, "do not wrap"},
		{"", plane, causeEdges, "there should be no edges"},
		{"frozen-border", fourSteps, causeEdges, "the border never change"},
		{"dead-corner", eightByEight, causeEdges, "right away from the edges"},
		{"in-place", anySize, causeInPlace, "overwrites"},
		{"in-place wraps", torus, causeInPlace, "overwrites"},
		{"transposed", eightByEight, causeTransposed, "swaps rows and columns"},
		{"transposed", anySize, causeTransposed, "swaps rows and columns"},
		{"upside-down", anySize, causeFlipped, "upside down"},
		{"one-more", anySize, causeGenerations, "one generation too many"},
		{"one-fewer", eightByEight, causeGenerations, "one generation too few"},
		{"crash-in-corner", eightByEight, causeCrash, "exit status 3\nits stderr ends with:\n    IndexError: out of range\ufffd\n"},
		{"loses-a-row", eightByEight, causeOutput, "is 7 by 8, but should be 8 by 8"},
		{"deaf", eightByEight, causeOutput, "    Hello, world!"},
		{"flood", eightByEight, causeOutput, "stopped after 16 MiB"},
	} {
		if testing.Short() && i%5 != 0 {
			continue
		}
		t.Run(c.faults, func(t *testing.T) {
			report := runCheck(t, c.task, studentWith(t, c.faults), 0)
			if report.diagnosis.cause != c.cause || !strings.Contains(report.Text(), c.says) {
				t.Errorf("want the cause %q and the words %q, but got %q in:\n%s", c.cause, c.says, report.diagnosis.cause, report.Text())
			}
		})
	}
}

func TestTwoFaultsGetNoCause(t *testing.T) {
	for i, faults := range []string{
		"counts-itself wraps", "highlife python", "in-place wraps", "in-place counts-itself", "one-more frozen-border",
		"transposed one-more", "upside-down highlife", "crash-in-corner highlife", "survives-eight dead-corner",
	} {
		if testing.Short() && i > 0 {
			break
		}
		t.Run(faults, func(t *testing.T) {
			report := runCheck(t, eightByEight, studentWith(t, faults), 0)
			if report.Passed() || report.diagnosis != (diagnosis{}) {
				t.Error(report.Text())
			}
		})
	}
}

func TestNoCellCanBeTakenFromTheCaseShown(t *testing.T) {
	// Only a dead cell with six neighbours shows this fault.
	report := runCheck(t, anySize, studentWith(t, "highlife"), 0)
	shown := report.shown
	if shown.start.Count() != 6 || shown.box() != cells.Box(0, 0, 4, 4) || shown.generations != 1 {
		t.Error(report.Text())
	}
}

func TestTheReportIsTheSameForAnyNumberOfJobs(t *testing.T) {
	alone := runCheck(t, anySize, studentWith(t, "in-place"), 1).Text()
	together := runCheck(t, anySize, studentWith(t, "in-place"), 5).Text()
	if alone != together {
		t.Errorf("one job:\n%s\nfive jobs:\n%s", alone, together)
	}
}

func TestAProgramThatHangsIsRunNoFurther(t *testing.T) {
	program := studentWith(t, "hang")
	program.Timeout = 50 * time.Millisecond
	task := eightByEight
	task.Cases = 100
	runs := 0
	report, err := Checker{Task: task, Program: program, Progress: func(string, int64, int64) { runs++ }}.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if report.diagnosis.cause != causeTimeout || runs != 1 {
		t.Errorf("after %d runs:\n%s", runs, report.Text())
	}
}

func TestAProgramThatAlwaysFailsIsNotRunOnEveryCase(t *testing.T) {
	task := eightByEight
	task.Cases = 100
	runs := 0
	program := studentWith(t, "crash-at-once")
	report, err := Checker{Task: task, Program: program, Progress: func(string, int64, int64) { runs++ }}.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if report.diagnosis.cause != causeCrash || runs != len(designs) {
		t.Errorf("after %d runs:\n%s", runs, report.Text())
	}
}

func TestWhatAProgramForksEndsWithIt(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux lists the environment of processes")
	}
	mark := "CHECK_TEST=" + t.TempDir()
	t.Setenv("CHECK_TEST", strings.TrimPrefix(mark, "CHECK_TEST="))
	task := eightByEight
	task.Cases = 4
	if report := runCheck(t, task, studentWith(t, "fork"), 0); !report.Passed() {
		t.Error(report.Text())
	}
	files, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, file := range files {
		if environment, _ := os.ReadFile(file); strings.Contains(string(environment), mark) {
			t.Errorf("the process of %s still runs", file)
		}
	}
}

func TestTheCasesHoldEveryNeighbourhood(t *testing.T) {
	for _, grid := range []rule.Grid{{}, {Rows: 8, Cols: 8}, {Rows: 6, Cols: 6}, {Rows: 3, Cols: 20}} {
		for rng := range uint64(5) {
			cases, covered, err := Task{Grid: grid, Cases: 100, RNG: rng}.makeCases(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			squares := map[string]bool{}
			for _, c := range cases {
				for p := range geometry.Points(c.box().Grow(-1)) {
					squares[strings.Join(panel{cells: c.start, box: squareAround(p)}.lines(Symbols{}), "")] = true
				}
			}
			if len(squares) != Neighbourhoods || covered != Neighbourhoods {
				t.Errorf("grid %q, --rng %d: the cases hold %d neighbourhoods, and claim %d", grid, rng, len(squares), covered)
			}
		}
	}
}
