package terminal

import (
	"slices"
	"testing"
)

func TestASequenceIsOneKey(t *testing.T) {
	for typed, want := range map[string][]Key{
		"q é":                      {'q', ' ', 'é'},
		"\x1b[A\x1b[B\x1bOC\x1bOD": {Up, Down, Right, Left},
		"\x1b[1;2Dn":               {Left, 'n'},
		"\x1b[15~\x1bOq":           {Other, Other},
		"\x1b":                     {'\x1b'},
		"\x1b[1;":                  {Other},
	} {
		if got := decodeKeys([]byte(typed)); !slices.Equal(got, want) {
			t.Errorf("%q gives %v, want %v", typed, got, want)
		}
	}
}
