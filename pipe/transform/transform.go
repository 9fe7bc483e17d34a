// Package transform turns, moves, cuts and repeats the cells of a frame, on the
// plane and on every grid. A tree is never expanded.
package transform

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/footprint"
	"life/internal/plural"
	"life/internal/rulenames"
)

// An Editor changes frames. Each of its operations takes a frame, and returns the
// changed frame and an error, so that a caller can keep a list of them.
type Editor struct {
	Clip bool // drop the cells that pass a dead edge, instead of failing
	// MaxMemory caps what an operation may take, as [engine.Options.MaxMemory] does.
	MaxMemory int64
	// Warn, if set, is told once if a changed pattern may run differently from the
	// original, as when it is flipped under a rule that lacks that symmetry.
	Warn func(problem string)

	// The symmetries of the latest rule are kept, since most streams have only one.
	latestRule rule.Rule
	symmetries []cells.Orientation
}

// The turns, clockwise.
const (
	Quarter       = cells.FlipY | cells.Transpose
	Half          = cells.FlipX | cells.FlipY
	ThreeQuarters = cells.FlipX | cells.Transpose
)

func (e *Editor) warn(format string, args ...any) {
	if e.Warn != nil {
		e.Warn(fmt.Sprintf(format, args...) + ", so the result may run differently")
		e.Warn = nil
	}
}

func (e *Editor) memory() footprint.Cap { return footprint.Cap(e.MaxMemory) }

func (e *Editor) symmetriesOf(r rule.Rule) []cells.Orientation {
	if e.symmetries == nil || !r.Equal(e.latestRule) {
		e.latestRule = r
		e.symmetries = analysis.Symmetries(r)
	}
	return e.symmetries
}

// Turn turns or flips f about the cell (0, 0). A grid turns with its cells.
func (e *Editor) Turn(f engine.Frame, o cells.Orientation) (engine.Frame, error) {
	if err := e.memory().CheckTurn(f.Cells, o); err != nil {
		return f, err
	}
	if !slices.Contains(e.symmetriesOf(f.Rule), o) || !gridHas(f.Rule.Grid(), o) {
		e.warn("rule %s lacks this symmetry", rulenames.Short(f.Rule))
		f.Period = 0
	}
	f = turned(f, o)
	return f, inRange(f.Cells.Bounds())
}

func turned(f engine.Frame, o cells.Orientation) engine.Frame {
	set, grid := turnOnGrid(f.Cells, f.Rule.Grid(), o)
	f.Cells = set
	f.Rule = f.Rule.WithGrid(grid)
	return f
}

func inRange(box cells.Rect) error {
	if !box.In(cells.Everywhere()) {
		return cells.ErrTooFar
	}
	return nil
}

// Move moves the cells, by at most twice [cells.MaxCoordinate].
func (e *Editor) Move(f engine.Frame, by cells.Point) (engine.Frame, error) {
	grid := f.Rule.Grid()
	moves := by != cells.Point{}
	isTwisted := grid.Topology != rule.DeadEdges && grid.Topology != rule.Torus
	if moves && isTwisted {
		e.warn("the grid %s is not the same everywhere", grid)
	}
	// Only the plane and a torus look the same from every cell, so only there does a period hold.
	if moves && grid.Topology != rule.Torus && !grid.IsPlane() {
		f.Period = 0
	}
	return e.Fit(f, f.Cells.Translate(by))
}

// At moves the top-left corner of the cells' bounding box to a point.
func (e *Editor) At(f engine.Frame, corner cells.Point) (engine.Frame, error) {
	return e.Move(f, corner.Sub(f.Cells.Bounds().Min))
}

// Crop keeps only the cells in a box.
func (e *Editor) Crop(f engine.Frame, box cells.Rect) (engine.Frame, error) {
	f.Cells = f.Cells.Clip(box)
	f.Period = 0
	return f, nil
}

// Erase clears a box.
func (e *Editor) Erase(f engine.Frame, box cells.Rect) (engine.Frame, error) {
	erased := f.Cells.Clip(box)
	if err := e.memory().CheckCombine(f.Cells, erased); err != nil {
		return f, err
	}
	f.Cells = f.Cells.Minus(erased)
	f.Period = 0
	return f, nil
}

