package cells

import (
	"cmp"
	"math/bits"
	"slices"
)

// A Builder collects cells into a [Set]. Cells may come in any order, and are
// cheapest in reading order. A cell that is added twice has the later state. The
// zero Builder is ready to use.
type Builder struct {
	stretches []stretch // in the order in which they were added
	planes    [][]uint64

	// An eraser is a stretch that kills its cells, instead of adding them.
	erasers map[int32]bool // holds stretch.from for each eraser
	erasing bool           // whether the last stretch is an eraser

	unordered bool // whether the stretches must be sorted and merged to make a set
}

// Reserve makes room for a set of the given numbers of rows and words.
func (b *Builder) Reserve(rows, words int) {
	b.needPlanes(1)
	b.stretches = slices.Grow(b.stretches, rows)
	b.planes[0] = slices.Grow(b.planes[0], words)
}

// Size returns the bytes held so far, for callers that enforce a limit.
func (b *Builder) Size() int64 { return storedBytes(b.stretches, b.planes) }

// Add adds one cell.
func (b *Builder) Add(p Point, state State) { b.AddRun(Run{p, 1, state}) }

// AddRun adds a run of cells. A run of dead cells erases what was added before.
func (b *Builder) AddRun(r Run) {
	erase := r.State == Dead
	planeBits := max(r.State.Bits(), 1) // An eraser marks its cells in plane 0.
	b.needPlanes(bits.Len(planeBits))
	end := r.Start.X + r.Len
	for x := r.Start.X; x < end; {
		// Each pass adds the n cells of the run that lie in one word.
		firstBit := x & 63
		n := min(64-firstBit, end-x)
		mask := ^uint64(0) >> (64 - n) << firstBit
		j := b.slot(r.Start.Y, x>>6, erase)
		b.clear(j, mask)
		for rest := planeBits; rest != 0; rest &= rest - 1 {
			b.planes[bits.TrailingZeros(rest)][j] |= mask
		}
		x += n
	}
}

// AddWords adds live cells: bit i of words[j] is the cell i+64j right of start.
func (b *Builder) AddWords(start Point, words []uint64) {
	b.needPlanes(1)
	at := start.X >> 6
	shift := uint(start.X & 63)
	if shift == 0 && len(b.planes) == 1 {
		b.addAligned(start.Y, at, words)
		return
	}
	var carry uint64
	for _, word := range words {
		b.addWord(start.Y, at, word<<shift|carry)
		carry = word >> (64 - shift)
		at++
	}
	b.addWord(start.Y, at, carry)
}

// addAligned adds words that need no shifting. Every dense row comes this way, so it
// copies each stretch of non-empty words at once.
func (b *Builder) addAligned(y, at int64, words []uint64) {
	for i := 0; i < len(words); i++ {
		if words[i] == 0 {
			continue
		}
		first := i
		for i < len(words) && words[i] != 0 {
			i++
		}
		// The first word may be shared with cells added before, but the others are new.
		j := b.slot(y, at+int64(first), false)
		b.planes[0][j] |= words[first]
		b.planes[0] = append(b.planes[0], words[first+1:i]...)
		b.stretches[len(b.stretches)-1].length += int32(i - first - 1)
	}
}

func (b *Builder) addWord(y, at int64, word uint64) {
	if word != 0 {
		j := b.slot(y, at, false)
		b.clear(j, word)
		b.planes[0][j] |= word
	}
}

// clear kills some cells of word j in every plane, so that they can take new states.
func (b *Builder) clear(j int, cells uint64) {
	for _, plane := range b.planes {
		plane[j] &^= cells
	}
}

// AddSpan adds the cells of s in their states.
func (b *Builder) AddSpan(s Span) {
	if len(s.Planes) == 1 {
		b.AddWords(s.Start, s.Planes[0])
		return
	}
	b.needPlanes(len(s.Planes))
	at := s.Start.X >> 6
	shift := uint(s.Start.X & 63)
	for i := range s.Len() {
		// Each of the span's words may lie across two of the builder's.
		occupied := s.Occupied(i)
		if occupied<<shift != 0 {
			j := b.slot(s.Start.Y, at+int64(i), false)
			b.clear(j, occupied<<shift)
			for p, plane := range s.Planes {
				b.planes[p][j] |= plane[i] << shift
			}
		}
		if occupied>>(64-shift) != 0 {
			j := b.slot(s.Start.Y, at+int64(i)+1, false)
			b.clear(j, occupied>>(64-shift))
			for p, plane := range s.Planes {
				b.planes[p][j] |= plane[i] >> (64 - shift)
			}
		}
	}
}

