package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"life/engine"
	"life/engine/analysis"
	"life/format"
)

// rowsOf returns the fields of a table in the corpus, without its heading.
func rowsOf(t *testing.T, file string) (rows [][]string) {
	for _, line := range strings.Split(strings.TrimSuffix(contentOf(t, corpus(t, file)), "\n"), "\n")[1:] {
		rows = append(rows, strings.Split(line, "\t"))
	}
	if len(rows) == 0 {
		t.Fatalf("%s has no rows", file)
	}
	return rows
}

func TestCorpusOutcomes(t *testing.T) {
	t.Parallel()
	rows := rowsOf(t, "outcomes.tsv")
	if len(rows) != 31 {
		t.Fatalf("outcomes.tsv has %d rows", len(rows))
	}
	folder := wikiFiles(t, "*")
	// Part of each of these repeats sooner than the whole source does.
	rows = append(rows, []string{"blinkerpuffer2.rle", "puffer", "", "", "8", "3"}, []string{"p435gun.rle", "gun", "", "", "435", ""})
	// This one's gain depends on the phase of the ships that it makes.
	rows = append(rows, []string{"p24lwss.rle", "gun", "", "", "24", "9"})
	// These lifespans are given in the files' own comments.
	for file, lifespan := range map[string]string{"edna26.rle": "31082", "ed.rle": "30872", "fred.rle": "35426", "wilma.rle": "39693"} {
		rows = append(rows, []string{file, "ash", lifespan, "", "", ""})
	}
	for _, row := range rows {
		t.Run(row[0], func(t *testing.T) {
			t.Parallel()
			text, _ := output(t, folder, "life info --json %q", row[0])
			var report struct{ Outcome map[string]any }
			if err := json.Unmarshal([]byte(text), &report); err != nil {
				t.Fatal(err)
			}
			for i, key := range []string{"kind", "lifespan", "final_population", "period", "growth"} {
				if got, want := fmt.Sprint(report.Outcome[key]), row[i+1]; want != "" && got != want {
					t.Errorf("%s is %s, want %s", key, got, want)
				}
			}
		})
	}
}

func TestCorpusCensus(t *testing.T) {
	t.Parallel()
	rows := rowsOf(t, "census.tsv")
	text, _ := output(t, ".", "life search --root example- --count 20000 --json")
	var result struct{ Census map[string]int }
	if err := json.Unmarshal([]byte(text), &result); err != nil {
		t.Fatal(err)
	}
	if len(result.Census) != len(rows) {
		t.Errorf("found %d kinds of object, want %d", len(result.Census), len(rows))
	}
	for _, row := range rows {
		want, _ := strconv.Atoi(row[1])
		// Only common objects are touched by the few soups on which apgsearch differs.
		var allowed float64
		if want > 100 {
			allowed = 0.0005*float64(want) + 2
		}
		if got := result.Census[row[0]]; math.Abs(float64(got-want)) > allowed {
			t.Errorf("found %d of %s, want %d", got, row[0], want)
		}
	}
}

// Each oscillator's census is taken in up to 24 phases, spread over its period.
func TestCorpusOscillatorsHaveOneCensus(t *testing.T) {
	t.Parallel()
	folder := wikiFiles(t, "*")
	files, _ := filepath.Glob(filepath.Join(folder, "*.rle"))
	// This is the period times the population. With all the oscillators the test takes minutes.
	const mostWork = 3000
	checked := 0
	for _, file := range files {
		cycle := oscillatorIn(t, file)
		if cycle.Fate() != analysis.Oscillator || cycle.Period*cycle.First.Cells.Count() > mostWork {
			continue
		}
		checked++
		var census analysis.Census
		var want map[string]int64
		for age := int64(0); age < cycle.Period; age += 1 + cycle.Period/24 {
			f, err := engine.Step(t.Context(), engine.Frame{Cells: cycle.First.Cells, Rule: cycle.First.Rule}, age, oneCore)
			if err != nil {
				t.Fatal(err)
			}
			got, err := census.Count(t.Context(), f.Pattern(), oneCore)
			if age == 0 {
				want = got
			}
			if err != nil || !maps.Equal(got, want) {
				t.Errorf("%s holds %.200s at generation %d, but %.200s at first; error %v",
					filepath.Base(file), fmt.Sprint(got), age, fmt.Sprint(want), err)
				break
			}
		}
	}
	t.Logf("checked %d oscillators", checked)
	if checked < 300 {
		t.Errorf("found only %d oscillators", checked)
	}
}

var oneCore = engine.Options{Siblings: 1}

// oscillatorIn returns the cycle of a file's first pattern, if it has one that a census can name.
func oscillatorIn(t *testing.T, file string) analysis.Cycle {
	const largest = 200 // Running the larger patterns would make the test slow.
	for p, err := range format.Read(strings.NewReader(contentOf(t, file)), format.ReadOptions{}) {
		if err != nil || p.Rule.States() > 2 || !p.Rule.Grid().IsPlane() || p.Cells.Count() > largest {
			break
		}
		// A rule that cannot be run gives no cycle, and such a file is passed over.
		cycle, _ := analysis.Recur(t.Context(), p.Pattern(), analysis.MaxCensusPeriod, oneCore)
		return cycle
	}
	return analysis.Cycle{}
}
