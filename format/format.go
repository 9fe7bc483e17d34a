// Package format turns frames into bytes and back.
//
// [Read] tells each frame's format from its content, and a [Writer] writes any
// of them. To add a format, give it a file, a row in the table below, and a
// signature in read_detect.go. The files read_*.go and write_*.go serve several formats.
package format

import (
	"path"
	"strings"

	"life/engine"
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

type codec struct {
	name       Format
	extensions []string
	keeps      Keeps
	successor  Format // what it becomes when no output format is asked for
	read       func(*reader) error
	write      func(*Writer, engine.Frame) error
	fits       func(engine.Frame) string // names the limit that a frame is past, if any
}

var codecs = []codec{
	{Grid, []string{".grid"}, keepsAll, Grid, readDrawing, writeGrid, fitsDrawing},
	{RLE, []string{".rle"}, keepsAll, RLE, readRLE, writeRLE, fitsRuns},
	{Macrocell, []string{".mc"}, keepsAll, Macrocell, readMacrocell, writeMacrocell, nil},
	{JSON, []string{".jsonl", ".json"}, keepsAll, JSON, readJSON, writeJSON, fitsList},
	{XO, []string{".txt"}, 0, Grid, readDrawing, writeXO, fitsDrawing},
	{Cells, []string{".cells"}, 0, Grid, readDrawing, writeCells, fitsDrawing},
	{Seed, []string{".seed"}, 0, Grid, readSeed, writeSeed, fitsSeed},
	{Seed1, nil, 0, Grid, readSeed, writeSeed1, fitsSeed},
	{Life105, nil, KeepsPosition | KeepsRule, RLE, readLife105, writeLife105, fitsList},
	{Life106, []string{".lif", ".life"}, KeepsPosition, RLE, readLife106, writeLife106, fitsList},
	{Apgcode, nil, 0, RLE, readApgcode, writeApgcode, fitsList},
	{Matrix, nil, 0, Grid, readMatrix, writeMatrix, fitsDrawing},
	{PBM, []string{".pbm"}, 0, Grid, readPBM, writePBM, fitsDrawing},
	{MCell, []string{".mcl"}, KeepsRule | KeepsGrid | KeepsDecay, RLE, readMCell, nil, nil},
	// Package draw writes pictures.
	{PNG, nil, 0, Grid, readPNG, nil, nil},
	// A summary is not read back, so it has nothing to lose.
	{CSV, []string{".csv"}, keepsAll, CSV, nil, writeCSV, nil},
}

func (f Format) codec() *codec {
	for i := range codecs {
		if codecs[i].name == f {
			return &codecs[i]
		}
	}
	return &codec{name: f, successor: Grid}
}

// All returns every format that can be written, which leaves out [PNG] and [MCell].
func All() (names []Format) {
	for _, c := range codecs {
		if c.write != nil {
			names = append(names, c.name)
		}
	}
	return names
}

// OfFile returns the format that a file's extension stands for, looking past
// ".gz", or "" if there is none.
func OfFile(name string) Format {
	extension := path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	for _, c := range codecs {
		for _, known := range c.extensions {
			if known == extension {
				return c.name
			}
		}
	}
	return ""
}

// Readable reports whether f can be read.
func (f Format) Readable() bool { return f.codec().read != nil }

// Keeps returns what f holds.
func (f Format) Keeps() Keeps { return f.codec().keeps }

// Successor returns the format that input in f is written in by default.
func (f Format) Successor() Format { return f.codec().successor }

// For returns f, or a more compact format if the frame would be unwieldy in f.
func (f Format) For(frame engine.Frame) Format {
	switch {
	case populationExceeds(frame, maxListedCells):
		return Macrocell
	case f == Grid && frame.Extent().Exceeds(comfortableDrawing):
		return RLE
	}
	return f
}
