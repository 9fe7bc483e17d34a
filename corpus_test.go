package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func corpus(t *testing.T, folder string) string {
	t.Helper()
	needBash(t)
	root := os.Getenv("LIFE_CORPUS")
	if root == "" {
		t.Skip("LIFE_CORPUS is not set")
	}
	return filepath.Join(root, folder)
}

func TestCorpusSeedsRunAsExpected(t *testing.T) {
	t.Parallel()
	folder := corpus(t, "seed")
	for _, row := range rowsOf(t, "seed/expected.tsv") {
		file := row[0]
		options := row[1]
		firstPopulation := row[2]
		generation := row[3]
		period := row[4]
		lastPopulation := row[5]
		verdict := fmt.Sprintf("life: steady state at generation %s: period %s\n", generation, period)
		switch {
		case period == "-":
			verdict = ""
		case lastPopulation == "0":
			verdict = strings.Replace(verdict, "period 1", "extinct", 1)
		case period == "1":
			verdict = strings.Replace(verdict, "period 1", "still life", 1)
		}
		want := fmt.Sprintf("generation 0, population %s\ngeneration %s, population %s\n", firstPopulation, generation, lastPopulation)
		const ends = " | grep generation | sed -n '1p;$p'"
		if got, said := output(t, folder, "life run %s %s | life render"+ends, file, options); got != want || said != verdict {
			t.Errorf("run %s %s gave\n%s%s", file, options, got, said)
		}
		if verdict == "" {
			verdict = "life: no steady state found\n"
		}
		if got, said := output(t, folder, "life --seed %s %s"+ends, file, options); got != want || said != verdict {
			t.Errorf("--seed %s %s gave\n%s%s", file, options, got, said)
		}
	}
}

func TestCorpusDrawingsAndSeedsStep(t *testing.T) {
	t.Parallel()
	const files = "$(ls xo/* seed/*.seed | grep -v other07.seed)"
	const compare = "life convert --to rle %[1]s | life step -n 5 | life diff - <(life step -n 5 %[1]s)"
	got, _ := output(t, corpus(t, ""), compare+" && ls %[1]s | wc -l", files)
	if strings.TrimSpace(got) != "66" {
		t.Errorf("stepped %s files", got)
	}
}
