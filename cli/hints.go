package cli

import (
	"errors"

	"life/engine"
	"life/engine/analysis"
	"life/engine/rule"
	"life/engine/rule/ruletable"
	"life/format"
	"life/format/draw"
	"life/internal/collide"
	"life/pipe"
	"life/pipe/transform"
)

// flagHint returns the fix that the command line offers for an error, or "".
// Other packages do not know the flags, so their errors only say what kind they are.
func flagHint(err error) string {
	if _, ok := errors.AsType[*engine.MemoryError](err); ok {
		return "raise --max-memory, or ask for less work"
	}
	for _, h := range []struct {
		kind error
		hint string
	}{
		{rule.ErrNeedsFiniteGrid, "give a finite grid, with --dimensions ROWS COLS or a suffix such as :T100,100"},
		{rule.ErrNoTable, "name the folder of its table with --rules DIR, or in LIFE_RULES"},
		{ruletable.ErrMemory, "raise --max-memory"},

		{format.ErrManyStates, "use --to grid, rle, mc or json"},
		{format.ErrTooLarge, "use --to rle, --to mc for the largest patterns, or --to csv for a summary"},
		{analysis.ErrNoCycle, "life info says whether it settles later, and life info --census names the objects in it"},
		{format.ErrMaybeCells, "--from cells confirms this"},
		{format.ErrSummary, "to keep the cells, write the file with --to json or --to rle"},
		{format.ErrUnknownSymbols, "name the symbols of live cells with --alive CHARS"},
		{format.ErrSpaced, "--from matrix confirms this, and --from xo reads each blank as a dead cell"},
		{format.ErrMaybeMatrix, "use --from matrix to read it as plain rows of cells"},
		{format.ErrMaybeCoordinates, "use --from life106 if each pair is x and y, or --from seed1 if it is a row and a column with row 0 at the bottom"},
		{format.ErrRuleInComment, "to use that rule, give it with --rule"},
		{format.ErrRendered, "in place of life render, write the pattern with life convert --to FORMAT"},
		{format.ErrPicture, "if each pixel is one cell, use --from png"},

		{draw.ErrTooLarge, "draw less with --view, a smaller --cell-size, or fewer frames"},
		{draw.ErrTooLong, "give life run a smaller -n, or --every"},
		{draw.ErrOutsideView, "choose one for all frames with --view"},

		{pipe.ErrOutsideGrid, "enlarge --dimensions, move it with --center, or drop the cells outside with --clip"},
		{pipe.ErrLargerThanGrid, "enlarge --dimensions, or drop the cells outside with --clip"},
		{pipe.ErrSameFile, "{n} in the name of the output gives each frame a file of its own"},
		{transform.ErrOffGrid, "drop the cells outside with --clip"},
		{pipe.ErrOnePattern, "a .rle or .grid file holds them all; on run and convert, --last asks for only that one"},
		{pipe.ErrNoExtent, "give --dimensions ROWS COLS instead of auto"},
		{pipe.ErrNotCounts, "give the whole rule with --rule, in place of --birth, --survival and --neighbour"},

		{collide.ErrNotPeriodic, "the second pattern must be a still life, an oscillator or a spaceship; the first can be anything"},
		{collide.ErrNotPlane, "life transform --plane takes a pattern off its grid"},
	} {
		if errors.Is(err, h.kind) {
			return h.hint
		}
	}
	return ""
}
