package draw

import (
	"context"
	"fmt"
	"image/color"

	"life/engine"
	"life/engine/rule"
	"life/format"
)

// A SceneMaker sets the scene for each frame of a stream: its ghosts, and what
// Conway's rule would have made of its run. It must be closed.
type SceneMaker struct {
	Ghosts, Conway bool
	Engine         engine.Options
	Warn           func(*format.Error) // optional
	Colours        []color.RGBA        // see [Scene]

	previous *Scene
	conway   *engine.Universe
	warned   bool
}

// UnderConway returns the live cells of f under Conway's rule, on f's grid.
func UnderConway(f engine.Frame) engine.Frame {
	return engine.Frame{Cells: f.Cells.Living(), Rule: rule.Rule{}.WithGrid(f.Rule.Grid()), Generation: f.Generation}
}

// continues reports whether f can be a later frame of the same run.
func continues(before, f engine.Frame) bool {
	return f.Generation > before.Generation && f.Revision == before.Revision && f.Rule.Grid() == before.Rule.Grid()
}

// Scene returns the scene of the stream's next frame, and whether it begins a run.
func (s *SceneMaker) Scene(ctx context.Context, f engine.Frame) (scene Scene, first bool, err error) {
	before := s.previous
	first = before == nil || !continues(before.Frame, f)
	scene = Scene{Frame: f, Colours: s.Colours}
	if s.Ghosts && !first {
		scene = before.After(f)
	}
	s.previous = &scene
	if !s.Conway {
		return scene, first, nil
	}
	if first {
		s.Close()
		s.conway, err = engine.Load(UnderConway(f), s.Engine)
		if err != nil {
			return scene, first, err
		}
		if f.Generation != 0 && !s.warned && s.Warn != nil {
			s.warned = true
			problem := fmt.Sprintf("the comparison with Conway's rule starts at generation %d, not 0", f.Generation)
			s.Warn(&format.Error{Problem: problem})
		}
	}
	conway, err := s.conway.Next(ctx, f.Generation-s.conway.Generation())
	scene.Conway = conway.Cells
	return scene, first, err
}

// Close frees the maker's memory.
func (s *SceneMaker) Close() {
	if s.conway != nil {
		s.conway.Close()
	}
}
