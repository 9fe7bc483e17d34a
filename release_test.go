package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
)

// TestReleasedCommandLines runs each line of testdata/release/commands.txt with
// this build and with the release, which .ci/guard builds in LIFE_RELEASE.
func TestReleasedCommandLines(t *testing.T) {
	needBash(t)
	release := os.Getenv("LIFE_RELEASE")
	if release == "" {
		t.Skip("LIFE_RELEASE is not set")
	}
	if _, err := os.Stat(filepath.Join(release, "life")); err != nil {
		t.Fatal(err) // otherwise this build would be compared with itself
	}
	for i, line := range strings.Split(contentOf(t, "testdata/release/commands.txt"), "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		t.Run(fmt.Sprint("line", i+1), func(t *testing.T) {
			t.Parallel()
			was, is := effectsOf(t, fmt.Sprintf("PATH=%q:$PATH; %s", release, line)), effectsOf(t, line)
			if changes := diff.Diff("the release", was, "this build", is); changes != nil {
				t.Errorf("%s\n%.2000s", line, changes)
			}
		})
	}
}

// effectsOf returns a line's stdout, its exit status and the files that it leaves.
func effectsOf(t *testing.T, line string) []byte {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "glider.txt"), []byte(contentOf(t, "testdata/glider.txt")), 0o666); err != nil {
		t.Fatal(err)
	}
	effects, err := shell(folder, line).Output()
	effects = fmt.Appendf(effects, "status %d\n", statusOf(err))
	files, _ := filepath.Glob(filepath.Join(folder, "*"))
	for _, file := range files {
		effects = fmt.Appendf(effects, "file %s\n%s", filepath.Base(file), contentOf(t, file))
	}
	return effects
}

func contentOf(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
