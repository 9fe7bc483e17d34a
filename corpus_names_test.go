package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"life/internal/catalogue"
)

func TestCorpusAgreesWithBuiltInNames(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	output(t, ".", "tar -xzf %q -C %q", corpus(t, "lifewiki.tar.gz"), folder)
	files, _ := filepath.Glob(filepath.Join(folder, "lifewiki", "*", "*"))

	// A file is named after its object, as in koksgalaxy.rle or koksgalaxy_105.lif.
	objects := map[string]catalogue.Object{}
	var list strings.Builder
	for _, file := range files {
		stem, _, _ := strings.Cut(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), "_10")
		if object, found := catalogue.Find(stem); found {
			objects[file] = object
			list.WriteString(file + "\x00")
		}
	}
	if err := os.WriteFile(filepath.Join(folder, "list"), []byte(list.String()), 0o666); err != nil {
		t.Fatal(err)
	}

	text, _ := output(t, folder, "xargs -0 life info --json < list")
	confirmed := map[string]bool{}
	for line := range strings.Lines(text) {
		var report struct {
			File    string
			KnownAs string `json:"known_as"`
		}
		if err := json.Unmarshal([]byte(line), &report); err != nil {
			t.Fatal(err)
		}
		if want := objects[report.File].Name; report.KnownAs != want {
			t.Errorf("%s is known as %q, want %q", filepath.Base(report.File), report.KnownAs, want)
		}
		confirmed[report.KnownAs] = true
	}
	// The corpus is only a sample of the wiki, so it lacks some of the objects.
	t.Logf("%d files confirm %d names", len(objects), len(confirmed))
	if len(confirmed) < 200 {
		t.Error("too few names are confirmed")
	}
}
