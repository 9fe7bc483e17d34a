package terminal

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// decode types the pieces with a gap after each. The clock is simulated, so it takes no time.
func decode(t *testing.T, gap time.Duration, pieces ...string) (got []Key) {
	t.Helper()
	synctest.Test(t, func(*testing.T) {
		reads := make(chan []byte)
		keys := make(chan Key)
		go decodeKeys(reads, keys)
		go func() {
			for _, piece := range pieces {
				reads <- []byte(piece)
				time.Sleep(gap)
			}
			close(reads)
		}()
		for key := range keys {
			got = append(got, key)
		}
	})
	return got
}

func TestASequenceIsOneKeyWhereverItIsCut(t *testing.T) {
	for typed, want := range map[string][]Key{
		"q é":                         {'q', ' ', 'é'},
		"\r\n":                        {Enter, Enter},
		"\x1b[A\x1b[B\x1bOC\x1bOD":    {Up, Down, Right, Left},
		"\x1b[1;5Dn\x1bd\x1b\x1b[A":   {Left, 'n', 'd', Up},
		"\x1b[15~\x1bOq\x1b[[A\x1bOM": {Other, Other, Other, Other},
	} {
		for cut := range typed {
			got := decode(t, time.Millisecond, typed[:cut+1], typed[cut+1:])
			if !slices.Equal(got, want) {
				t.Errorf("%q cut after %d gives %v, want %v", typed, cut, got, want)
			}
		}
	}
}

func TestAShortPauseEndsEscapeAndALongOneEndsASequence(t *testing.T) {
	for gap, want := range map[time.Duration][]Key{
		time.Second / 5: {Escape, '[', 'A', Up},
		time.Second:     {Escape, '[', 'A', Other, 'A'},
	} {
		got := decode(t, gap, "\x1b", "[", "A\x1b[", "A")
		if !slices.Equal(got, want) {
			t.Errorf("with gaps of %v: got %v, want %v", gap, got, want)
		}
	}
}
