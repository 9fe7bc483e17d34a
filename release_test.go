package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
)

// TestReleasedCommandLines runs each line of testdata/release/COMMIT.txt with this
// build and with that release, which .ci/guard builds in $LIFE_RELEASES/COMMIT.
func TestReleasedCommandLines(t *testing.T) {
	needBash(t)
	releases := os.Getenv("LIFE_RELEASES")
	if releases == "" {
		t.Skip("LIFE_RELEASES is not set")
	}
	lists, _ := filepath.Glob(filepath.Join("testdata", "release", "*.txt"))
	if len(lists) == 0 {
		t.Fatal("found no command lines")
	}
	for _, list := range lists {
		commit := strings.TrimSuffix(filepath.Base(list), ".txt")
		t.Run(commit, func(t *testing.T) {
			compareWithRelease(t, filepath.Join(releases, commit), contentOf(t, list))
		})
	}
}

func compareWithRelease(t *testing.T, releaseFolder, lines string) {
	// Without the release on the PATH, this build would be compared with itself.
	if _, err := os.Stat(filepath.Join(releaseFolder, "life")); err != nil {
		t.Fatal(err)
	}
	for i, line := range strings.Split(lines, "\n") {
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		t.Run(fmt.Sprint("line", i+1), func(t *testing.T) {
			t.Parallel()
			released := effectsOf(t, fmt.Sprintf("PATH=%q:$PATH; %s", releaseFolder, line))
			current := effectsOf(t, line)
			if changes := diff.Diff("the release", released, "this build", current); changes != nil {
				t.Errorf("%s\n%.2000s", line, changes)
			}
		})
	}
}

// effectsOf returns a line's stdout, its exit status and the files that it leaves.
func effectsOf(t *testing.T, line string) []byte {
	testdata, err := filepath.Abs("testdata")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	glider := contentOf(t, filepath.Join(testdata, "glider.txt"))
	if err := os.WriteFile(filepath.Join(folder, "glider.txt"), []byte(glider), 0o666); err != nil {
		t.Fatal(err)
	}

	command := shell(folder, line)
	command.Env = append(command.Env, "TESTDATA="+testdata)
	effects, err := command.Output()
	effects = fmt.Appendf(effects, "status %d\n", statusOf(err))

	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			effects = fmt.Appendf(effects, "file %s\n%s", name, contentOf(t, filepath.Join(folder, name)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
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
