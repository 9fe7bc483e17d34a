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

	// With two states, a run is open from at: its state, and the cell after the last word.
	alive uint64
	after cells.Point
}

func (w *Writer) writeRuns(set cells.Set, manyStates bool) {
	box := set.Bounds()
	e := runWriter{Writer: w, text: w.items[:0], left: box.Min.X, at: box.Min, after: box.Min}
	// The quick way first makes its tables, which takes longer than a small pattern.
	const small = 256
	if manyStates || w.frames == 0 && set.Count() < small {
		dead, tagOf := "b", func(cells.State) string { return "o" }
		if manyStates {
			dead, tagOf = ".", stateTag
		}
		for run := range set.Runs(box) {
			e.startRow(run.Start.Y)
			e.item(run.Start.X-e.at.X, dead)
			e.item(run.Len, tagOf(run.State))
			e.at.X = run.Start.X + run.Len
			if !e.wrap() {
				break
			}
		}
	} else {
		for batch := range set.Words() {
			for words := range slices.Chunk(batch, wordsAtOnce) {
				e.words(words)
			}
			if !e.wrap() {
				break
			}
		}
		e.item(int64(e.alive)*(e.after.X-e.at.X), "o")
	}
	e.item(1, "!")
	e.wrap()
	w.out = append(append(w.out, e.text...), '\n')
	w.items = e.text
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
func (e *runWriter) item(n int64, tag string) { e.text = appendItem(e.text, n, tag) }

func appendItem(text []byte, n int64, tag string) []byte {
	if n > 1 {
		text = strconv.AppendInt(text, n, 10)
	}
	if n > 0 {
		text = append(text, tag...)
	}
	return text
}

// A snippet is up to seven bytes of text under their length, which are written in one store.
type snippet uint64

func (s snippet) length() uint { return uint(s >> 56) }

func (s snippet) then(t snippet) snippet {
	const text = 1<<56 - 1
	return s + t&text<<(8*s.length()) + t&^text
}

// itemOf returns the item for a count from 1 to 999,999.
func itemOf(n uint32, tag byte) snippet {
	if n == 1 {
		return snippet(tag) | 1<<56
	}
	// Each step splits every number in the word into two, until they are digits.
	digits := uint64(n/1e4) | uint64(n/100%100)<<16 | uint64(n%100)<<32
	tens := digits * 103 >> 10 & 0x000f_000f_000f
	digits = tens | (digits-10*tens)<<8
	zeros := bits.TrailingZeros64(digits) / 8
	return snippet((digits|0x3030_3030_3030|uint64(tag)<<48)>>(8*zeros) | uint64(7-zeros)<<56)
}

// A snippetTable spares a pattern a mispredicted branch for each run.
type snippetTable struct {
	items [3][shortItem]snippet // by tag and count
	// A window is eight cells, of which the first differs from the one before. Its
	// index is the state before, under a bit for each later cell that differs too.
	windows [256]struct {
		runs  snippet // that start and end in it
		last  uint8   // where its last run starts
		alive uint8   // and that run's state
	}
}

const (
	shortItem = 1 << 10
	tags      = "bo$"
)

var snippets = sync.OnceValue(func() *snippetTable {
	var t snippetTable
	for tag := range t.items {
		for n := uint32(1); n < shortItem; n++ {
			t.items[tag][n] = itemOf(n, tags[tag])
		}
	}
	for i := range t.windows {
		w := &t.windows[i]
		w.alive = uint8(i&1 ^ 1)
		for changes := uint8(i &^ 1); changes != 0; changes &= changes - 1 {
			next := uint8(bits.TrailingZeros8(changes))
			w.runs, w.last, w.alive = w.runs.then(t.items[w.alive][next-w.last]), next, w.alive^1
		}
	}
	return &t
})

// A wordsText has room for the items of some words: each word's take fewer than 128 bytes.
type wordsText [wordsAtOnce*128 + 8]byte

const wordsAtOnce = 32

func (t *wordsText) put(at uint, s snippet) uint {
	binary.LittleEndian.PutUint64(t[at%(wordsAtOnce*128):], uint64(s))
	return at + s.length()
}

// putItem is the slower way, for an item of any count above 0.
func (t *wordsText) putItem(at uint, n int64, tag string) uint {
	if n < 1e6 {
		return t.put(at, itemOf(uint32(n), tag[0]))
	}
	return uint(len(appendItem(t[:at], n, tag)))
}

// words writes two-state cells, up to the start of their last run.
func (e *runWriter) words(words []cells.Word) {
	e.text = slices.Grow(e.text, len(wordsText{}))
	text, known := (*wordsText)(e.text[len(e.text):cap(e.text)]), snippets()
	at, x, alive := uint(0), e.at.X, e.alive
	for _, word := range words {
		if alive != 0 && word.Start != e.after {
			at, x, alive = text.putItem(at, e.after.X-x, "o"), e.after.X, 0
		}
		down := word.Start.Y - e.after.Y
		if down > 0 {
			x = e.left
		}
		if uint64(down) < shortItem {
			at = text.put(at, known.items[2][down])
		} else {
			at = text.putItem(at, down, "$")
		}
		e.after = word.Start.Add(cells.Point{X: 64})
		for changes := word.Cells ^ (word.Cells<<1 | alive); changes != 0; {
			first := bits.TrailingZeros64(changes)
			start := word.Start.X + int64(first)
			if n := start - x; uint64(n) < shortItem {
				at = text.put(at, known.items[alive&1][n])
			} else {
				at = text.putItem(at, n, tags[alive:][:1])
			}
			window := &known.windows[uint8(changes>>(first&63)&^1|alive)]
			at, x, alive = text.put(at, window.runs), start+int64(window.last), uint64(window.alive)
			changes &= ^uint64(0xff) << (first & 63)
		}
	}
	e.text, e.at.X, e.alive = e.text[:len(e.text)+int(at)], x, alive
}
