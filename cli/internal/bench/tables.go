//go:build unix

package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const ruleLoader = "RuleLoader"

var underTables = []workload{
	{name: "Langtons-Loops, 5,000", pattern: "Loops/Langtons-Loops.rle", generations: 5000, algorithm: ruleLoader, summary: true, goal: 1.5},
	{name: "Evoloop, 4,096", pattern: "Loops/Evoloop.rle", generations: 4096, algorithm: ruleLoader, summary: true, goal: 1.5},
	{name: "SDSR-Loop, 8,192", pattern: "Loops/SDSR-Loop.rle", generations: 8192, algorithm: ruleLoader, summary: true, goal: 3},
	{name: "HPP-demo, 512", pattern: "Other-Rules/HPP-demo.rle", generations: 512, algorithm: ruleLoader, summary: true, goal: 3},
	{name: "WireWorld primes, 2^20", pattern: "WireWorld/primes.mc", generations: 1 << 20, algorithm: ruleLoader, summary: true, goal: 1.5},
	{name: "Devore-rep, 2^20", pattern: "Self-Rep/Devore/Devore-rep.rle", generations: 1 << 20, algorithm: ruleLoader, summary: true, goal: 1.5},
}

// rules returns the folder of Golly's tables, with the slash that bgolly needs.
func (b *bench) rules() string { return filepath.Join(b.patterns, "..", "Rules") + "/" }

// loading steps one cell once under each of Golly's tables, and prints the best,
// the median and the worst ratio.
func (b *bench) loading() error {
	files, _ := filepath.Glob(b.rules() + "*.rule")
	type row struct {
		name         string
		theirs, mine result
	}
	var rows []row
	for _, file := range files {
		name, in := strings.TrimSuffix(filepath.Base(file), ".rule"), b.file("cell.rle")
		if strings.HasSuffix(name, "-shared") { // it has colours for other tables
			continue
		}
		if err := os.WriteFile(in, []byte("x = 1, y = 1, rule = "+name+"\nA!\n"), 0o600); err != nil {
			return err
		}
		var times [2][]result
		for range 3 * b.rounds {
			for i, c := range []command{
				{"bgolly", "-q", "-q", "-a", ruleLoader, "-s", b.rules(), "-m", "1", in},
				{b.life, "step", "--rule", file, "--to", "csv", in},
			} {
				r, err := c.measure()
				if err != nil {
					return err
				}
				times[i] = append(times[i], r)
			}
		}
		median := func(results []result) result {
			return slices.SortedFunc(slices.Values(results), func(a, b result) int { return cmp.Compare(a.time, b.time) })[len(results)/2]
		}
		rows = append(rows, row{name, median(times[0]), median(times[1])})
	}
	if len(rows) == 0 {
		return fmt.Errorf("there are no tables in %s", b.rules())
	}
	slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(b.theirs.over(b.mine), a.theirs.over(a.mine)) })
	fmt.Printf("\n| Loading, of %d tables | bgolly | life | Ratio |\n|---|--:|--:|--:|\n", len(rows))
	for i, r := range rows {
		if rank := map[int]string{0: "Best", len(rows) / 2: "Median", len(rows) - 1: "Worst"}[i]; rank != "" {
			fmt.Printf("| %s: %s | %s | %s | **%.3g×** |\n", rank, r.name, brief(r.theirs.time), brief(r.mine.time), r.theirs.over(r.mine))
		}
	}
	return nil
}
