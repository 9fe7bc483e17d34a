package format

import (
	"fmt"

	"life/engine"
	"life/engine/cells"
	"life/format/internal/limit"
	"life/internal/plural"
)

// Each of the functions fits… names the limit that a frame is past, or returns "".
// The writer adds the format, as in "… for rle".

func fitsDrawing(f engine.Frame) string {
	box := f.Extent()
	if box.Exceeds(limit.DrawnCells) || box.Cols() > limit.DrawnCols || box.Rows() > limit.DrawnRows {
		return fmt.Sprintf("a box of %s is past the limit of %d cells, or %d on a side,", describeSize(box), limit.DrawnCells, limit.DrawnCols)
	}
	return ""
}

func fitsRuns(f engine.Frame) string { return fitsPopulation(f, limit.Cells) }
func fitsList(f engine.Frame) string { return fitsPopulation(f, limit.ListedCells) }

// fitsSeed also limits the sides, since the pattern is shifted until no coordinate is negative.
func fitsSeed(f engine.Frame) string {
	if box := f.Cells.Bounds(); max(box.Cols(), box.Rows()) > cells.MaxCoordinate {
		return fmt.Sprintf("a box of %s is past the limit of 2^60 on a side", describeSize(box))
	}
	return fitsList(f)
}

func fitsPopulation(f engine.Frame, most int64) string {
	if populationExceeds(f, most) {
		return fmt.Sprintf("%s live cells are past the limit of %d", f.Cells.Population(), most)
	}
	return ""
}

func populationExceeds(f engine.Frame, most int64) bool { return f.Cells.Count() > most }

// describeSize returns words such as "1 row and 3 columns".
func describeSize(box cells.Rect) string {
	return plural.Size(box.Rows(), box.Cols())
}
