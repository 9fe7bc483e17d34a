package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestExamples runs each "console" block of the README and the manual. A line
// that starts with "$ " is a command, and the lines after it are its output.
func TestExamples(t *testing.T) {
	t.Parallel()
	needBash(t)
	pages, _ := filepath.Glob(filepath.Join("docs", "*.md"))
	blocks, tools := regexp.MustCompile("(?s)```console\n\\$ (.*?)```"), regexp.MustCompile(`\b(jq|parallel|awk)\b`)
	if len(pages) == 0 {
		t.Fatal("found no manual")
	}
	found := 0
	for _, page := range append(pages, "README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		examples := blocks.FindAllStringSubmatch(string(text), -1)
		if len(examples) != strings.Count(string(text), "```console") {
			t.Errorf(`%s has a console block that does not start with "$ "`, page)
		}
		found += len(examples)
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			if err := os.CopyFS(filepath.Join(folder, "testdata"), os.DirFS("testdata")); err != nil {
				t.Fatal(err)
			}
			for _, block := range examples {
				for example := range strings.SplitSeq(strings.TrimSuffix(block[1], "\n"), "\n$ ") {
					line, want, _ := strings.Cut(example, "\n")
					if tool := tools.FindString(line); tool != "" && shell(folder, "command -v "+tool).Run() != nil {
						t.Logf("skipping an example that needs %s", tool)
						continue
					}
					// As at a prompt, messages show and a failure is only more output.
					if got, _ := output(t, folder, "{ %s\n} 2>&1 || true", line); strings.TrimSuffix(got, "\n") != want {
						t.Errorf("$ %s\n%s\nwant:\n%s", line, got, want)
					}
				}
			}
		})
	}
	if found == 0 {
		t.Error("found no examples")
	}
}
