package draw

import (
	"fmt"
	"image"
	"slices"
)

// Sheet lays out the scenes, at least one, side by side. It puts so many in a row,
// each over its name. The scenes of one run share a view, and others are each as
// large as fits.
func (a *Animation) Sheet(cols int) (Page, error) {
	// These are in pixels.
	const (
		preferredWidth = 1280
		smallestTile   = 160
		largestTile    = 240
		largestCell    = 24
		gap            = 16
	)
	if len(a.scenes) == 0 {
		return Page{}, errNoScene
	}
	if cols < 1 {
		return Page{}, fmt.Errorf("a sheet needs at least 1 column, not %d", cols)
	}
	cols = min(cols, len(a.scenes))
	rows := (len(a.scenes) + cols - 1) / cols
	side := min(max(preferredWidth/cols, smallestTile), largestTile)

	runs := a.runs()
	var panels []panel
	for _, run := range runs {
		more, err := a.panels(run, fit{preferredSide: side, unscaledSide: side, largestCell: largestCell})
		if err != nil {
			return Page{}, err
		}
		panels = append(panels, more...)
	}
	text := caption{
		name:       slices.ContainsFunc(a.scenes, func(s Scene) bool { return s.Name != "" }),
		generation: len(runs) == 1 && len(a.scenes) > 1,
		counts:     a.Caption,
		centred:    true,
	}
	pitch := a.setTiles(panels, text, 0).Add(image.Pt(gap, gap))
	for i := range panels {
		shift := image.Pt(gap+i%cols*pitch.X, gap+i/cols*pitch.Y)
		panels[i].tile = panels[i].tile.Add(shift)
		panels[i].at = panels[i].at.Add(shift)
	}
	size := image.Pt(gap+cols*pitch.X, gap+rows*pitch.Y)
	inks := a.Theme.palette(a.scenes[0].stateColours()...)
	return Page{size: size, palette: inks, panels: panels}, checkSize(size)
}

// runs groups the scenes, so that each group is generations of one pattern.
func (a *Animation) runs() (runs [][]Scene) {
	start := 0
	for i := 1; i < len(a.scenes); i++ {
		before, s := a.scenes[i-1], a.scenes[i]
		if s.Name != before.Name || !continues(before.Frame, s.Frame) {
			runs = append(runs, a.scenes[start:i])
			start = i
		}
	}
	return append(runs, a.scenes[start:])
}
