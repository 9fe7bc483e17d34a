package format

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"
	"sync"

	"life/engine/cells"
	"life/engine/scan"
)

const rleLineLength = 70

// A runWriter encodes the body of RLE.
type runWriter struct {
	*Writer
	left int64
	at   cells.Point // the next cell
	text []byte      // items that are not yet in lines
}

func (w *Writer) writeRuns(set cells.Set, manyStates bool) {
	box := set.Bounds()
	e := runWriter{Writer: w, left: box.Min.X, at: box.Min}
	if manyStates {
		for run := range set.Runs(box) {
			e.startRow(run.Start.Y)
			e.item(run.Start.X-e.at.X, ".")
			e.item(run.Len, stateTag(run.State))
			e.at.X = run.Start.X + run.Len
			if !e.wrap() {
				break
			}
		}
	} else {
		for span := range set.Spans(box) {
			e.span(span)
			if !e.wrap() {
				break
			}
		}
	}
	e.item(1, "!")
	e.wrap()
	w.out = append(append(w.out, e.text...), '\n')
}

// wrap passes on the lines that are full, and reports whether to go on.
func (e *runWriter) wrap() bool {
	rest := e.text
	for len(rest) > rleLineLength {
		end := rleLineLength
		for scan.IsDigit(rest[end-1]) || rest[end-1] >= 'p' { // neither ends an item
			end--
		}
		e.out, rest = append(append(e.out, rest[:end]...), '\n'), rest[end:]
	}
	if len(rest) < len(e.text) {
		e.text = append(e.text[:0], rest...)
	}
	return e.more()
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
	if n > 1 {
		e.text = strconv.AppendInt(e.text, n, 10)
	}
	if n > 0 {
		e.text = append(e.text, tag...)
	}
}

// A snippet is up to eight bytes of text, which are written in one store.
type snippet struct {
	text   uint64
	length uint8
	// For eight cells, the text is of the runs that start and end among them.
	// These count the cells before and after those runs.
	before, after uint8
}

func (s *snippet) addRun(n, state int) {
	text := make([]byte, 0, 3)
	if n > 1 {
		text = strconv.AppendInt(text, int64(n), 10)
	}
	for _, c := range append(text, "bo"[state]) {
		s.text |= uint64(c) << (8 * s.length)
		s.length++
	}
}

// A snippetTable spares a soup a mispredicted branch for each run.
type snippetTable struct {
	runs   [2][64]snippet // by state and length
	eights [512]snippet   // by eight cells, above the cell before them
}

var snippets = sync.OnceValue(func() *snippetTable {
	var p snippetTable
	for i := range 2 * 64 {
		if i%64 > 0 {
			p.runs[i/64][i%64].addRun(i%64, i/64)
		}
	}
	for nine := range p.eights {
		s, changes := &p.eights[nine], uint8(nine^nine>>1)
		from := bits.TrailingZeros8(changes)
		s.before = uint8(from)
		for changes &= changes - 1; changes != 0; changes &= changes - 1 {
			to := bits.TrailingZeros8(changes)
			s.addRun(to-from, nine>>to&1)
			from = to
		}
		s.after = uint8(8 - from)
	}
	return &p
})

// span writes two-state cells, eight at a time.
func (e *runWriter) span(s cells.Span) {
	e.startRow(s.Start.Y)
	const room = 128 // more than one word can need
	var (
		known    = snippets()
		previous uint64               // the cell before the next eight
		run      = s.Start.X - e.at.X // how many cells like it are not yet written
	)
	for _, word := range s.Planes[0] {
		// Only a word's first run can be long.
		if first := int64(bits.TrailingZeros64(word ^ -previous)); first == 64 {
			run += 64
			continue
		} else if run+first >= 64 {
			e.item(run+first, "bo"[previous:previous+1])
			run = -first
		}
		e.text = slices.Grow(e.text, room+8)
		text, n := (*[room + 8]byte)(e.text[len(e.text):cap(e.text)]), uint8(0)
		for range 8 {
			eight := &known.eights[(word<<1|previous)&511]
			run += int64(eight.before)
			if eight.after > 0 {
				ended := &known.runs[previous&1][run&63]
				binary.LittleEndian.PutUint64(text[n%room:], ended.text)
				n += ended.length
				binary.LittleEndian.PutUint64(text[n%room:], eight.text)
				n, run = n+eight.length, int64(eight.after)
			}
			previous, word = word>>7&1, word>>8
		}
		e.text = e.text[:len(e.text)+int(n)]
	}
	e.at.X = s.Start.X + 64*int64(s.Len())
	if previous == 1 {
		e.item(run, "o")
	} else {
		e.at.X -= run
	}
}
