package format

import "life/engine/cells"

// A runReader decodes the body of RLE.
//
// In a soup, what comes next is as random as the cells, so a branch on it would
// be mispredicted half the time. [runReader.short] therefore treats digits and
// the tags for dead and alive alike, by masks, and leaves the rest to
// [runReader.other].
type runReader struct {
	*reader
	kinds *[256]byteKind

	start  cells.Point // of words
	words  []uint64    // the row's finished words since start
	word   uint64      // the next one
	filled uint64      // and how many of its cells are known
	count  uint64      // the digits since the last tag
	prefix int         // 24 states for each letter from "p" before the tag
	live   int64       // cells in long runs so far
}

// A byteKind is the value of a digit, or says what else a byte is.
type byteKind uint8

const (
	digitValue byteKind = 0x0f
	isOther    byteKind = 0x20
	isAlive    byteKind = 0x40
	isTag      byteKind = 0x80
)

func byteKinds(alive string) *[256]byteKind {
	var kinds [256]byteKind
	for c := range kinds {
		if kinds[c] = isOther; isDigit(byte(c)) {
			kinds[c] = byteKind(c - '0')
		}
	}
	kinds['b'], kinds['.'] = isTag, isTag
	for _, c := range []byte(alive) {
		kinds[c] = isTag | isAlive
	}
	return &kinds
}

// Where a rule has two states, people tell objects apart as x, y and z.
var twoStateKinds, manyStateKinds = byteKinds("oAxyz"), byteKinds("oA")

func (r *reader) readRuns(headed bool) error {
	d := runReader{reader: r, kinds: twoStateKinds}
	if r.marked || r.Rule.States() > 2 {
		d.kinds = manyStateKinds
	}
	first := r.number // with no header, this line is the frame's whatever it looks like
	for line, ok := r.piece(); ok; line, ok = r.piece() {
		if text := trimStart(line); r.column == 0 && len(text) > 0 && (d.kinds[text[0]] == isOther && text[0] != '!' || text[0] == 'x') {
			if (headed || r.number > first) && r.atNewFrame() {
				break
			}
			if line, _ = r.piece(); trimStart(line)[0] == '#' {
				line = nil
			}
		}
		for at := 0; at < len(line); at++ {
			if d.prefix == 0 && d.count < cells.MaxCoordinate/16 {
				n := d.short(line[at:])
				r.unpacker.allowance = min(r.unpacker.allowance+int64(n), freeUnpackingOfRuns)
				if at += n; at == len(line) {
					break
				}
			}
			if line[at] == '!' && d.prefix == 0 {
				d.moveTo(cells.Point{})
				r.skip(at + 1)
				r.afterRLE = true
				return nil
			}
			if err := d.other(line, at); err != nil {
				return err
			}
		}
		r.next()
	}
	d.moveTo(cells.Point{})
	r.warn(r.frameError(`the pattern may have been cut off: no "!" ends it`))
	return nil
}

// short decodes digits and short runs, and returns how many bytes that took.
func (d *runReader) short(text []byte) int {
	word, filled, count, kinds := d.word, d.filled, d.count, d.kinds
	at := 0
	for ; at < len(text); at++ {
		kind := kinds[text[at]]
		tag, alive := uint64(int8(kind)>>7), uint64(int8(kind<<1)>>7)
		end := filled + max(count, 1)&tag
		digits := (count*10 + uint64(kind&digitValue)) &^ tag
		if kind == isOther || end >= 128 || (digits-1)&^tag >= cells.MaxCoordinate/16 {
			break
		}
		word |= alive << (filled & 63)
		if end >= 64 {
			d.words = append(d.words, word)
			word, end = alive, end-64
		}
		word &= 1<<(end&63) - 1
		filled, count = end, digits
	}
	d.word, d.filled, d.count = word, filled, count
	return at
}

func (d *runReader) position() cells.Point {
	return cells.Point{X: d.start.X + int64(len(d.words))*64 + int64(d.filled), Y: d.start.Y}
}

// moveTo stores the cells decoded so far, and goes on from p.
func (d *runReader) moveTo(p cells.Point) {
	d.words = append(d.words, d.word)
	d.builder.AddWords(d.start, d.words)
	d.start, d.words, d.word, d.filled = cells.Point{X: p.X &^ 63, Y: p.Y}, d.words[:0], 0, uint64(p.X&63)
}

// other decodes one byte of any kind.
func (d *runReader) other(line []byte, at int) error {
	const statesPerPrefix = 24
	c, n, p := line[at], int64(max(d.count, 1)), d.position()
	var state int
	switch kind := d.kinds[c]; {
	case isBlank(c):
		return nil
	case 'A' <= c && c <= 'X':
		state, d.prefix = d.prefix+int(c-'A')+1, 0
	case d.prefix != 0:
		return d.errorAt(at, `expected a letter from "A" to "X" to complete a state, not %s`, characterAt(line, at))
	case isDigit(c):
		if d.count = min(d.count, cells.MaxCoordinate)*10 + uint64(c-'0'); d.count == 0 || d.count > 2*cells.MaxCoordinate {
			return d.errorAt(at, "a count must be from 1 to 2^61, with no leading zero")
		}
		return nil
	case kind&isTag != 0:
		state = int(kind & isAlive / isAlive)
	case c == '$':
		p, n = cells.Point{Y: p.Y + n}, 0
	case 'p' <= c && c <= 'y' && d.kinds == manyStateKinds:
		d.prefix = int(c-'p'+1) * statesPerPrefix
		return nil
	default:
		return d.errorAt(at, "%s does not belong in RLE", characterAt(line, at)).hint(`cells are "b" and "o", "$" ends a row and "!" the pattern`)
	}
	d.count = 0
	end := p.Add(cells.Point{X: n})
	if max(end.X, end.Y) > 2*cells.MaxCoordinate {
		return d.errorAt(at, "%v", cells.ErrTooFar)
	}
	d.moveTo(end)
	cell, err := d.stateOf(state, at)
	var bytes int64
	if cell != cells.Dead {
		d.live, bytes = d.live+n, min(n, maxCells)/8*int64(cells.PlanesFor(d.Rule.States()))
	}
	if d.live > maxCells || !d.hasRoom(bytes) {
		return d.tooLarge(at)
	}
	if cell != cells.Dead {
		d.builder.AddRun(cells.Run{Start: p, Len: n, State: cell})
	}
	return err
}

// stateOf checks a state that was read at the given offset of the line.
func (r *reader) stateOf(state, at int) (cells.State, error) {
	const wall = 6
	switch {
	case r.marked && state == wall:
		return cells.Dead, r.errorAt(at, "state 6 is a wall that kills its neighbours, which is not supported")
	case r.marked:
		return cells.State(state & 1), nil
	case state >= r.Rule.States():
		return cells.Dead, r.errorAt(at, "rule %s has no state %d", r.Rule, state)
	}
	return cells.State(state), nil
}
