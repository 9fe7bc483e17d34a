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

	first    cells.Rect // the run's first view
	text     []byte
	revision int64
}

// Show writes a scene.
func (p *Printer) Show(s draw.Scene, startsRun bool) error {
	// The view is kept across saves, so that an edit is seen in its place.
	if startsRun && s.Revision == p.revision {
		p.Reset()
	}
	p.text, p.revision = p.Append(p.text[:0], s), s.Revision
	if startsRun {
		p.first = p.Box()
	}
	const large = 100 * 100
	if view := p.Box(); p.Grown != nil && !p.Follow && view.Exceeds(large) && view.Cols()+view.Rows() > 2*(p.first.Cols()+p.first.Rows()) {
		p.Grown(view)
		p.Grown = nil
	}
	_, err := p.Out.Write(p.text)
	return err
}

// Notice writes a message between scenes.
func (p *Printer) Notice(message string) error {
	_, err := p.Out.Write(p.AppendNotice(nil, message))
	return err
}
