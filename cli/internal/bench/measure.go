//go:build unix

package main

import (
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

type command []string

func runAll(commands ...command) error {
	for _, c := range commands {
		if output, err := exec.Command(c[0], c[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("%q: %w\n%s", c, err, output)
		}
	}
	return nil
}

type result struct {
	time      time.Duration
	megabytes int64 // at the peak
}

func (c command) measure() (result, error) {
	process := exec.Command(c[0], c[1:]...)
	start := time.Now()
	if err := process.Run(); err != nil {
		return result{}, fmt.Errorf("%q: %w", c, err)
	}
	elapsed, peak := time.Since(start), int64(process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" { // which alone counts in bytes
		peak <<= 10
	}
	return result{elapsed, peak >> 20}, nil
}

// race runs the commands in turn, since a machine's speed drifts. It returns
// the median time and the highest peak of each. Short ones get more rounds.
func race(rounds int, commands ...command) ([]result, error) {
	const leastTime, mostRounds = 2 * time.Second, 301
	results, times := make([]result, len(commands)), make([][]time.Duration, len(commands))
	for round, start := 0, time.Now(); round < rounds || round < mostRounds && time.Since(start) < leastTime; round++ {
		for i, c := range commands {
			r, err := c.measure()
			if err != nil {
				return nil, err
			}
			times[i], results[i].megabytes = append(times[i], r.time), max(results[i].megabytes, r.megabytes)
		}
	}
	for i := range results {
		slices.Sort(times[i])
		results[i].time = times[i][len(times[i])/2]
	}
	return results, nil
}
