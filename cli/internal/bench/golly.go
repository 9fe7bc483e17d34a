//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"strconv"
)

// stepsBesideGolly races `life step` with bgolly's best algorithm.
func (b *bench) stepsBesideGolly(name string, workloads []workload) table {
	return table{
		name:    name,
		columns: []string{"Pattern, generations", "bgolly", "life", "Times as fast", "bgolly's memory", "life's", "Goal"},
		rows:    b.rowsOf(workloads, b.raceStep),
	}
}

func (b *bench) raceStep(w workload, input string) ([]string, error) {
	// The results must agree before their times count.
	extension := ".rle"
	if w.summary {
		extension = ".mc"
	}
	theirFile := b.file("golly" + extension)
	ourFile := b.file("life" + extension)
	theirs := b.gollyStep(w, "-o", theirFile, input)
	ours := w.step(b.life, input, "-o", ourFile)
	same := command{b.life, "diff", "--ignore", "position,generation", theirFile, ourFile}
	if err := runAll(theirs, ours, same); err != nil {
		return nil, err
	}

	if w.summary {
		theirs = b.gollyStep(w, input)
		ours = w.step(b.life, input, "-o", b.file("life.csv"))
	}
	results, err := race(b.rounds, theirs, ours)
	if err != nil {
		return nil, err
	}
	return gollyCells(results[0], results[1], w.goal), nil
}

func gollyCells(golly, life result, goal float64) []string {
	ratio := golly.over(life)
	return []string{timeCell(golly.time), timeCell(life.time), ratioCell(ratio), memoryCell(golly), memoryCell(life), goalCell(ratio, goal)}
}

// gollyStep returns the command with which bgolly steps a workload fastest.
func (b *bench) gollyStep(w workload, args ...string) command {
	c := command{"bgolly", "-q", "-q", "-M", "4000", "-a", w.algorithm, "-m", w.count()}
	switch w.algorithm {
	case ruleLoader:
		// The name of the folder of tables must end in a slash.
		c = append(c, "-s", filepath.Join(b.patterns, "..", "Rules")+"/")
	case quickLife, generations, largerThanLife:
		// These would otherwise stop at every generation.
		c = append(c, "-i", strconv.FormatInt(max(w.generations, 1), 10))
	}
	return append(c, args...)
}

// runsBesideGolly races the two where the population of every generation is wanted.
func (b *bench) runsBesideGolly() table {
	return table{
		name:    "run",
		columns: []string{"`life run --to csv`", "`bgolly -i 1`", "life", "Times as fast", "bgolly's memory", "life's", "Goal"},
		rows:    b.rowsOf(runs, b.raceRun),
	}
}

func (b *bench) raceRun(w workload, input string) ([]string, error) {
	theirs := command{"bgolly", "-i", "1", "-m", w.count(), input}
	ours := command{b.life, "run", "-n", w.count(), "--to", "csv", input}

	// Each script turns a line such as "1,000: 156" into "1000,156".
	const (
		fromGolly = `s/,//g; s/^\([0-9]*\): /\1,/p`
		fromCSV   = `s/^\([0-9]*,[0-9]*\),.*/\1/p`
	)
	lines := w.generations + 1
	if err := agree(filtered(theirs, fromGolly, lines), filtered(ours, fromCSV, lines)); err != nil {
		return nil, err
	}

	results, err := race(b.rounds, theirs, ours)
	if err != nil {
		return nil, err
	}
	return gollyCells(results[0], results[1], w.goal), nil
}

// filtered passes a command's output through a sed script. It fails unless that many
// lines come out, since two outputs that are both empty would agree.
func filtered(c command, script string, lines int64) command {
	pipeline := fmt.Sprintf(`"$@" | sed -n '%s' | awk '1; END { exit NR != %d }'`, script, lines)
	return append(command{"sh", "-c", pipeline, "sh"}, c...)
}
