package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestTypedFiles reads each file of expected.tsv by its name, and from a pipe.
func TestTypedFiles(t *testing.T) {
	needBash(t)
	folder := filepath.Join("testdata", "typed")
	table, err := os.ReadFile(filepath.Join(folder, "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	const shape = "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n5 3\n"
	rows := strings.Split(strings.TrimSuffix(string(table), "\n"), "\n")[2:]
	if len(rows) < 40 {
		t.Fatalf("there are only %d rows", len(rows))
	}
	for _, row := range rows {
		fields := strings.Split(row, "\t")
		file := fields[0]
		options := fields[1]
		result := fields[2]
		message := fields[3]
		if message == "warns" {
			message = "warning"
		}
		for _, input := range []string{file, "< " + file} {
			var stdout, stderr strings.Builder
			c := shell(folder, "life convert --to life106 "+options+" "+input)
			c.Stdout = &stdout
			c.Stderr = &stderr
			status := statusOf(c.Run())
			right := map[string]bool{
				"shape":       status == 0 && stdout.String() == shape,
				"shape twice": status == 0 && stdout.String() == shape+shape,
				"error":       status == 1 && stdout.Len() == 0,
				"any":         status == 0,
			}[result]
			warnsNeedlessly := message == "" && status == 0 && stderr.Len() > 0
			if !right || !strings.Contains(stderr.String(), message) || warnsNeedlessly {
				t.Errorf("%s %s: want %s and %q, got status %d\n%s%s", options, input, result, message, status, &stdout, &stderr)
			}
		}
	}
}
