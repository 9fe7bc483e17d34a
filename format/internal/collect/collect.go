// Package collect gathers the cells of a frame while it is read, within the memory
// that the length of its input allows.
package collect

import (
	"math"
	"math/bits"
	"slices"

	"life/engine/cells"
	"life/format/internal/fault"
	"life/format/internal/limit"
	"life/format/internal/lines"
	"life/internal/memorycap"
)

// Cells is a builder that also takes live cells as pieces, in reading order. Pieces
// are what RLE and plain rows decode to most quickly. A frame that is only counted
// or written again never needs them sorted into a builder's rows.
type Cells struct {
	cells.Builder
	pending []Piece // not yet in the builder
	in      *lines.Reader
}

// New returns an empty collection for the frames of an input.
func New(in *lines.Reader) *Cells { return &Cells{in: in} }

// HasRoom reports whether the frame may take so many more bytes of memory.
func (c *Cells) HasRoom(bytes int64) bool {
	return c.Size()+bytes <= limit.FreeStorage+limit.StoragePerByte*c.in.FrameBytes() && c.fitsMachine()
}

// fitsMachine reports whether the frame can safely go on growing.
func (c *Cells) fitsMachine() bool { return c.Size() <= machineLimit() }

// machineLimit returns the bytes that a frame may have on this machine. As its arrays
// double, the old and the new together take three times that.
func machineLimit() int64 { return max(memorycap.Of(0)/3, limit.FreeStorage) }

// TooLarge returns the error for a frame that has no room, at an offset of the current line.
func (c *Cells) TooLarge(offset int) *fault.Error {
	if !c.fitsMachine() {
		const problem = "the pattern needs more than %d MiB of memory, which is all that this machine can spare for reading it"
		return c.in.ErrorAt(offset, problem, machineLimit()>>20).
			WithHint("a regular pattern takes far less as macrocell (mc)")
	}
	return c.in.ErrorAt(offset, "the pattern is past the limit of %d cells, or of %d MiB for so short a file", limit.Cells, limit.FreeStorage>>20).
		WithHint("only macrocell (mc) can hold larger patterns")
}

// PiecesOfRoom is how many pieces may be added at a time.
const PiecesOfRoom = 256

// Room returns a place to write pieces. [Cells.Keep] then adds them.
func (c *Cells) Room() *[PiecesOfRoom]Piece {
	if cap(c.pending)-len(c.pending) < PiecesOfRoom {
		c.pending = slices.Grow(c.pending, max(len(c.pending), PiecesOfRoom))
	}
	return (*[PiecesOfRoom]Piece)(c.pending[len(c.pending):cap(c.pending)])
}

// Keep adds the first n pieces that were written to [Cells.Room].
func (c *Cells) Keep(n int) {
	c.pending = c.pending[:len(c.pending)+n]
	c.spill()
}

// spill moves the pieces to the builder if there are too many to keep, as in a large
// or a dense frame. Once the builder is in use, it moves them a batch at a time.
func (c *Cells) spill() {
	const mostKept = 1 << 14
	hasBatchForBuilder := len(c.pending) >= piecesPerBatch && c.Size() > 0
	if len(c.pending) >= mostKept || hasBatchForBuilder {
		c.Flush()
	}
}

// Flush moves the pieces to the builder, so that what is added to it next comes after them.
func (c *Cells) Flush() {
	if len(c.pending) == 0 {
		return
	}
	for batch := range pieces(c.pending).batches {
		c.AddBatch(batch) //nolint:staticcheck // It is deprecated for other programs, but exists for this reader.
	}
	c.pending = c.pending[:0]
}

// Finish returns the pieces together with what the builder has, and empties both.
func (c *Cells) Finish() cells.Set {
	if len(c.pending) == 0 || c.Size() > 0 {
		c.Flush()
		return c.SetReusing() //nolint:staticcheck // It is deprecated for other programs, but exists for this reader.
	}
	kept := pieces(slices.Clone(c.pending))
	c.pending = c.pending[:0]
	bounds, population := kept.measure()
	return cells.OfWords(bounds, population, kept.batches)
}

func (p pieces) measure() (bounds cells.Rect, population int64) {
	left, right := uint32(math.MaxUint32), uint32(0)
	for _, piece := range p {
		population += int64(bits.OnesCount64(piece.Cells))
		x := uint32(piece.Start)
		left = min(left, x)
		if x+64 > right {
			right = max(right, x+uint32(bits.Len64(piece.Cells)))
		}
	}
	bounds.Min = cells.Point{X: int64(left), Y: p[0].Start.Point().Y}
	bounds.Max = cells.Point{X: int64(right), Y: p[len(p)-1].Start.Point().Y + 1}
	return bounds, population
}
