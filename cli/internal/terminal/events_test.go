package terminal

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// decode types the pieces with a gap after each, in a time of its own.
func decode(t *testing.T, gap time.Duration, pieces ...string) (got []Event) {
	t.Helper()
	synctest.Test(t, func(*testing.T) {
		reads, events := make(chan []byte), make(chan Event)
		go decodeEvents(reads, events)
		go func() {
			for _, piece := range pieces {
				reads <- []byte(piece)
				time.Sleep(gap)
			}
			close(reads)
		}()
		for event := range events {
			got = append(got, event)
		}
	})
	return got
}

func keys(keys ...Key) (events []Event) {
	for _, key := range keys {
		events = append(events, Event{Key: key})
	}
	return events
}

func TestASequenceIsOneEventWhereverItIsCut(t *testing.T) {
	for typed, want := range map[string][]Event{
		"q é":                             keys('q', ' ', 'é'),
		"\r\n\b\x7f\t\x1b[Z":              keys(Enter, Enter, Backspace, Backspace, Tab, BackTab),
		"\x1b[A\x1b[B\x1bOC\x1bOD":        keys(Up, Down, Right, Left),
		"\x1b[1;5Dn\x1bd\x1b\x1b[A":       keys(Left, 'n', 'd', Up),
		"\x1b[15~\x1bOq\x1b[[A\x1bOM":     keys(Other, Other, Other, Other),
		"\x1b[1;2D\x1b[a":                 {{Key: Left, Shifted: true}, {Key: Up, Shifted: true}},
		"\x1b[<0;3;6M\x1b[<32;300;6M":     {{Key: LeftPress, Col: 2, Row: 5}, {Key: LeftDrag, Col: 299, Row: 5}},
		"\x1b[<18;1;1M\x1b[<2;1;1m":       keys(RightPress, Release),
		"\x1b[<65;1;1M\x1b[<66;1;1M":      keys(WheelDown, Hover),
		"\x1b[M x!\x1b[M#\xc3\"\x1b[M`!!": {{Key: LeftPress, Col: 87}, {Key: Release, Col: 162, Row: 1}, {Key: WheelUp}},
	} {
		for cut := range typed {
			if got := decode(t, time.Millisecond, typed[:cut+1], typed[cut+1:]); !slices.Equal(got, want) {
				t.Errorf("%q cut after %d gives %v, want %v", typed, cut, got, want)
			}
		}
	}
}

func TestAPauseEndsEscapeAndOnlyALongOneASequence(t *testing.T) {
	for gap, want := range map[time.Duration][]Event{
		time.Second / 5: keys(Escape, '[', 'A', Up),
		time.Second:     keys(Escape, '[', 'A', Other, 'A'),
	} {
		if got := decode(t, gap, "\x1b", "[", "A\x1b[", "A"); !slices.Equal(got, want) {
			t.Errorf("with gaps of %v: got %v, want %v", gap, got, want)
		}
	}
}
