package rle

import "testing"

// Decoding and encoding need a rule and a file around them, so package format tests those.

func TestTellingRunsFromProse(t *testing.T) {
	for _, c := range []struct {
		line      string
		isBody    bool
		isPattern bool
	}{
		{line: "bo$2bo$3o!", isBody: true, isPattern: true},
		{line: "bo$2bo$3o! period 4", isBody: true, isPattern: true},
		{line: "3o!!", isBody: true, isPattern: true},
		{line: "bo$2bo$", isBody: true},
		{line: "3o"},
		{line: "boo! said the ghost"},
		{line: "!Name: glider"},
		{line: "it costs 3$"},
	} {
		if got := LooksLikeBody([]byte(c.line)); got != c.isBody {
			t.Errorf("LooksLikeBody(%q) is %t", c.line, got)
		}
		if got := StartsWithPattern([]byte(c.line)); got != c.isPattern {
			t.Errorf("StartsWithPattern(%q) is %t", c.line, got)
		}
	}
}