// Plane drops the grid.
func (e *Editor) Plane(f engine.Frame) (engine.Frame, error) {
	if !f.Rule.Grid().IsPlane() {
		f.Rule = f.Rule.WithGrid(rule.Grid{})
		f.Period = 0
	}
	return f, f.Rule.Runnable()
}

// Limits on tiling.
const (
	MaxCopies    = 1 << 28 // also limits the live cells of the result, unless that is a tree
	maxTiledSize = 1 << 30 // bytes
)

// Tile makes count.X by count.Y copies, each step.X and step.Y from the last.
// Where they overlap, the later in reading order wins.
func (e *Editor) Tile(f engine.Frame, count, step cells.Point) (engine.Frame, error) {
	if err := checkTiling(f.Cells, count, step); err != nil {
		return f, err
	}
	f.Period = 0
	row, err := e.repeat(f.Cells, count.X, cells.Point{X: step.X})
	if err != nil {
		return f, err
	}
	all, err := e.repeat(row, count.Y, cells.Point{Y: step.Y})
	if err != nil {
		return f, err
	}
	return e.Fit(f, all)
}

func checkTiling(set cells.Set, count, step cells.Point) error {
	if count.X < 1 || count.Y < 1 {
		return fmt.Errorf("cannot make %d by %d copies: each count must be at least 1", count.X, count.Y)
	}
	if set.Empty() {
		return nil
	}
	if reachesTooFar(count.X, step.X) || reachesTooFar(count.Y, step.Y) {
		return cells.ErrTooFar
	}
	first := set.Bounds()
	last := first.Add(cells.Point{X: (count.X - 1) * step.X, Y: (count.Y - 1) * step.Y})
	box := first.Union(last)

	// These estimates are floats, since the products can overflow an integer.
	copies := float64(count.X) * float64(count.Y)
	size := float64(set.Size()) * copies
	population := 0.0
	if !set.IsTree() {
		// Close copies share their words and cells, so they have no more than the full box.
		const bytesPerRow = 40
		rows, cols := float64(box.Rows()), float64(box.Cols())
		size = min(size, rows*(bytesPerRow+cols/2)*float64(set.Planes()))
		population = min(float64(set.Population().Int64())*copies, rows*cols)
	}
	if size > maxTiledSize || population > MaxCopies {
		return fmt.Errorf("%.0f copies of the pattern are past the limit of %d cells or %d MiB", copies, MaxCopies, maxTiledSize>>20)
	}
	return inRange(box)
}

// reachesTooFar reports whether so many copies, a step apart, span more than all coordinates.
func reachesTooFar(count, step int64) bool {
	gaps := count - 1
	return gaps > 0 && max(step, -step) > 2*cells.MaxCoordinate/gaps
}

// repeat makes n copies by doubling, so it takes few unions.
func (e *Editor) repeat(set cells.Set, n int64, step cells.Point) (cells.Set, error) {
	if n == 1 {
		return set, nil
	}
	addCopy := func(to, copied cells.Set, steps int64) (cells.Set, error) {
		if err := e.memory().CheckCombine(to, copied); err != nil {
			return to, err
		}
		return to.Union(copied.Translate(cells.Point{X: steps * step.X, Y: steps * step.Y})), nil
	}
	half, err := e.repeat(set, n/2, step)
	if err != nil {
		return half, err
	}
	all, err := addCopy(half, half, n/2)
	if err != nil || n%2 == 0 {
		return all, err
	}
	return addCopy(all, set, n-1)
}

// Canonical returns f in a standard orientation, at (0, 0). The result is the same
// however f was turned or flipped, within the symmetries of its rule. On a grid,
// only the eight orientations of a square are tried, even under a hexagonal rule.
func (e *Editor) Canonical(f engine.Frame) (engine.Frame, error) {
	least := e.leastOrientation
	mayBeHexagonal := len(e.symmetriesOf(f.Rule)) < int(cells.Orientations)
	if mayBeHexagonal && f.Rule.Grid().IsPlane() {
		least = e.leastImage
	}
	canonical, err := least(f)
	if err != nil {
		return f, err
	}
	return canonical, inRange(canonical.Cells.Bounds())
}

