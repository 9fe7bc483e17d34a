// Package format turns frames into bytes and back.
//
// [Read] tells each frame's format from its content, and a [Writer] writes any of them.
//
// A format is one file of this package, one constant below, and one row of the table
// in codecs.go. The files read*.go and write*.go serve several formats.
package format

import (
	"path"
	"slices"
	"strings"

	"life/engine"
	"life/format/internal/limit"
)

// A Format is a way of writing frames. Its value is the name that users give.
type Format string

// The formats.
const (
	Grid      Format = "grid"
	RLE       Format = "rle"
	Macrocell Format = "mc"
	JSON      Format = "json"
	XO        Format = "xo"
	Cells     Format = "cells"
	Seed      Format = "seed"
	Seed1     Format = "seed1"
	Life105   Format = "life105"
	Life106   Format = "life106"
	Apgcode   Format = "apgcode"
	CSV       Format = "csv"
	Matrix    Format = "matrix"
	PBM       Format = "pbm"
	PNG       Format = "png"
	MCell     Format = "mcl"
)

// Keeps is a set of the things, besides the shape of a pattern, that a format holds.
type Keeps uint8

// The things that a format may keep.
const (
	KeepsPosition Keeps = 1 << iota
	KeepsRule
	KeepsGrid
	KeepsGeneration
	KeepsDecay // any state above 1, a rule table's too

	keepsAll = KeepsPosition | KeepsRule | KeepsGrid | KeepsGeneration | KeepsDecay
)

// Traits are what a program needs to know of a format, to place its patterns on a
// grid, to show them and to store them. Later versions may add fields.
type Traits struct {
	Title string // what people call the format, such as "Life 1.06"
	Axes  Axes

	Drawing    bool // it shows dead cells too, so its margins are deliberate
	ClaimsSize bool // a header states [Pattern.Drawn], which may be far from the truth
	OnePattern bool // other programs expect only one pattern in a file
	Summary    bool // it has figures about each frame, and no cells
	Binary     bool // a file may hold bytes that are not text
	Steps      bool // writing it steps the pattern until that repeats, which may take long
}

// Axes say from where a format counts the rows and columns of a grid.
type Axes uint8

// The ways of counting.
const (
	NoAxes         Axes = iota // the format has no coordinates
	FromTopLeft                // rows count downward, as those of a frame do
	FromBottomLeft             // rows count upward
	FromMiddle                 // rows count downward from the middle, as in Golly
)

// All returns every format that can be written, which leaves out [PNG] and [MCell].
func All() (names []Format) {
	for _, c := range codecs {
		if c.write != nil {
			names = append(names, c.name)
		}
	}
	return names
}

// AllReadable returns every format that can be read, which leaves out [CSV].
func AllReadable() (names []Format) {
	for _, c := range codecs {
		if c.read != nil {
			names = append(names, c.name)
		}
	}
	return names
}

// OfFile returns the format that a file's extension stands for, looking past
// ".gz", or "" if there is none.
func OfFile(name string) Format {
	extension := path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	for i := range codecs {
		if slices.Contains(codecs[i].extensions, extension) {
			return codecs[i].name
		}
	}
	return ""
}

// Extension returns the one for a new file in format f. A format that has none
// of its own borrows one under which [Read] tells it by its content.
func (f Format) Extension() string {
	c := f.codec()
	switch {
	case len(c.extensions) > 0:
		return c.extensions[0]
	case c.versionOf != "":
		return c.versionOf.Extension()
	}
	return XO.Extension()
}

// Readable reports whether f can be read.
func (f Format) Readable() bool { return f.codec().read != nil }

// Keeps returns what f holds.
func (f Format) Keeps() Keeps { return f.codec().keeps }

// Traits returns those of f. An unknown format has the zero value.
func (f Format) Traits() Traits { return f.codec().traits }

// IsBareDrawing reports whether f shows every cell of a box, but does not say where the box lies.
func (f Format) IsBareDrawing() bool { return f.Traits().Drawing && f.Keeps()&KeepsPosition == 0 }

// Successor returns the format that input in f is written in by default.
func (f Format) Successor() Format { return f.codec().successor }

// For returns f, or a more compact format if the frame would be unwieldy in f.
func (f Format) For(frame engine.Frame) Format {
	const comfortableDrawing = 1 << 18 // cells, dead ones included
	switch {
	case populationExceeds(frame, limit.ListedCells):
		return Macrocell
	case f == Grid && frame.Extent().Exceeds(comfortableDrawing):
		return RLE
	}
	return f
}
