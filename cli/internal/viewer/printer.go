package viewer

import (
	"io"

	"life/engine/cells"
	"life/format/draw"
)

// A Printer writes scenes one after another, where there is no terminal to animate.
type Printer struct {
	draw.Printer
	Out io.Writer
	// Grown is called once, when a view that holds the whole run has become large.
	Grown func(view cells.Rect)

	firstView cells.Rect // the view of the run's first scene
	text      []byte     // kept for its capacity
	revision  int64      // the save that the last scene came from
}

// Show writes a scene.
func (p *Printer) Show(scene draw.Scene, startsRun bool) error {
	// The view is kept across saves, so that an edit is seen in its place.
	isNewSave := scene.Revision != p.revision
	if startsRun && !isNewSave {
		p.Reset()
	}
	p.revision = scene.Revision
	p.text = p.Append(p.text[:0], scene)
	if startsRun {
		p.firstView = p.Box()
	}
	if p.Grown != nil && p.hasGrownLarge() {
		p.Grown(p.Box())
		p.Grown = nil
	}
	_, err := p.Out.Write(p.text)
	return err
}

// hasGrownLarge reports whether the view is large because it grew, as it does round
// a glider's path, and not because the pattern was large from the start.
func (p *Printer) hasGrownLarge() bool {
	const largeArea = 100 * 100
	view := p.Box()
	hasDoubled := view.Cols()+view.Rows() > 2*(p.firstView.Cols()+p.firstView.Rows())
	return !p.Follow && view.Exceeds(largeArea) && hasDoubled
}

// Notice writes a message between scenes.
func (p *Printer) Notice(message string) error {
	_, err := p.Out.Write(p.AppendNotice(nil, message))
	return err
}
