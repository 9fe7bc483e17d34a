// Package draw turns frames into things to look at: characters for a terminal
// or a pipe, pictures, and charts.
//
// Every kind of drawing first samples a [Scene] into dots, each of which stands
// for one cell or, zoomed out, for a square of them.
package draw

import (
	"image/color"

	"life/engine"
	"life/engine/cells"
	"life/format"
)

// MaxGhosts is how many earlier frames can show through.
const MaxGhosts = 3

// A Scene is a frame with what is drawn around it.
type Scene struct {
	engine.Frame
	Ghosts [MaxGhosts]cells.Set // earlier frames, the latest first
	Conway cells.Set            // what Conway's rule would have made

	// Colours has one for each state, from the dead one up. A state past its end
	// keeps the colour of its rule table, the theme or the terminal.
	Colours []color.RGBA
	Format  format.Format // that the frame was read in; the axes count as it does
}

// After returns the scene that shows f next, with s among its ghosts.
func (s Scene) After(f engine.Frame) Scene {
	ghosts := [MaxGhosts]cells.Set{s.Cells, s.Ghosts[0], s.Ghosts[1]}
	return Scene{Frame: f, Ghosts: ghosts, Colours: s.Colours, Format: s.Format}
}

// Box returns the smallest rectangle that shows the whole scene.
func (s Scene) Box() cells.Rect {
	box := s.Extent().Union(s.Conway.Bounds())
	for _, ghost := range s.Ghosts {
		box = box.Union(ghost.Bounds())
	}
	return box
}

// shades is how many steps of density and of decay are told apart.
const shades = 16

// A dot is what there is to draw of one cell or, zoomed out, of a square of cells.
type dot struct {
	density uint8 // from 1 to shades where there are live cells
	decay   uint8 // from 1 to shades, as a cell fades
	ghost   uint8 // how many frames ago it was last alive
	conway  bool  // Conway's rule would have a live cell here
	state   cells.State
	tint    Colour // on a terminal, if the state has a colour of its own
}

func (d dot) occupied() bool { return d.density > 0 || d.decay > 0 }

// sample returns the dots of a window in reading order. Zoomed out, it asks
// count how many cells each has.
func (s Scene) sample(w window, count func(window, cells.Set) []float64) []dot {
	dots := make([]dot, w.cols*w.rows)
	// mark calls apply for each dot that has cells of a set, with the share of it that they fill.
	mark := func(set cells.Set, apply func(d *dot, state cells.State, share float64)) {
		if w.zoom == 0 {
			for run := range set.Runs(cells.Box(w.corner.X, w.corner.Y, int64(w.cols), int64(w.rows))) {
				at := run.Start.Sub(w.corner)
				for i := range run.Len {
					apply(&dots[at.Y*int64(w.cols)+at.X+i], run.State, 1)
				}
			}
		} else if !set.Empty() {
			side := float64(int64(1) << w.zoom)
			for i, n := range count(w, set) {
				if n > 0 {
					apply(&dots[i], cells.Alive, n/side/side)
				}
			}
		}
	}
	for age := MaxGhosts; age > 0; age-- {
		mark(s.Ghosts[age-1], func(d *dot, state cells.State, _ float64) {
			if state == cells.Alive || s.Rule.RuleTable() != nil {
				d.ghost = uint8(age)
			}
		})
	}
	mark(s.Conway, func(d *dot, _ cells.State, _ float64) { d.conway = true })
	stages := s.Rule.States() - 2 // of decay, between alive and dead
	mark(s.Cells, func(d *dot, state cells.State, share float64) {
		d.ghost = 0
		d.state = state
		if state > cells.Alive {
			d.decay = uint8(1 + min(int(state-2)*shades/max(stages, 1), shades-1))
			return
		}
		// Few patterns are more than half alive, so half counts as full.
		d.density = uint8(min(1+share*2*shades, shades))
	})
	return dots
}
