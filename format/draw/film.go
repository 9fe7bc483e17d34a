package draw

import (
	"errors"
	"fmt"

	"life/engine/cells"
	"life/format"
)

// A Film turns scenes into pages of one size and one view. The view is known from
// the start if it is fixed, or if the first scene has a finite grid. Each page is
// then passed on at once. Otherwise the scenes wait for [Film.Cut].
type Film struct {
	Picture Picture
	Use     func(Page) error // takes each page; a film without it fails

	waiting Animation
	first   *Page      // nil unless the view is known
	grid    cells.Rect // of the first scene
}

var errNoUse = errors.New("the film has no Use function to take its pages")

// Add takes the next scene.
func (f *Film) Add(s Scene) error {
	fixed := !f.Picture.Fixed.Empty()
	if f.first == nil {
		viewIsKnown := len(f.waiting.scenes) == 0 && (fixed || s.Rule.Grid().Finite())
		if !viewIsKnown {
			return f.waiting.Add(s)
		}
		page, err := f.Picture.Page(s)
		if err != nil {
			return err
		}
		f.first = &page
		f.grid = s.Extent()
	}
	if !fixed && !s.Box().In(f.grid) {
		problem := fmt.Sprintf("generation %d does not fit the view, which is the first frame's grid", s.Generation)
		return &format.Error{Problem: problem, Kind: ErrOutsideView}
	}
	return f.use(f.first.showing(s))
}

// Cut passes on the scenes that wait, and lets the next choose a new view.
func (f *Film) Cut() error {
	scenes := f.waiting.scenes
	f.waiting = Animation{}
	f.first = nil
	if len(scenes) == 0 {
		return nil
	}
	pages, err := f.Picture.pages(scenes...)
	if err != nil {
		return err
	}
	for _, page := range pages {
		if err := f.use(page); err != nil {
			return err
		}
	}
	return nil
}

func (f *Film) use(page Page) error {
	if f.Use == nil {
		return errNoUse
	}
	return f.Use(page)
}
