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

// A command is a program and its arguments.
type command []string

// shell returns the command that runs a script, which is formatted as by Sprintf.
func shell(script string, args ...any) command {
	return command{"sh", "-c", fmt.Sprintf(script, args...)}
}

func (c command) process() *exec.Cmd { return exec.Command(c[0], c[1:]...) }

// runAll runs the commands in order, until one fails.
func runAll(commands ...command) error {
	for _, c := range commands {
		if output, err := c.process().CombinedOutput(); err != nil {
			return fmt.Errorf("%q: %w\n%s", c, err, output)
		}
	}
	return nil
}

// agree returns an error unless the commands all print the same bytes.
func agree(commands ...command) error {
	var digests [][]byte
	for _, c := range commands {
		digest := sha256.New()
		process := c.process()
		process.Stdout = digest
		if err := process.Run(); err != nil {
			return fmt.Errorf("%q: %w", c, err)
		}
		digests = append(digests, digest.Sum(nil))
	}
	for i, digest := range digests {
		if !bytes.Equal(digest, digests[0]) {
			return fmt.Errorf("%q and %q disagree", commands[0], commands[i])
		}
	}
	return nil
}

// endsWithin reports whether the command succeeds in the given time.
func (c command) endsWithin(limit time.Duration) bool {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	return exec.CommandContext(ctx, c[0], c[1:]...).Run() == nil
}

// A result is what a command cost.
type result struct {
	time      time.Duration
	megabytes int64 // at the peak
}

// over returns how many times as long r took as other.
func (r result) over(other result) float64 { return r.time.Seconds() / other.time.Seconds() }

// measure runs the command once.
func (c command) measure() (result, error) {
	// Replacing a file would also time the disk, since life syncs it first.
	if i := slices.Index(c, "-o"); i >= 0 {
		if err := os.RemoveAll(c[i+1]); err != nil {
			return result{}, err
		}
	}
	process := c.process()
	start := time.Now()
	if err := process.Run(); err != nil {
		return result{}, fmt.Errorf("%q: %w", c, err)
	}
	return result{time: time.Since(start), megabytes: peakBytes(process.ProcessState) >> 20}, nil
}

func peakBytes(state *os.ProcessState) int64 {
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	// macOS counts in bytes, and the other systems in kibibytes.
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}

// race runs the commands in turn, since a machine's speed drifts. It returns the
// median time and the highest peak of each. Quick commands get more than the rounds asked for.
func race(leastRounds int, commands ...command) ([]result, error) {
	const (
		leastTime  = 2 * time.Second
		mostRounds = 301
	)
	samples := make([][]result, len(commands))
	start := time.Now()
	for round := 1; ; round++ {
		for i, c := range commands {
			sample, err := c.measure()
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], sample)
		}
		longEnough := time.Since(start) >= leastTime || round >= mostRounds
		if round >= leastRounds && longEnough {
			break
		}
	}
	results := make([]result, len(commands))
	for i := range results {
		results[i] = summarize(samples[i])
	}
	return results, nil
}

func summarize(samples []result) result {
	var summary result
	var times []time.Duration
	for _, sample := range samples {
		times = append(times, sample.time)
		summary.megabytes = max(summary.megabytes, sample.megabytes)
	}
	slices.Sort(times)
	summary.time = times[len(times)/2]
	return summary
}
