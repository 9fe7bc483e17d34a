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
	stretches []stretch
	planes    [][]uint64
	erasers   map[int32]bool // by stretch.from: those that kill their cells
	erasing   bool           // whether the last stretch is one
	unordered bool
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
	planeBits := max(r.State.Bits(), 1)
	b.needPlanes(bits.Len(planeBits))
	for x, end := r.Start.X, r.Start.X+r.Len; x < end; {
		n := min(64-x&63, end-x)
		mask := ^uint64(0) >> (64 - n) << (x & 63)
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
	at, shift := start.X>>6, uint(start.X&63)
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

// addAligned is the path of every dense row: it copies whole stretches.
func (b *Builder) addAligned(y, at int64, words []uint64) {
	for i := 0; i < len(words); i++ {
		if words[i] == 0 {
			continue
		}
		first := i
		for i++; i < len(words) && words[i] != 0; {
			i++
		}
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

// clear makes way for new states in some cells of word j.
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
	at, shift := s.Start.X>>6, uint(s.Start.X&63)
	for i := range s.Len() {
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
		b.planes = append(b.planes, make([]uint64, len(b.planes[0])))
	}
}

// slot makes the given word the last one stored, and returns its index.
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
		if erase || last != nil && (y < last.y || y == last.y && word < last.end()) {
			b.unordered = true
		}
		b.stretches = append(b.stretches, stretch{y, word, int32(j), 1})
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
	planes := done.planes
	for len(planes) > 1 && slices.Max(planes[len(planes)-1]) == 0 {
		planes = planes[:len(planes)-1]
	}
	return Set{store: newRows(done.stretches, planes)}
}

// SetReusing is like [Builder.Set], but keeps b's room for the next set, unless
// that is large. Each of a stream of sets then takes just the memory that it needs.
func (b *Builder) SetReusing() Set {
	const large = 1 << 20
	if len(b.planes) != 1 || b.unordered || len(b.stretches) == 0 || b.Size() > large {
		return b.Set()
	}
	set := Set{store: newRows(slices.Clone(b.stretches), [][]uint64{slices.Clone(b.planes[0])})}
	b.stretches, b.planes[0] = b.stretches[:0], b.planes[0][:0]
	return set
}

// An edit is one stored word, to be applied in its turn.
type edit struct {
	word  int64
	index int32
	erase bool
}

// ordered replays b's words in reading order, later ones over earlier.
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
		if i+1 == len(b.stretches) || b.stretches[i+1].y != s.y {
			b.replayRow(&out, s.y, edits)
			edits = edits[:0]
		}
	}
	return out
}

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
		if (i+1 == len(edits) || edits[i+1].word != e.word) && word != [MaxPlanes]uint64{} {
			j := out.slot(y, e.word, false)
			for p, plane := range out.planes {
				plane[j] = word[p]
			}
			word = [MaxPlanes]uint64{}
		}
	}
}
