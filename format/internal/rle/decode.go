package rle

import (
	"bytes"

	"life/engine/cells"
	"life/format/internal/collect"
	"life/format/internal/limit"
	"life/format/internal/lines"
	"life/internal/scan"
)

// A Rule says which states a body may have.
type Rule interface {
	// States returns how many there are.
	States() int
	// MayGainStates reports whether a rule with more states may replace this one after the body.
	MayGainStates() bool
	// StateOf checks the number of a state that was read at an offset of the current line.
	StateOf(number, offset int) (cells.State, error)
}

// A Decoder turns the lines of one body into cells, with the first at (0, 0).
type Decoder struct {
	in         *lines.Reader
	into       *collect.Cells
	rule       Rule
	manyStates bool
	effects    *effects // of the usual bytes

	at       cells.Point // the next cell
	count    uint64      // the digits since the last tag
	prefix   int         // the states that a prefix adds to the next tag
	longLive int64       // live cells that DecodeByte has added
}

// NewDecoder returns a decoder whose errors point into the current line of in.
// With manyStates, the letters from "p" on are prefixes.
func NewDecoder(in *lines.Reader, into *collect.Cells, rule Rule, manyStates bool) Decoder {
	table := twoStateEffects
	if manyStates {
		table = manyStateEffects
	}
	return Decoder{in: in, into: into, rule: rule, manyStates: manyStates, effects: table()}
}

// DecodeLine decodes the current line of the input. If that has the "!" that ends
// the body, it returns the offset after it, and otherwise 0.
func (d *Decoder) DecodeLine(line []byte) (end int, err error) {
	for at := 0; at < len(line); {
		if n := d.decodeUsual(line[at:]); n > 0 {
			at += n
			d.in.AllowUpTo(int64(n), limit.FreeUnpackingOfRuns)
			if !d.into.HasRoom(0) {
				return 0, d.into.TooLarge(at - 1)
			}
			continue
		}
		if line[at] == '!' && d.prefix == 0 {
			return at + 1, nil
		}
		if err := d.DecodeByte(line, at); err != nil {
			return 0, err
		}
		at++
	}
	return 0, nil
}

// WithinItem reports whether a count or a prefix still waits for its tag.
func (d *Decoder) WithinItem() bool { return d.count != 0 || d.prefix != 0 }

// DropPrefix forgets the prefix of the current item.
func (d *Decoder) DropPrefix() { d.prefix = 0 }

// DecodeByte decodes line[at], which may be anything but the final "!".
func (d *Decoder) DecodeByte(line []byte, at int) error {
	switch c := line[at]; {
	case scan.IsBlank(c):
		return nil
	case 'A' <= c && c <= 'X':
		state := d.prefix + int(c-'A') + 1
		d.prefix = 0
		return d.addRun(state, at)
	case d.prefix != 0:
		return d.in.ErrorAt(at, `expected a letter from "A" to "X" to complete a state, not %s`, scan.Describe(line[at:]))
	case scan.IsDigit(c):
		return d.addDigit(c, at)
	case c == 'b' || c == '.':
		return d.addRun(0, at)
	case c == 'o':
		return d.addRun(1, at)
	case 'x' <= c && c <= 'z' && !d.manyStates: // People tell objects apart as x, y and z.
		return d.addRun(1, at)
	case 'p' <= c && c <= 'y' && (d.manyStates || d.rule.MayGainStates()):
		d.prefix = int(c-'p'+1) * statesPerPrefix
		return nil
	case c == '$':
		return d.endRows(at)
	case isInNoBreakSpace(line, at):
		return nil
	}
	hint := `in RLE, "b" is dead, "o" is alive, "$" ends a row and "!" ends the pattern`
	if d.manyStates {
		hint = `in RLE, "." is dead, "A" to "X" are the other states, "$" ends a row and "!" ends the pattern`
	}
	return d.in.ErrorAt(at, "%s does not belong in RLE", scan.Describe(line[at:])).WithHint(hint)
}

func isInNoBreakSpace(line []byte, at int) bool {
	space := []byte(scan.NoBreakSpace)
	return bytes.HasPrefix(line[at:], space) || bytes.HasSuffix(line[:at+1], space)
}

func (d *Decoder) addDigit(c byte, offset int) error {
	d.count = min(d.count, cells.MaxCoordinate)*10 + uint64(c-'0')
	if d.count == 0 || d.count > 2*cells.MaxCoordinate {
		return d.in.ErrorAt(offset, "a count must be from 1 to 2^61, with no leading zero")
	}
	return nil
}

// takeCount returns the count of the item that ends here.
func (d *Decoder) takeCount() int64 {
	count := int64(max(d.count, 1))
	d.count = 0
	return count
}

func (d *Decoder) moveTo(p cells.Point, offset int) error {
	if max(p.X, p.Y) > 2*cells.MaxCoordinate {
		return d.in.ErrorAt(offset, "%v", cells.ErrTooFar)
	}
	d.at = p
	return nil
}

func (d *Decoder) endRows(offset int) error {
	if err := d.moveTo(cells.Point{Y: d.at.Y + d.takeCount()}, offset); err != nil {
		return err
	}
	return d.checkRoom(0, offset)
}

func (d *Decoder) addRun(number, offset int) (err error) {
	run := cells.Run{Start: d.at, Len: d.takeCount()}
	if err := d.moveTo(run.Start.Add(cells.Point{X: run.Len}), offset); err != nil {
		return err
	}
	run.State, err = d.rule.StateOf(number, offset)
	if err != nil {
		return err
	}
	if run.State == cells.Dead {
		return d.checkRoom(0, offset)
	}
	d.into.Flush()
	d.longLive += run.Len
	size := min(run.Len, limit.Cells) / 8 * int64(cells.PlanesFor(max(d.rule.States(), number+1)))
	if err := d.checkRoom(size, offset); err != nil {
		return err
	}
	d.into.AddRun(run)
	return nil
}

func (d *Decoder) checkRoom(size int64, offset int) error {
	if d.longLive > limit.Cells || !d.into.HasRoom(size) {
		return d.into.TooLarge(offset)
	}
	return nil
}
