package format

import (
	"slices"
	"strings"
	"testing"
)

// A signature must not take the lines of another format, whatever the order of the table.
func TestNoLineHasTwoSignatures(t *testing.T) {
	glider := mustRead(t, "bo$2bo$3o!").Frame
	var texts []string
	for _, format := range All() {
		texts = append(texts, mustWrite(t, format, glider))
	}
	for _, s := range samples {
		texts = append(texts, s.text)
	}
	for line := range strings.Lines(strings.Join(texts, "\n")) {
		line = strings.TrimSpace(line)
		var matches []Format
		for _, c := range codecs {
			if line != "" && c.signature != nil && c.signature([]byte(line)) {
				matches = append(matches, c.name)
			}
		}
		if len(matches) > 1 {
			t.Errorf("%q begins all of %v", line, matches)
		}
	}
}

func TestEveryRowIsComplete(t *testing.T) {
	for _, c := range codecs {
		if c.traits.Title == "" {
			t.Errorf("%s has no title", c.name)
		}
		if !slices.Contains(All(), c.successor) {
			t.Errorf("%s is succeeded by %q, which cannot be written", c.name, c.successor)
		}
		for _, extension := range c.extensions {
			if got := OfFile("a" + extension); got != c.name {
				t.Errorf("%s has the extension %s, which stands for %q", c.name, extension, got)
			}
		}
	}
}
