//go:build unix

// Bench times life beside Golly's bgolly and beside its own release, as whole
// processes that take turns, and prints the tables in docs/speed.md. Run it from the module's root.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

func main() {
	b := bench{corpus: os.Getenv("LIFE_CORPUS")}
	flag.IntVar(&b.rounds, "rounds", 5, "the least number of times to run each side")
	flag.StringVar(&b.patterns, "patterns", "/usr/share/golly/Patterns", "Golly's collection")
	only := flag.String("only", "", "a regular expression for the rows to run, each known as TABLE: ROW")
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
	corpus   string

	release      string
	releaseBuilt func() error // builds it at the first call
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
	b.life, b.release = b.file("life"), b.file("release")
	if err := install(".", b.life); err != nil {
		return err
	}
	b.releaseBuilt = sync.OnceValue(b.buildRelease)
	for _, t := range b.tables() {
		heading := "\n" + t.heading + "\n|---|" + strings.Repeat("--:|", strings.Count(t.heading, "|")-2) + "\n"
		for _, w := range t.rows {
			if !chosen.MatchString(t.name + ": " + w.name) {
				continue
			}
			if w.giant && b.corpus == "" {
				fmt.Fprintf(os.Stderr, "bench: leaving out %s, since LIFE_CORPUS is not set\n", w.name)
				continue
			}
			row, err := b.measure(t, w)
			if err != nil {
				return fmt.Errorf("%s: %s: %w", t.name, w.name, err)
			}
			fmt.Printf("%s| %s | %s |\n", heading, w.name, row)
			heading = ""
		}
	}
	for _, peerless := range []struct {
		name    string
		measure func() error
	}{{"loading", b.loading}, {"stream", b.stream}, {"scaling", b.scaling}, {"search", b.soupSearch}, {"verbs", b.verbs}, {"folder", b.wholeFolder}} {
		if chosen.MatchString(peerless.name) {
			if err := peerless.measure(); err != nil {
				return fmt.Errorf("%s: %w", peerless.name, err)
			}
		}
	}
	return nil
}

// A table measures each of its workloads in one way.
type table struct {
	name, heading string
	rows          []workload
	// measure returns a row's cells after the first, given the file to start from.
	measure func(w workload, in string) (string, error)
}

func (b *bench) tables() []table {
	return []table{
		{"step", "| Workload | bgolly | life | Ratio | Goal | bgolly's memory | life's |", workloads, b.stepBesideGolly},
		{"tables", "| Pattern, generations | bgolly | life | Ratio | Goal | bgolly's memory | life's |", underTables, b.stepBesideGolly},
		{"run", "| `life run --to csv` | bgolly -i 1 | life | Ratio | Goal | With `--memory 16 --last` | Memory | At ten times the length |", runs, b.runBesideGolly},
		{"pipeline", "| Pipeline | The release | Now | Ratio |", pipelines(), b.pipelineBesideRelease},
		{"choice", "| Workload | Tiles | HashLife | Automatic | Against the better |", onThePlane(), b.choice},
		{"release", "| With `--engine hashlife` | The release | Now | Ratio |", giants, b.hashLifeBesideRelease},
		{"dense", "| Dense grid | The release | Now | Ratio |", denseGrids, b.stepBesideRelease},
	}
}

func (b *bench) measure(t table, w workload) (string, error) {
	in, err := b.input(w)
	if err != nil {
		return "", err
	}
	return t.measure(w, in)
}

const releaseCommit = "32fd5f9"

func (b *bench) buildRelease() error {
	source := b.file("source")
	if err := runAll(shell("mkdir %[1]s && git archive %[2]s | tar -x -C %[1]s", source, releaseCommit)); err != nil {
		return err
	}
	return install(source, b.release)
}

// install builds a program and copies it, as a package manager did bgolly. The
// linker's own file is cached a page at a time, which slows each start by some 7%.
func install(source, program string) error {
	return runAll(shell("CGO_ENABLED=0 go build -C %[1]s -o %[2]s.linked . && cp %[2]s.linked %[2]s", source, program))
}

// besideRelease races a job as the release and as today's program do it, once
// both have given the same bytes.
func (b *bench) besideRelease(job func(life string) command) (string, error) {
	if err := b.releaseBuilt(); err != nil {
		return "", err
	}
	old, current := job(b.release), job(b.life)
	if err := agree(old, current); err != nil {
		return "", err
	}
	r, err := race(b.rounds, old, current)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s | %s | **%.3g×**", brief(r[0].time), brief(r[1].time), r[0].over(r[1])), nil
}

func (b *bench) soup(side int, rule string) (string, error) {
	name, n := b.file(fmt.Sprintf("soup%d.rle", side)), strconv.Itoa(side)
	return name, runAll(command{b.life, "new", "soup", "--size", n, n, "--rng", "1", "--rule", rule, "-o", name})
}

func (b *bench) input(w workload) (string, error) {
	switch {
	case w.giant:
		return filepath.Join(b.corpus, "giants", w.pattern), nil
	case w.pattern == "":
		return b.soup(w.soup, w.rule)
	case filepath.Ext(w.pattern) == "":
		name := b.file(w.pattern + ".rle")
		return name, runAll(command{b.life, "new", w.pattern, "-o", name})
	}
	return filepath.Join(b.patterns, w.pattern), nil
}
