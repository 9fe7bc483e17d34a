//go:build unix

// Bench times life beside Golly's bgolly and beside its own latest release. Each side is
// a whole process, and the sides take turns. It prints Markdown tables, from which
// docs/speed.md takes its figures. Run it from the module's root.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
)

func main() {
	b := &bench{corpus: os.Getenv("LIFE_CORPUS")}
	flag.IntVar(&b.rounds, "rounds", 5, "the least number of times to run each side")
	flag.StringVar(&b.patterns, "patterns", "/usr/share/golly/Patterns", "Golly's collection")
	only := flag.String("only", "", "a regular expression for the rows to run, each known as TABLE: ROW")
	flag.Parse()
	if err := b.run(*only); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// A bench holds the programs and the files of one run of the benchmark.
type bench struct {
	rounds   int
	patterns string // Golly's collection
	corpus   string // other people's files, or "" if there are none
	folder   string // for the programs, their inputs and their outputs

	life    string                 // the program of this tree
	release func() (string, error) // the released program, which the first call builds
}

// file returns the path of a temporary file.
func (b *bench) file(name string) string { return filepath.Join(b.folder, name) }

func (b *bench) tables() []table {
	return []table{
		b.stepsBesideGolly("step", workloads),
		b.stepsBesideGolly("tables", slices.Concat(underTables, replicators)),
		b.runsBesideGolly(),
		b.engineChoice(),
		b.verbsBesideConvert(),
		b.commandsAlone(),
		b.scaling(),
		b.besideRelease(),
	}
}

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
	if err := install(".", b.life); err != nil {
		return err
	}
	b.release = sync.OnceValues(b.buildRelease)

	for _, t := range b.tables() {
		if err := t.print(chosen); err != nil {
			return err
		}
	}
	return nil
}

// install builds a program and copies it, as a package manager copied bgolly. The
// linker's own file is cached a page at a time, which slows each start by some 7%.
func install(source, program string) error {
	return runAll(shell("CGO_ENABLED=0 go build -C %[1]s -o %[2]s.linked . && cp %[2]s.linked %[2]s", source, program))
}
