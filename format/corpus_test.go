package format

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"life/engine/cells"
)

// corpus returns the paths that match in the folder of other people's files.
func corpus(t *testing.T, pattern string) []string {
	t.Helper()
	folder := os.Getenv("LIFE_CORPUS")
	if folder == "" {
		t.Skip("LIFE_CORPUS is not set")
	}
	paths, err := filepath.Glob(filepath.Join(folder, pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("%s has no %s", folder, pattern)
	}
	return paths
}

func contentOf(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// tableOf returns the rows of a tab-separated file, without its heading.
func tableOf(text string) (rows [][]string) {
	for line := range strings.Lines(text) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return rows[1:]
}

func lifeWiki(t *testing.T) map[string]string {
	unzipped, err := gzip.NewReader(strings.NewReader(contentOf(t, corpus(t, "lifewiki.tar.gz")[0])))
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for archive := tar.NewReader(unzipped); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files
		} else if err != nil {
			t.Fatal(err)
		}
		data, err := io.ReadAll(archive)
		if err != nil {
			t.Fatal(err)
		}
		files[strings.TrimPrefix(header.Name, "lifewiki/")] = string(data)
	}
}

func TestLifeWiki(t *testing.T) {
	files := lifeWiki(t)
	rows := tableOf(files["expected.tsv"])
	if len(rows) != 5015 {
		t.Fatalf("expected.tsv has %d rows", len(rows))
	}
	const parts = 8
	for part := range parts {
		t.Run(fmt.Sprint(part), func(t *testing.T) {
			t.Parallel()
			for i := part; i < len(rows); i += parts {
				if testing.Short() && i/parts%10 != 0 {
					continue
				}
				if err := checkWikiFile(t, rows[i][0], files[rows[i][0]], strings.Join(rows[i][1:], " ")); err != nil {
					t.Errorf("%s: %v", rows[i][0], err)
				}
			}
		})
	}
}

func checkWikiFile(t *testing.T, name, text, want string) error {
	named, piped := readFrom(strings.NewReader(text), ReadOptions{File: name}), readText(text)
	if named.err != nil || piped.err != nil || len(named.frames) != 1 || len(piped.frames) != 1 {
		return fmt.Errorf("by name it is %v, and without %v", named, piped)
	}
	f := named.frames[0].Frame
	if lost := lostIn(RLE, piped.frames[0].Frame, f); lost != "" {
		return fmt.Errorf("without its name it loses %s", lost)
	}
	for _, warning := range named.warnings {
		t.Log(warning)
	}
	box := f.Cells.Bounds()
	if got := fmt.Sprint(f.Cells.Population(), box.Cols(), box.Rows(), mustStep(t, f, 100).Cells.Population()); got != want {
		return fmt.Errorf("population, size and later population are %s, want %s", got, want)
	}
	for _, format := range patternFormats() {
		if err := roundTrip(format, f); err != nil {
			return err
		}
	}
	return nil
}

func TestCourseGrids(t *testing.T) {
	for _, path := range corpus(t, "xo/*") {
		text := contentOf(t, path)
		var drawn cells.Builder
		for y, row := range strings.Split(text, "\n") {
			for x, c := range row {
				if c == 'x' {
					drawn.Add(cells.Point{X: int64(x), Y: int64(y)}, cells.Alive)
				}
			}
		}
		if got, want := mustRead(t, text).Cells, drawn.Set(); !got.Equal(want) {
			t.Errorf("%s reads as %s, want %s", path, picture(got), picture(want))
		}
	}
}

func TestCourseSeeds(t *testing.T) {
	populations := map[string]string{}
	for _, row := range tableOf(contentOf(t, corpus(t, "seed/expected.tsv")[0])) {
		populations[row[0]] = row[2]
	}
	for _, path := range corpus(t, "seed/*.seed") {
		name := filepath.Base(path)
		for _, options := range []ReadOptions{{File: name}, {}} {
			r := readFrom(strings.NewReader(contentOf(t, path)), options)
			switch want, known := populations[name]; {
			case name == "other07.seed":
				if !strings.Contains(r.String(), ":1:1: invalid header") {
					t.Errorf("%s: %v", name, r)
				}
			case r.err != nil || len(r.frames) != 1 || known && r.frames[0].Cells.Population().String() != want:
				t.Errorf("%s: %v, want %s cells", name, r, want)
			}
		}
	}
}
