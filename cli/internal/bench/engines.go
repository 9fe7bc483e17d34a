//go:build unix

package main

import (
	"fmt"
	"strconv"
	"time"
)

func (w workload) step(life, in, engine string) command {
	return command{life, "step", "-n", strconv.FormatInt(w.generations, 10), "--engine", engine, "--to", "csv", in}
}

// choice races the automatic choice against each forced engine that is not far
// slower, as one of them may be by years.
func (b *bench) choice(w workload, in string) (string, error) {
	commands := []command{w.step(b.life, in, "auto")}
	first, err := commands[0].measure()
	if err != nil {
		return "", err
	}
	limit := 2*first.time + 100*time.Millisecond
	var columns []int // of each command after the first
	for column, engine := range []string{"tiles", "hashlife"} {
		if c := w.step(b.life, in, engine); c.endsWithin(limit) {
			commands, columns = append(commands, c), append(columns, column)
		}
	}
	if err := agree(commands...); err != nil {
		return "", err
	}
	r, err := race(b.rounds, commands...)
	if err != nil {
		return "", err
	}
	forced, better, bound := [2]string{"over " + brief(limit), "over " + brief(limit)}, result{time: limit}, "under "
	for i, column := range columns {
		forced[column] = brief(r[i+1].time)
		if bound != "" || r[i+1].time < better.time {
			better, bound = r[i+1], ""
		}
	}
	return fmt.Sprintf("%s | %s | %s | **%s%.2f×**", forced[0], forced[1], brief(r[0].time), bound, r[0].over(better)), nil
}

func (b *bench) hashLifeBesideRelease(w workload, in string) (string, error) {
	return b.besideRelease(func(life string) command { return w.step(life, in, "hashlife") })
}

func (b *bench) stepBesideRelease(w workload, in string) (string, error) {
	return b.besideRelease(func(life string) command { return w.step(life, in, "auto") })
}
