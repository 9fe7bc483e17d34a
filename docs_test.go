package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// manualPages returns the paths of the README and of the pages in docs.
func manualPages(t *testing.T) []string {
	t.Helper()
	pages, _ := filepath.Glob(filepath.Join("docs", "*.md"))
	if len(pages) == 0 {
		t.Fatal("found no manual")
	}
	return append(pages, "README.md")
}

// An example is a command of the manual, and the output shown below it.
type example struct{ command, output string }

var consoleBlock = regexp.MustCompile("(?s)```console\n\\$ (.*?)\n```")

// examplesOf reads each "console" block of a page. A line that starts with "$ " is a command.
func examplesOf(t *testing.T, page string) (examples []example) {
	text := contentOf(t, page)
	blocks := consoleBlock.FindAllStringSubmatch(text, -1)
	if len(blocks) != strings.Count(text, "```console") {
		t.Errorf(`%s has a console block that does not start with "$ "`, page)
	}
	for _, block := range blocks {
		for part := range strings.SplitSeq(block[1], "\n$ ") {
			command, output, _ := strings.Cut(part, "\n")
			examples = append(examples, example{command, output})
		}
	}
	return examples
}

// TestExamples runs the examples of each page in order, in a folder of their own.
func TestExamples(t *testing.T) {
	t.Parallel()
	needBash(t)
	found := 0
	for _, page := range manualPages(t) {
		examples := examplesOf(t, page)
		found += len(examples)
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			folder := folderForExamples(t)
			for _, e := range examples {
				e.run(t, folder)
			}
		})
	}
	if found == 0 {
		t.Error("found no examples")
	}
}

// folderForExamples holds testdata, as a clone does, and the file that the guide's reader makes.
func folderForExamples(t *testing.T) string {
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "testdata"), os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	glider := contentOf(t, filepath.Join("testdata", "glider.txt"))
	if err := os.WriteFile(filepath.Join(folder, "glider.txt"), []byte(glider), 0o666); err != nil {
		t.Fatal(err)
	}
	return folder
}

var optionalTool = regexp.MustCompile(`\b(jq|parallel|awk|cadical)\b`)

func (e example) run(t *testing.T, folder string) {
	for _, tool := range optionalTool.FindAllString(e.command, -1) {
		if shell(folder, "command -v "+tool).Run() != nil {
			t.Logf("skipping an example that needs %s", tool)
			return
		}
	}
	// As at a prompt, messages show and a failure is only more output.
	got, _ := output(t, folder, "{ %s\n} 2>&1 || true", e.command)
	if strings.TrimSuffix(got, "\n") != e.output {
		t.Errorf("$ %s\n%s\nwant:\n%s", e.command, got, e.output)
	}
}

var (
	localLink = regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
	heading   = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInLink = regexp.MustCompile(`[^\w -]`)
)

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range manualPages(t) {
		for _, link := range localLink.FindAllStringSubmatch(contentOf(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			text, err := os.ReadFile(target)
			if err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor := link[2]; anchor != "" && !slices.Contains(anchorsOf(string(text)), anchor) {
				t.Errorf("%s: %s has no heading for #%s", page, target, anchor)
			}
		}
	}
}

// anchorsOf returns the names that links use for a page's headings, such as "rule-and-grid".
func anchorsOf(text string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		words := notInLink.ReplaceAllString(strings.ToLower(match[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}
