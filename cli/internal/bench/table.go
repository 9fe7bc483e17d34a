//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"
)

// A table is some rows that are measured in one way.
type table struct {
	name    string // for the flag -only
	columns []string
	rows    []row
}

// A row is one job.
type row struct {
	name string
	// measure returns the cells that follow the name.
	measure func() ([]string, error)
}

// errNoCorpus leaves a row out, and does not end the benchmark.
var errNoCorpus = errors.New("LIFE_CORPUS is not set")

// print measures the rows whose names are chosen, and prints each as soon as it is done.
func (t table) print(chosen *regexp.Regexp) error {
	printHeading := true
	for _, r := range t.rows {
		title := t.name + ": " + r.name
		if !chosen.MatchString(title) {
			continue
		}
		cells, err := r.measure()
		if errors.Is(err, errNoCorpus) {
			fmt.Fprintf(os.Stderr, "bench: leaving out %s, since %v\n", title, err)
			continue
		}
		if err != nil {
			return fmt.Errorf("%s: %w", title, err)
		}
		if printHeading {
			fmt.Printf("\n| %s |\n", strings.Join(t.columns, " | "))
			fmt.Printf("|---|%s\n", strings.Repeat("--:|", len(t.columns)-1))
			printHeading = false
		}
		fmt.Printf("| %s | %s |\n", r.name, strings.Join(cells, " | "))
	}
	return nil
}

// rowsOf makes a row of each workload. The measure gets the file to start from.
func (b *bench) rowsOf(workloads []workload, measure func(w workload, input string) ([]string, error)) []row {
	var rows []row
	for _, w := range workloads {
		rows = append(rows, row{w.name, func() ([]string, error) {
			input, err := b.input(w)
			if err != nil {
				return nil, err
			}
			return measure(w, input)
		}})
	}
	return rows
}

func timeCell(d time.Duration) string {
	if d >= time.Second {
		return fmt.Sprintf("%.3g s", d.Seconds())
	}
	return fmt.Sprintf("%.3g ms", d.Seconds()*1000)
}

func ratioCell(ratio float64) string { return fmt.Sprintf("%.3g×", ratio) }

func memoryCell(r result) string { return fmt.Sprintf("%d MB", r.megabytes) }

// goalCell says whether a ratio has reached its goal. A goal of 0 is none.
func goalCell(ratio, goal float64) string {
	if goal == 0 {
		return ""
	}
	return verdictCell(ratioCell(goal), ratio >= goal)
}

func verdictCell(goal string, met bool) string {
	if met {
		return goal
	}
	return goal + ", MISSED"
}
