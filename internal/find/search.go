package find

import (
	"context"

	"life/engine"
	"life/engine/cells"
	"life/internal/ordered"
)

// In returns the needle's occurrences in a frame, whose rule must be the needle's.
func (n *Needle) In(ctx context.Context, f engine.Frame, options engine.Options) (*Matches, error) {
	if n.odd != nil && f.Generation%2 != 0 {
		return n.odd.In(ctx, f, options)
	}
	unfolded := unfold(f.Cells, f.Rule.Grid(), n.longestSide())
	tree, err := options.Tree(unfolded, unfolded.Centre())
	if err != nil {
		return nil, err
	}
	h := haystack{tree: tree, centre: unfolded.Centre(), planes: cells.PlanesFor(f.Rule.States())}

	area := engine.Area(f.Rule.Grid())
	search := func(ctx context.Context, form form) (cells.Set, error) {
		// A form that is larger than the grid would lie on top of itself, so it cannot occur.
		if !form.cells.Bounds().Add(area.Min).In(area) {
			return cells.Set{}, nil
		}
		return h.corners(ctx, form)
	}
	var sharing ordered.Options[form]
	if options.Siblings > 0 {
		sharing.Workers = 1 // The other cores are busy with other frames.
	}
	m := &Matches{frame: f, needle: n}
	for corners, err := range ordered.Map(ctx, ordered.Items(n.forms), sharing, search) {
		if err != nil {
			return nil, err
		}
		m.corners = append(m.corners, corners)
	}
	return m, m.foldAtEdges(ctx)
}

func (n *Needle) longestSide() (side int64) {
	for _, form := range n.forms {
		box := form.cells.Bounds()
		side = max(side, box.Cols(), box.Rows())
	}
	return side
}

// A haystack is the cells that are searched.
type haystack struct {
	tree   *cells.Tree
	centre cells.Point
	planes int // how many bit planes the rule's states need
}

// corners returns the top-left corner of each occurrence of a form. At first, any cell of
// the haystack could be the form's anchor. Each patch of the form rules some of them out.
func (h haystack) corners(ctx context.Context, f form) (cells.Set, error) {
	candidates := h.tree
	var anchors cells.Set
	for _, p := range f.patches() {
		anchors = h.sift(candidates, p).Translate(h.centre)
		if anchors.Empty() || ctx.Err() != nil {
			break
		}
		candidates = anchors.Tree(h.centre)
	}
	return anchors.Translate(cells.Point{}.Sub(anchorOf(f.cells))), ctx.Err()
}

// anchorOf returns the first cell of a form, in reading order.
func anchorOf(set cells.Set) cells.Point {
	for p := range set.All() {
		return p
	}
	return cells.Point{}
}
