package format

import (
	"bytes"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"life/engine"
	"life/engine/cells"
)

// appendItem appends a tag of RLE with its count, or nothing if the count is 0.
func appendItem(text []byte, count int64, tag string) []byte {
	switch count {
	case 0:
		return text
	case 1:
		return append(text, tag...)
	}
	return append(text, strconv.FormatInt(count, 10)+tag...)
}

// Runs and gaps of every size meet each of the quick ways through RLE, and the
// seams between them. A stream also makes the reader use its buffers again.
func TestRLEOfRunsAndGapsOfEverySize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var (
		stream bytes.Buffer
		want   []cells.Set
	)
	for range 200 {
		size := func(bits int) int64 { return 1 + random.Int64N(1<<random.IntN(bits+1)) }
		gapBits, runBits := []int{2, 4, 7, 12, 24, 34}[random.IntN(6)], []int{1, 3, 8}[random.IntN(3)]
		var (
			b    cells.Builder
			at   cells.Point
			text []byte
		)
		for i := range 1 + random.IntN(900) {
			if i > 0 && random.IntN(40) == 0 {
				down := size(gapBits)
				text, at = appendItem(text, down, "$"), cells.Point{Y: at.Y + down}
			}
			gap, run := min(int64(i), 1)*size(gapBits), size(runBits)
			text = appendItem(appendItem(text, gap, "b"), run, "o")
			b.AddRun(cells.Run{Start: at.Add(cells.Point{X: gap}), Len: run, State: cells.Alive})
			at.X += gap + run
		}
		set := b.Set().Translate(cells.Point{X: random.Int64N(200) - 100})
		want = append(want, set)
		var one bytes.Buffer
		if err := NewWriter(&one).Write(t.Context(), engine.Frame{Cells: set}, RLE); err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(one.String(), "\n")
		if got := strings.Join(lines[2:], ""); got != string(text)+"!" {
			t.Fatalf("wrote %.200s, want %.200s", got, text)
		}
		stream.Write(one.Bytes())
	}
	for f, err := range Read(&stream, ReadOptions{}) {
		if err != nil || !f.Cells.Equal(want[0]) {
			t.Fatalf("with %d frames to go: other cells, or %v", len(want), err)
		}
		want = want[1:]
	}
	if len(want) > 0 {
		t.Errorf("%d frames are missing", len(want))
	}
}
