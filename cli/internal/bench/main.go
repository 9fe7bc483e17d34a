//go:build unix

// Bench times life beside Golly's bgolly, as whole processes that take turns,
// and prints the table in docs/speed.md. Run it from the module's root.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"
)

func main() {
	var b bench
	flag.IntVar(&b.rounds, "rounds", 5, "the least number of times to run each side")
	flag.StringVar(&b.patterns, "patterns", "/usr/share/golly/Patterns", "Golly's collection")
	only := flag.String("only", "", "a regular expression for the rows to run")
	flag.Parse()
	if err := b.run(*only); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

type bench struct {
	rounds   int
	patterns string
	folder   string
	life     string
}

func (b *bench) file(name string) string { return filepath.Join(b.folder, name) }

func (b *bench) run(only string) error {
	chosen, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	b.folder, err = os.MkdirTemp("", "life-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.folder)
	b.life = b.file("life")
	if err := runAll(command{"env", "CGO_ENABLED=0", "go", "build", "-o", b.life, "."}); err != nil {
		return err
	}
	fmt.Println("| Workload | bgolly | life | Ratio | Goal | bgolly's memory | life's |\n|---|--:|--:|--:|--:|--:|--:|")
	for _, w := range workloads {
		if chosen.MatchString(w.name) {
			if err := b.compare(w); err != nil {
				return fmt.Errorf("%s: %w", w.name, err)
			}
		}
	}
	for _, peerless := range []struct {
		name    string
		measure func() error
	}{{"stream", b.stream}, {"scaling", b.scaling}, {"search", b.soupSearch}} {
		if chosen.MatchString(peerless.name) {
			if err := peerless.measure(); err != nil {
				return fmt.Errorf("%s: %w", peerless.name, err)
			}
		}
	}
	return nil
}

func (b *bench) soup(side int, rule string) (string, error) {
	name, n := b.file(fmt.Sprintf("soup%d.rle", side)), strconv.Itoa(side)
	return name, runAll(command{b.life, "new", "soup", "--size", n, n, "--rng", "1", "--rule", rule, "-o", name})
}

func (b *bench) input(w workload) (string, error) {
	switch w.pattern {
	case "":
		return b.soup(w.soup, w.rule)
	case glider:
		return b.file("glider.rle"), runAll(command{b.life, "new", glider, "-o", b.file("glider.rle")})
	}
	return filepath.Join(b.patterns, w.pattern), nil
}

func (b *bench) compare(w workload) error {
	in, err := b.input(w)
	if err != nil {
		return err
	}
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
		return err
	}
	if w.summary {
		theirs, mine = peer(), ours("life.csv")
	}
	results, err := race(b.rounds, theirs, mine)
	if err == nil {
		fmt.Printf("| %s | %s | %s | **%.3g×** | %g× | %d MB | %d MB |\n", w.name, brief(results[0].time), brief(results[1].time),
			results[0].time.Seconds()/results[1].time.Seconds(), w.goal, results[0].megabytes, results[1].megabytes)
	}
	return err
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
			brief(r[1].time), r[1].time.Seconds()/r[0].time.Seconds(), r[1].megabytes)
		fmt.Printf("Ten times the frames: %.3g× the time, in %d MB.\n", r[2].time.Seconds()/r[1].time.Seconds(), r[2].megabytes)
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
			brief(r[0].time), r[1].time.Seconds()/r[0].time.Seconds(), r[2].time.Seconds()/r[0].time.Seconds())
	}
	return err
}

func (b *bench) soupSearch() error {
	const soups = 2000
	r, err := race(b.rounds, shell("%[1]s new soup --rng 1 --count %[2]d | %[1]s step -n 10000 | %[1]s info --census --total", b.life, soups))
	if err == nil {
		fmt.Printf("\nSoup search, 16² soups for 10,000 generations with a census: %.0f soups a second.\n", soups/r[0].time.Seconds())
	}
	return err
}
