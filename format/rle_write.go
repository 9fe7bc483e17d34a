package format

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"

	"life/engine/cells"
)

const rleLineLength = 70

// A runWriter encodes the body of RLE.
type runWriter struct {
	*Writer
	left   int64
	at     cells.Point // the next cell
	column int
}

func (w *Writer) writeRuns(set cells.Set, manyStates bool) {
	box := set.Bounds()
	e := runWriter{Writer: w, left: box.Min.X, at: box.Min}
	if manyStates {
		for run := range set.Runs(box) {
			e.startRow(run.Start.Y)
			e.item(run.Start.X-e.at.X, ".")
			e.item(run.Len, stateTag(run.State))
			if e.at.X = run.Start.X + run.Len; !w.more() {
				break
			}
		}
	} else {
		for span := range set.Spans(box) {
			if e.span(span); !w.more() {
				break
			}
		}
	}
	e.item(1, "!")
	w.out = append(w.out, '\n')
}

func stateTag(state cells.State) string {
	const letters, prefixes = "ABCDEFGHIJKLMNOPQRSTUVWX", "pqrstuvwxy"
	prefix, letter := (state-1)/24, (state-1)%24
	if prefix == 0 {
		return letters[letter : letter+1]
	}
	return prefixes[prefix-1:prefix] + letters[letter:letter+1]
}

func (e *runWriter) startRow(y int64) {
	if y > e.at.Y {
		e.item(y-e.at.Y, "$")
		e.at = cells.Point{X: e.left, Y: y}
	}
}

// item writes a tag n times.
func (e *runWriter) item(n int64, tag string) {
	if n == 0 {
		return
	}
	text := make([]byte, 0, 24)
	if n > 1 {
		text = strconv.AppendInt(text, n, 10)
	}
	text = append(text, tag...)
	if e.column += len(text); e.column > rleLineLength {
		e.out, e.column = append(e.out, '\n'), len(text)
	}
	e.out = append(e.out, text...)
}

// span writes two-state cells, as the distances between their changes.
func (e *runWriter) span(s cells.Span) {
	e.startRow(s.Start.Y)
	var previous uint64 // the cell before the word
	x := s.Start.X
	for _, word := range s.Planes[0] {
		if changes := word ^ (word<<1 | previous); changes != 0 {
			// Only a word's first run can be long.
			first := bits.TrailingZeros64(changes)
			e.item(x+int64(first)-e.at.X, "bo"[previous:previous+1])
			e.shortRuns(changes&(changes-1), first, "ob"[previous])
			e.at.X = x + int64(bits.Len64(changes)-1)
		}
		previous, x = word>>63, x+64
	}
	if previous == 1 {
		e.item(x-e.at.X, "o")
		e.at.X = x
	}
}

// shortItems holds, for each short run, its digits, where its tag goes and its
// length, so that writing it takes no branch.
var shortItems = func() (items [64]struct {
	digits, tagFactor uint32
	length            int
}) {
	for n := range items {
		item := &items[n]
		switch {
		case n < 2:
			item.tagFactor, item.length = 1, 1
		case n < 10:
			item.digits, item.tagFactor, item.length = uint32('0'+n), 1<<8, 2
		default:
			item.digits, item.tagFactor, item.length = uint32('0'+n/10|('0'+n%10)<<8), 1<<16, 3
		}
	}
	return items
}()

// shortRuns writes the runs that end at each bit of changes. The first starts at from.
func (e *runWriter) shortRuns(changes uint64, from int, tag byte) {
	const room = 128 // more than one word can need
	start := len(e.out)
	e.out = slices.Grow(e.out, room+4)
	text := (*[room + 4]byte)(e.out[start : start+room+4])
	n, lineEnd := 0, rleLineLength-e.column
	for ; changes != 0; changes &= changes - 1 {
		to := bits.TrailingZeros64(changes)
		item := &shortItems[(to-from)&63]
		if n+item.length > lineEnd {
			text[n%room] = '\n'
			n++
			lineEnd = n + rleLineLength
		}
		binary.LittleEndian.PutUint32(text[n&(room-1):], item.digits+uint32(tag)*item.tagFactor)
		n, from, tag = n+item.length, to, tag^'b'^'o'
	}
	e.out, e.column = e.out[:start+n], rleLineLength-(lineEnd-n)
}