// AddSet adds the cells of s that lie in r.
func (b *Builder) AddSet(s Set, r Rect) {
	for span := range s.Spans(r) {
		b.AddSpan(span)
	}
}

func (b *Builder) needPlanes(n int) {
	if b.planes == nil {
		b.planes = make([][]uint64, 1, n)
	}
	for len(b.planes) < n {
		b.planes = append(b.planes, make([]uint64, len(b.planes[0]), cap(b.planes[0])))
	}
}

// slot returns the index at which to store the word at a place. That is the last word
// stored if it has the same place, and otherwise a new, empty word.
func (b *Builder) slot(y, word int64, erase bool) int {
	j := len(b.planes[0])
	var last *stretch
	if j > 0 {
		last = &b.stretches[len(b.stretches)-1]
	}
	sameRow := last != nil && last.y == y && b.erasing == erase
	switch {
	case sameRow && word == last.end()-1:
		return j - 1
	case sameRow && word == last.end():
		last.length++
	default:
		goesBack := last != nil && last.endsAfter(y, word)
		if erase || goesBack {
			b.unordered = true
		}
		b.stretches = append(b.stretches, stretch{y: y, word: word, from: int32(j), length: 1})
		b.erasing = erase
		if erase {
			if b.erasers == nil {
				b.erasers = map[int32]bool{}
			}
			b.erasers[int32(j)] = true
		}
	}
	for p := range b.planes {
		b.planes[p] = append(b.planes[p], 0)
	}
	return j
}

// Set returns the cells added, and leaves b empty.
func (b *Builder) Set() Set {
	done := *b
	*b = Builder{}
	if done.unordered {
		done = done.ordered()
	}
	if len(done.stretches) == 0 {
		return Set{}
	}
	// The cells that needed the highest planes may have been overwritten since.
	planes := done.planes
	for len(planes) > 1 && slices.Max(planes[len(planes)-1]) == 0 {
		planes = planes[:len(planes)-1]
	}
	return Set{store: newRows(done.stretches, planes)}
}

// SetReusing is like [Builder.Set], but keeps b's buffers for the next set, unless
// they are large. The set is a copy, which takes just the memory that it needs.
//
// Deprecated: It only tunes this module's readers. Use [Builder.Set].
func (b *Builder) SetReusing() Set {
	const large = 1 << 20
	isReady := len(b.planes) == 1 && !b.unordered && len(b.stretches) > 0
	if !isReady || b.Size() > large {
		return b.Set()
	}
	set := Set{store: newRows(slices.Clone(b.stretches), [][]uint64{slices.Clone(b.planes[0])})}
	b.stretches = b.stretches[:0]
	b.planes[0] = b.planes[0][:0]
	return set
}

// An edit is one stored word, to be applied in its turn.
type edit struct {
	word  int64 // its column divided by 64
	index int32 // its index in each plane, which is higher for a later edit
	erase bool
}

// ordered returns a builder with b's words in reading order. Where several lie at one
// place, the cells of the later ones replace those of the earlier.
func (b *Builder) ordered() Builder {
	slices.SortFunc(b.stretches, func(s, t stretch) int {
		return cmp.Or(cmp.Compare(s.y, t.y), cmp.Compare(s.word, t.word), cmp.Compare(s.from, t.from))
	})
	var out Builder
	out.needPlanes(len(b.planes))
	var edits []edit
	for i, s := range b.stretches {
		erase := b.erasers[s.from]
		for j := range s.length {
			edits = append(edits, edit{s.word + int64(j), s.from + j, erase})
		}
		if endsRow := i+1 == len(b.stretches) || b.stretches[i+1].y != s.y; endsRow {
			b.replayRow(&out, s.y, edits)
			edits = edits[:0]
		}
	}
	return out
}

// replayRow applies the edits of one row, and adds the words that result to out.
func (b *Builder) replayRow(out *Builder, y int64, edits []edit) {
	slices.SortFunc(edits, func(e, f edit) int {
		return cmp.Or(cmp.Compare(e.word, f.word), cmp.Compare(e.index, f.index))
	})
	var word [MaxPlanes]uint64
	for i, e := range edits {
		replaced := Span{Planes: b.planes}.Occupied(int(e.index))
		for p, plane := range b.planes {
			word[p] &^= replaced
			if !e.erase {
				word[p] |= plane[e.index]
			}
		}
		isLastOfWord := i+1 == len(edits) || edits[i+1].word != e.word
		if isLastOfWord && word != [MaxPlanes]uint64{} {
			j := out.slot(y, e.word, false)
			for p, plane := range out.planes {
				plane[j] = word[p]
			}
			word = [MaxPlanes]uint64{}
		}
	}
}
