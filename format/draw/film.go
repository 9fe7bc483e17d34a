package draw

import (
	"fmt"

	"life/engine/cells"
	"life/format"
)

// A Film turns scenes into pages of one size and one view. If the first scene
// settles the view, by its grid or because the view is fixed, each is passed on
// at once. Otherwise they wait for [Film.Cut].
type Film struct {
	Picture Picture
	Use     func(Page) error

	waiting Animation
	first   *Page // nil unless the view is settled
	grid    cells.Rect
}

// Add takes the next scene.
func (f *Film) Add(s Scene) error {
	fixed := !f.Picture.Fixed.Empty()
	if f.first == nil {
		if len(f.waiting.scenes) > 0 || !fixed && !s.Rule.Grid().Finite() {
			return f.waiting.Add(s)
		}
		page, err := f.Picture.Page(s)
		if err != nil {
			return err
		}
		f.first, f.grid = &page, s.Extent()
	}
	if !fixed && !s.Box().In(f.grid) {
		return &format.Error{Problem: fmt.Sprintf("generation %d does not fit the view, which is the first frame's grid", s.Generation), Kind: ErrOutsideView}
	}
	return f.Use(f.first.showing(s))
}

// Cut passes on the scenes that wait, and lets the next choose a new view.
func (f *Film) Cut() error {
	scenes := f.waiting.scenes
	f.waiting, f.first = Animation{}, nil
	if len(scenes) == 0 {
		return nil
	}
	pages, err := f.Picture.pages(scenes...)
	for i := 0; i < len(pages) && err == nil; i++ {
		err = f.Use(pages[i])
	}
	return err
}
