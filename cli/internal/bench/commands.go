//go:build unix

package main

import (
	"fmt"
	"runtime"
	"time"
)

// A timedJob has no peer, so its goal is a time. The times are generous.
type timedJob struct {
	name string
	// from is the pattern to start from, if the script needs one.
	from *workload
	// script is for the shell. In it $life is the program, and $input that pattern's file.
	script string
	goal   time.Duration
}

var timedJobs = []timedJob{
	{
		name:   "`find -c eater` in pi",
		from:   &workload{pattern: "pi.mc.gz", giant: true},
		script: `"$life" find -c eater "$input"`,
		goal:   5 * time.Second,
	},
	{
		name:   "`find -c glider` in Gosper's gun at generation 10^12",
		script: `"$life" step -n 1e12 --to mc gosper-gun | "$life" find -c glider`,
		goal:   5 * time.Second,
	},
	{
		name:   "`collide glider glider`",
		script: `"$life" collide glider glider`,
		goal:   200 * time.Millisecond,
	},
	{
		name:   "`collide r-pentomino eater -n 100 --survives`",
		script: `"$life" collide r-pentomino eater -n 100 --survives`,
		goal:   5 * time.Second,
	},
	{
		name:   "`back` of a 40² soup that was stepped twice",
		from:   &workload{soup: 40, rule: "B3/S23"},
		script: `"$life" step -n 2 "$input" | "$life" back`,
		goal:   2 * time.Second,
	},
	{
		name:   "`solve --size 6 16 --period 3 --move 0,1`",
		script: `"$life" solve --size 6 16 --period 3 --move 0,1`,
		goal:   10 * time.Second,
	},
}

// commandsAlone times the commands that neither bgolly nor the release has.
func (b *bench) commandsAlone() table {
	t := table{name: "commands", columns: []string{"Job", "Time", "Memory", "Goal"}}
	t.rows = append(t.rows, row{"`check`, 100 cases", b.raceCheck})
	for _, j := range timedJobs {
		t.rows = append(t.rows, row{j.name, func() ([]string, error) { return b.timeJob(j) }})
	}
	return t
}

func (b *bench) timeJob(j timedJob) ([]string, error) {
	var input string
	if j.from != nil {
		var err error
		input, err = b.input(*j.from)
		if err != nil {
			return nil, err
		}
	}
	results, err := race(b.rounds, script(b.life, input, j.script))
	if err != nil {
		return nil, err
	}
	cost := results[0]
	return []string{timeCell(cost.time), memoryCell(cost), verdictCell(timeCell(j.goal), cost.time <= j.goal)}, nil
}

// raceCheck shows what check adds to the runs of the program that it tests. That
// program is life itself, which starts sooner than most that a student would write.
func (b *bench) raceCheck() ([]string, error) {
	const goal = 1.2
	grid := b.file("grid.txt")
	if err := runAll(command{b.life, "new", "soup", "--size", "8", "8", "--rng", "1", "--dimensions", "8", "8", "-o", grid}); err != nil {
		return nil, err
	}
	const step = "step --dimensions 8 8 --to xo"
	results, err := race(b.rounds,
		shell("seq 100 | xargs -P %d -I ignored %s %s %s", runtime.NumCPU(), b.life, step, grid),
		shell("%[1]s check --dimensions 8 8 -- %[1]s %[2]s {file}", b.life, step))
	if err != nil {
		return nil, err
	}
	alone, checked := results[0], results[1]
	ratio := checked.over(alone)
	elapsed := fmt.Sprintf("%s, %s as long as the runs alone", timeCell(checked.time), ratioCell(ratio))
	return []string{elapsed, memoryCell(checked), verdictCell("at most "+ratioCell(goal), ratio <= goal)}, nil
}
