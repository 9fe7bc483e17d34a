package lines

import (
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// open returns a reader that gets its text one byte at a time, as a slow pipe gives it.
func open(t *testing.T, text string) *Reader {
	t.Helper()
	r := NewReader(iotest.OneByteReader(strings.NewReader(text)), "in", "")
	t.Cleanup(r.Close)
	return r
}

func rest(r *Reader) (lines []string) {
	for line, ok := r.Line(); ok; line, ok = r.Line() {
		lines = append(lines, string(line))
		r.Next()
	}
	return lines
}

func TestLines(t *testing.T) {
	for _, c := range []struct {
		name string
		text string
		want []string
	}{
		{"mixed line ends", "a\nb\r\nc\rd\r\r\ne", []string{"a", "b", "c", "d", "e"}},
		{"blanks at the end", " a \t\n\nb\n", []string{" a", "", "b"}},
		{"byte order marks", "\ufeffa\n\ufeffb\n", []string{"a", "b"}},
		{"UTF-16", "\xff\xfea\x00\n\x00b\x00", []string{"a", "b"}},
		{"quoted mail", "> > a\n>\n>b\n", []string{"a", "", ">b"}},
		{"fences beside text", "[code]a\nb[/code]\n", []string{"[code]", "a", "b", "[/code]"}},
	} {
		if got := rest(open(t, c.text)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestLookingAheadConsumesNothing(t *testing.T) {
	const count = 5000 // enough lines to make the buffer move
	r := open(t, "first\n"+strings.Repeat("line\r\n", count))
	r.Line()
	r.Next()

	seen := 0
	for range r.Ahead {
		seen++
	}
	if seen != count || r.Number() != 2 {
		t.Errorf("saw %d lines, and came back to line %d", seen, r.Number())
	}
	if left := len(rest(r)); left != count {
		t.Errorf("%d lines were left, want %d", left, count)
	}
}

func TestColumnsCountQuoteMarks(t *testing.T) {
	const want = "in:1:4: bad"
	if got := open(t, "> ab\n").ErrorAt(1, "bad").Error(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
