//go:build unix

package main

import (
	"fmt"
	"strconv"
)

func (b *bench) stepBesideGolly(w workload, in string) (string, error) {
	n := strconv.FormatInt(w.generations, 10)
	peer := func(output ...string) command {
		c := command{"bgolly", "-q", "-q", "-M", "4000", "-a", w.algorithm, "-m", n}
		if w.algorithm == ruleLoader {
			c = append(c, "-s", b.rules())
		} else if w.algorithm != hashLife {
			c = append(c, "-i", strconv.FormatInt(max(w.generations, 1), 10))
		}
		return append(append(c, output...), in)
	}
	ours := func(output string) command { return command{b.life, "step", "-n", n, in, "-o", b.file(output)} }

	// The results must agree before their times count.
	extension := ".rle"
	if w.summary {
		extension = ".mc"
	}
	theirs, mine := peer("-o", b.file("golly"+extension)), ours("life"+extension)
	same := command{b.life, "diff", "--ignore", "position,generation", b.file("golly" + extension), b.file("life" + extension)}
	if err := runAll(theirs, mine, same); err != nil {
		return "", err
	}
	if w.summary {
		theirs, mine = peer(), ours("life.csv")
	}
	r, err := race(b.rounds, theirs, mine)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s | %s | **%.3g×** | %g× | %d MB | %d MB",
		brief(r[0].time), brief(r[1].time), r[0].over(r[1]), w.goal, r[0].megabytes, r[1].megabytes), nil
}

func (b *bench) runBesideGolly(w workload, in string) (string, error) {
	run := func(generations int64, flags ...string) command {
		return append(command{b.life, "run", "-n", strconv.FormatInt(generations, 10), "--to", "csv", in}, flags...)
	}
	theirs, mine := command{"bgolly", "-i", "1", "-m", strconv.FormatInt(w.generations, 10), in}, run(w.generations)
	if err := samePopulations(theirs, mine, w.generations); err != nil {
		return "", err
	}
	r, err := race(b.rounds, theirs, mine, run(w.generations, "--memory", "16", "--last"))
	if err != nil {
		return "", err
	}
	longer, err := run(10 * w.generations).measure()
	return fmt.Sprintf("%s | %s | **%.3g×** | %g× | %.2g× as long | %d MB | %d MB",
		brief(r[0].time), brief(r[1].time), r[0].over(r[1]), w.goal, r[2].over(r[1]), r[1].megabytes, longer.megabytes), err
}

// samePopulations checks that bgolly and life report the same for every generation.
func samePopulations(theirs, mine command, generations int64) error {
	const fromGolly, fromCSV = `s/,//g; s/^\([0-9]*\): /\1,/p`, `s/^\([0-9]*,[0-9]*\),.*/\1/p`
	through := func(c command, script string) command {
		return append(command{"sh", "-c", fmt.Sprintf(`"$@" | sed -n '%s' | awk '1; END { exit NR != %d }'`, script, generations+1), "sh"}, c...)
	}
	return agree(through(theirs, fromGolly), through(mine, fromCSV))
}
