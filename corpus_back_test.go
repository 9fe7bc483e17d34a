package main

import (
	"strings"
	"testing"
)

// wikiFiles unpacks the corpus's files whose names match, and returns their folder.
func wikiFiles(t *testing.T, pattern string) string {
	t.Helper()
	folder := t.TempDir()
	output(t, ".", "tar -xzf %q -C %q --strip-components 2 --wildcards %q", corpus(t, "lifewiki.tar.gz"), folder, "lifewiki/2026/"+pattern)
	return folder
}

func TestCorpusSynthesesGoBack(t *testing.T) {
	t.Parallel()
	folder := wikiFiles(t, "*_synth.rle")
	for name, gliders := range map[string]string{"snark": "22", "copperhead": "13", "gosperglidergun": "8"} {
		file := name + "_synth.rle"
		census, _ := output(t, folder, "life back -n 40 %s | life split | life convert --to apgcode | uniq -c", file)
		if got := strings.Join(strings.Fields(census), " "); got != gliders+" xq4_153" {
			t.Errorf("%s went back to %s, want %s gliders", file, got, gliders)
		}
		for _, n := range []string{"40", "1e12"} {
			output(t, folder, "life back -n %[1]s %[2]s | life step -n %[1]s | life diff --ignore generation - %[2]s", n, file)
		}
	}

	// In each of these the census finds clusters that do not repeat. So wide a margin is
	// past the solver's limit, and so an answer shows that they were taken apart.
	for _, name := range []string{"bookends", "aircraftcarrier", "hivenudger", "pulsar", "26p2", "29p9", "jack", "cauldron", "heptapole"} {
		output(t, folder, "life back --margin 1000 %[1]s_synth.rle | life step | life diff --ignore generation - %[1]s_synth.rle", name)
	}
}

func TestCorpusGardensOfEden(t *testing.T) {
	t.Parallel()
	folder := wikiFiles(t, "gardenofeden*.rle")
	for _, number := range []string{"3", "4", "6", "11"} {
		answer, said := output(t, folder, "life back gardenofeden%s.rle; [ $? = 1 ]", number)
		if answer != "" || !strings.Contains(said, "Garden of Eden") {
			t.Errorf("number %s gave %s%s", number, answer, said)
		}
	}
}
