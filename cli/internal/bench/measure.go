//go:build unix

package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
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

// agree returns an error unless the commands all print the same bytes.
func agree(commands ...command) error {
	var first []byte
	for i, c := range commands {
		process, digest := exec.Command(c[0], c[1:]...), sha256.New()
		process.Stdout = digest
		if err := process.Run(); err != nil {
			return fmt.Errorf("%q: %w", c, err)
		}
		if i == 0 {
			first = digest.Sum(nil)
		} else if !bytes.Equal(first, digest.Sum(nil)) {
			return fmt.Errorf("%q and %q disagree", commands[0], c)
		}
	}
	return nil
}

type result struct {
	time      time.Duration
	megabytes int64 // at the peak
}

func (c command) measure() (result, error) {
	// Replacing a file would also time the disk, since life syncs it first.
	if i := slices.Index(c, "-o"); i >= 0 {
		if err := os.RemoveAll(c[i+1]); err != nil {
			return result{}, err
		}
	}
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

func brief(d time.Duration) string {
	if d >= time.Second {
		return fmt.Sprintf("%.3g s", d.Seconds())
	}
	return fmt.Sprintf("%.3g ms", d.Seconds()*1000)
}

func shell(script string, args ...any) command {
	return command{"sh", "-c", fmt.Sprintf(script, args...)}
}

// over returns how many times as long r took as other.
func (r result) over(other result) float64 { return r.time.Seconds() / other.time.Seconds() }

// endsWithin reports whether the command succeeds in the given time.
func (c command) endsWithin(limit time.Duration) bool {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	return exec.CommandContext(ctx, c[0], c[1:]...).Run() == nil
}
