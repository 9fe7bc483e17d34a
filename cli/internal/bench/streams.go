//go:build unix

package main

import (
	"fmt"
	"strconv"
)

func (b *bench) stream() error {
	in, err := b.soup(256, "B3/S23:T256,256")
	if err != nil {
		return err
	}
	const pipeline = "%[1]s run -n %[3]d --to grid %[2]s | %[1]s convert --to csv"
	text := b.file("stream.grid")
	if err := runAll(command{b.life, "run", "-n", "2000", in, "-o", text}); err != nil {
		return err
	}
	r, err := race(b.rounds, shell("cat %s | cat", text), shell(pipeline, b.life, in, 2000), shell(pipeline, b.life, in, 20_000))
	if err == nil {
		fmt.Printf("\nA stream of 2,000 grid frames of a 256² torus, run into convert: %s, %.2g× as long as cat | cat (goal: at most 3×), in %d MB.\n",
			brief(r[1].time), r[1].over(r[0]), r[1].megabytes)
		fmt.Printf("Ten times the frames: %.3g× the time, in %d MB.\n", r[2].over(r[1]), r[2].megabytes)
	}
	return err
}

func (b *bench) scaling() error {
	var commands []command
	for _, c := range []struct{ side, generations int }{{2000, 1000}, {6325, 1000}, {2000, 10_000}} {
		in, err := b.soup(c.side, fmt.Sprintf("B34/S34:T%[1]d,%[1]d", c.side))
		if err != nil {
			return err
		}
		commands = append(commands, command{b.life, "step", "-n", strconv.Itoa(c.generations), "--to", "csv", in})
	}
	r, err := race(b.rounds, commands...)
	if err == nil {
		fmt.Printf("\nA 2000² torus under B34/S34, 1,000 generations: %s. Ten times the cells: %.3g× the time. Ten times the generations: %.3g×.\n",
			brief(r[0].time), r[1].over(r[0]), r[2].over(r[0]))
	}
	return err
}

func (b *bench) soupSearch() error {
	const soups = 20_000
	if err := b.releaseBuilt(); err != nil {
		return err
	}
	r, err := race(b.rounds,
		shell("%[1]s new soup --rng 1 --count %[2]d | %[1]s step -n 10000 | %[1]s info --census --total", b.release, soups),
		command{b.life, "search", "--rng", "1", "--count", strconv.Itoa(soups)})
	if err == nil {
		fmt.Printf("\nA search of 20,000 soups: %s, or %.0f a second, in %d MB. The release's pipe takes %s: %.3g× (goal: 7×).\n",
			brief(r[1].time), soups/r[1].time.Seconds(), r[1].megabytes, brief(r[0].time), r[0].over(r[1]))
	}
	return err
}

func (b *bench) pipelineBesideRelease(w workload, in string) (string, error) {
	return b.besideRelease(func(life string) command {
		return shell(`life=%s; seed=%s; run="$life run -n %d $seed"; %s`, life, in, w.generations, w.pipeline)
	})
}
