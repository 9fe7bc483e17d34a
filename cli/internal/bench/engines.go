//go:build unix

package main

import (
	"slices"
	"strings"
	"time"
)

// forcedEngines are the values of --engine among which the automatic choice is made on the plane.
var forcedEngines = []string{"tiles", "hashlife", "streamlife"}

// engineChoice races the automatic choice with each forced engine.
func (b *bench) engineChoice() table {
	onThePlane := slices.DeleteFunc(slices.Concat(giants, []workload{demonoid}, workloads), func(w workload) bool {
		return strings.Contains(w.rule, ":") || w.generations == 0
	})
	return table{
		name:    "choice",
		columns: slices.Concat([]string{"Pattern, generations"}, forcedEngines, []string{"auto", "Times as long as the best", "Goal"}),
		rows:    b.rowsOf(onThePlane, b.raceEngines),
	}
}

func (b *bench) raceEngines(w workload, input string) ([]string, error) {
	const goal = 1.3
	stepWith := func(engine string) command { return w.step(b.life, input, "--engine", engine, "--to", "csv") }

	// A forced engine may be slower by years, so only those that come near are raced.
	trial, err := stepWith("auto").measure()
	if err != nil {
		return nil, err
	}
	limit := 2*trial.time + 100*time.Millisecond
	engines := []string{"auto"}
	commands := []command{stepWith("auto")}
	leftOut := map[string]string{} // why an engine is not raced
	for _, engine := range forcedEngines {
		start := time.Now()
		switch {
		case stepWith(engine).endsWithin(limit):
			engines = append(engines, engine)
			commands = append(commands, stepWith(engine))
		case time.Since(start) < limit:
			leftOut[engine] = "cannot run it"
		default:
			leftOut[engine] = "over " + timeCell(limit)
		}
	}
	if err := agree(commands...); err != nil {
		return nil, err
	}
	results, err := race(b.rounds, commands...)
	if err != nil {
		return nil, err
	}

	var cells []string
	best := result{time: limit}
	for _, engine := range forcedEngines {
		i := slices.Index(engines, engine)
		if i < 0 {
			cells = append(cells, leftOut[engine])
			continue
		}
		cells = append(cells, timeCell(results[i].time))
		best.time = min(best.time, results[i].time)
	}
	automatic := results[0]
	ratio := automatic.over(best)
	return append(cells, timeCell(automatic.time), ratioCell(ratio), verdictCell("at most "+ratioCell(goal), ratio <= goal)), nil
}
