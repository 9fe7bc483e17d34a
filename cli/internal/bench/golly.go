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
		if w.algorithm != hashLife {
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