// leastOrientation tries the orientations of a square, one at a time.
func (e *Editor) leastOrientation(f engine.Frame) (engine.Frame, error) {
	grid := f.Rule.Grid()
	if !grid.IsPlane() {
		f.Period = 0
	}
	// The wider shape wins, so a long row need not be made into a column, which is far larger.
	box := f.Cells.Bounds()
	staysWide := grid.IsPlane() && box.Cols() > box.Rows()

	least := f
	least.Cells = f.Cells.PlacedAt(cells.Point{})
	for _, o := range e.symmetriesOf(f.Rule) {
		if !gridHas(grid, o) || staysWide && o&cells.Transpose != 0 {
			continue
		}
		if err := e.memory().CheckTurn(f.Cells, o); err != nil {
			return f, err
		}
		image := turned(f, o)
		image.Cells = image.Cells.PlacedAt(cells.Point{})
		if compare(image, least) < 0 {
			least = image
		}
	}
	return least, nil
}

// leastImage tries all the symmetries of a rule on the plane, which may include turns of 60°.
func (e *Editor) leastImage(f engine.Frame) (engine.Frame, error) {
	// All the images are held at once. About four stand as f does, and as many are transposed.
	const imagesOfEachKind = 4
	if share := e.memory().Share(imagesOfEachKind); share.CheckTurn(f.Cells, cells.Transpose) != nil {
		return f, e.memory().Exceeded()
	}
	images, err := analysis.Images(f.Cells, f.Rule)
	if err != nil {
		return f, err
	}
	var candidates []engine.Frame
	for _, image := range images {
		f.Cells = image
		candidates = append(candidates, f)
	}
	return slices.MinFunc(candidates, compare), nil
}

// compare puts the wider shape first, and then the one with the higher state
// where they first differ.
func compare(a, b engine.Frame) int {
	boxA := a.Cells.Bounds()
	boxB := b.Cells.Bounds()
	if order := cmp.Or(cmp.Compare(boxA.Rows(), boxB.Rows()), cmp.Compare(boxB.Cols(), boxA.Cols())); order != 0 {
		return order
	}
	if p, differs := a.Cells.FirstDifference(b.Cells); differs {
		return cmp.Compare(b.Cells.At(p), a.Cells.At(p))
	}
	return cmp.Compare(a.Rule.Grid().String(), b.Rule.Grid().String())
}

// ErrOffGrid is wrapped by the error for cells beyond a dead edge.
var ErrOffGrid = errors.New("past a dead edge of the grid")

// checkWrap checks that there is room to cut a set into pieces and join them again.
// The pieces are turned if the grid joins rows to columns, or joins its sides specially.
func (e *Editor) checkWrap(set cells.Set, grid rule.Grid) error {
	if grid.Sideways || grid.Topology == rule.Sphere {
		return e.memory().CheckTurn(set, cells.Transpose)
	}
	return e.memory().Check(3 * set.Size()) // the set, its pieces and their union
}

// Fit returns f with other cells, which are wrapped where its grid wraps.
func (e *Editor) Fit(f engine.Frame, set cells.Set) (engine.Frame, error) {
	grid := f.Rule.Grid()
	area := engine.Area(grid)
	if grid.Topology != rule.DeadEdges && !set.Bounds().In(area) {
		if err := e.checkWrap(set, grid); err != nil {
			return f, err
		}
		var err error
		set, err = wrap(set, grid)
		if err != nil {
			return f, err
		}
	}
	switch box := set.Bounds(); {
	case box.In(area): // All the cells fit.
	case grid.IsPlane() || grid.Topology != rule.DeadEdges:
		return f, cells.ErrTooFar
	case !e.Clip:
		return f, fmt.Errorf("%s at x=%d y=%d would reach %w %s",
			plural.Size(box.Rows(), box.Cols()), box.Min.X, box.Min.Y, ErrOffGrid, grid)
	}
	f.Cells = set.Clip(area)
	return f, nil
}
