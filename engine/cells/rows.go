package cells

import (
	"math"
	"math/bits"
	"slices"
	"sort"
)

// A stretch is a run of non-empty words in one row.
type stretch struct {
	y, word int64 // word is the first column divided by 64
	from    int32 // index of its first word in each plane
	length  int32
}

const stretchBytes = 24

// end returns the place just past the stretch's last word, counted in words.
func (s stretch) end() int64 { return s.word + int64(s.length) }

// endsAfter reports whether the stretch reaches the given word of row y, or lies after
// it in reading order.
func (s *stretch) endsAfter(y, word int64) bool {
	return s.y > y || s.y == y && s.end() > word
}

// rows stores the non-empty words of a set in reading order. Stretches are as
// long as they can be, so equal sets are stored alike.
type rows struct {
	stretches []stretch
	planes    [][]uint64
	box       Rect
	count     int64
}

// newRows needs at least one stretch, since an empty set has no storage.
func newRows(stretches []stretch, planes [][]uint64) *rows {
	r := &rows{stretches: stretches, planes: planes}
	occupied := planes[0]
	if len(planes) > 1 {
		occupied = make([]uint64, len(planes[0]))
		for j := range occupied {
			occupied[j] = Span{Planes: planes}.Occupied(j)
		}
	}
	count := 0
	for _, word := range occupied {
		count += bits.OnesCount64(word)
	}
	r.count = int64(count)
	r.box = boundsOf(stretches, occupied)
	return r
}

func boundsOf(stretches []stretch, occupied []uint64) Rect {
	var left, right int64 = math.MaxInt64, math.MinInt64
	for _, s := range stretches {
		firstWord := occupied[s.from]
		lastWord := occupied[s.from+s.length-1]
		left = min(left, s.word<<6+int64(bits.TrailingZeros64(firstWord)))
		right = max(right, s.end()<<6-int64(bits.LeadingZeros64(lastWord)))
	}
	top := stretches[0].y
	bottom := stretches[len(stretches)-1].y + 1
	return Rect{Point{left, top}, Point{right, bottom}}
}

func (r *rows) bounds() Rect        { return r.box }
func (r *rows) population() uint128 { return uint128{low: uint64(r.count)} }
func (r *rows) planeCount() int     { return len(r.planes) }
func (r *rows) flatSize() int64     { return storedBytes(r.stretches, r.planes) }

func (r *rows) highestState() (highest State) {
	var word [MaxPlanes]uint64
	for j := range r.planes[0] {
		for p, plane := range r.planes {
			word[p] = plane[j]
		}
		highest = max(highest, highestIn(word[:len(r.planes)]))
	}
	return highest
}

func storedBytes(stretches []stretch, planes [][]uint64) int64 {
	if len(planes) == 0 {
		return 0
	}
	return int64(len(stretches))*stretchBytes + int64(len(planes))*int64(len(planes[0]))*8
}

func (r *rows) spans(area Rect, yield func(Span) bool) {
	left, right := area.Min.X>>6, (area.Max.X+63)>>6
	view := make([][]uint64, len(r.planes))
	rest := seek(r.stretches, area.Min.Y, left)
	for len(rest) > 0 && rest[0].y < area.Max.Y {
		s := rest[0]
		switch {
		case s.end() <= left:
			rest = seek(rest, s.y, left)
		case s.word >= right:
			rest = seek(rest, s.y+1, left)
		default:
			for p, plane := range r.planes {
				view[p] = plane[s.from : s.from+s.length]
			}
			if !yield(Span{Point{s.word << 6, s.y}, view}) {
				return
			}
			rest = rest[1:]
		}
	}
}

// clip returns the cells in an area.
func (r *rows) clip(area Rect) Set {
	if area.Empty() {
		return Set{}
	}
	// These are the first and the last word that the area reaches in each row.
	left, right := area.Min.X>>6, (area.Max.X-1)>>6
	stretches := seek(r.stretches, area.Min.Y, left)
	below := seek(stretches, area.Max.Y, math.MinInt64)
	stretches = stretches[:len(stretches)-len(below)]
	var b Builder
	if keepsMost := area.Cols() > r.box.Cols()/2; keepsMost {
		b.Reserve(len(stretches), len(stretches))
	}
	b.needPlanes(len(r.planes))
	for _, s := range stretches {
		for word := max(s.word, left); word <= min(s.end()-1, right); word++ {
			j := int(s.from) + int(word-s.word)
			mask := ^uint64(0)
			if word == left {
				mask <<= area.Min.X & 63
			}
			if word == right {
				mask &= ^uint64(0) >> (-area.Max.X & 63)
			}
			if (Span{Planes: r.planes}).Occupied(j)&mask != 0 {
				b.extend(s.y, word)
				for p, plane := range r.planes {
					b.planes[p] = append(b.planes[p], plane[j]&mask)
				}
			}
		}
	}
	return b.Set()
}

// seek drops the stretches that end before the given word of row y.
func seek(stretches []stretch, y, word int64) []stretch {
	first := sort.Search(len(stretches), func(i int) bool { return stretches[i].endsAfter(y, word) })
	return stretches[first:]
}

func (r *rows) equal(other *rows) bool {
	return slices.EqualFunc(r.planes, other.planes, slices.Equal) && slices.Equal(r.stretches, other.stretches)
}
