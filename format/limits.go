package format

import (
	"fmt"

	"life/engine"
	"life/engine/cells"
)

// Limits, which docs/limits.md explains. Each is checked before the memory or
// the time that it guards is spent.
const (
	comfortableDrawing = 1 << 18 // cells of a grid frame, unless grid was asked for
	maxDrawnCells      = 1 << 26 // dead ones included
	maxDrawnRows       = 1 << 20
	maxDrawnCols       = 1 << 20
	maxListedCells     = 1 << 26
	maxCells           = 1 << 28 // in any format but macrocell

	maxLine       = 1 << 22 // except in RLE and JSON, which are read in pieces
	maxComments   = 1 << 22 // bytes, for one frame
	maxJSON       = 1 << 31 // bytes, for one frame
	maxPNG        = 1 << 27 // bytes
	maxPixels     = 1 << 24 // a decoded one takes up to 8 bytes
	maxTableBytes = 1 << 28 // of the tables that one input carries, compiled
	maxWarnings   = 20      // for one input

	// A few bytes can describe a great many cells. A frame may take this much
	// memory, and so much more for each byte of input.
	freeStorage    = 64 << 20
	storagePerByte = 32

	// Likewise for the text of one frame that is unpacked from gzip.
	freeUnpacking    = 8 << 20
	unpackingPerByte = 100
	// Short runs are quick to read, and those of an agar pack very well.
	freeUnpackingOfRuns = 40 << 20
)

func populationExceeds(f engine.Frame, limit int64) bool { return f.Cells.Count() > limit }

func fitsDrawing(f engine.Frame) string {
	if box := f.Extent(); box.Exceeds(maxDrawnCells) || box.Cols() > maxDrawnCols || box.Rows() > maxDrawnRows {
		return fmt.Sprintf("%d rows of %d cells are past the limit of %d cells, %d a side,", box.Rows(), box.Cols(), maxDrawnCells, maxDrawnCols)
	}
	return ""
}

func fitsRuns(f engine.Frame) string { return fitsPopulation(f, maxCells) }
func fitsList(f engine.Frame) string { return fitsPopulation(f, maxListedCells) }

// fitsSeed allows for the shift that leaves no coordinate negative.
func fitsSeed(f engine.Frame) string {
	if box := f.Cells.Bounds(); max(box.Cols(), box.Rows()) > cells.MaxCoordinate {
		return fmt.Sprintf("%d rows of %d cells are past the limit of 2^60 a side", box.Rows(), box.Cols())
	}
	return fitsList(f)
}

func fitsPopulation(f engine.Frame, limit int64) string {
	if populationExceeds(f, limit) {
		return fmt.Sprintf("%s live cells are past the limit of %d", f.Cells.Population(), limit)
	}
	return ""
}
