package rewind

import (
	"errors"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
)

// Limits on the work for one cluster. Most clusters that do not repeat are plain chaos.
const (
	maxTangledCells = 4096
	maxGuesses      = 32
)

// An untangler takes apart a cluster that does not repeat, in case it is objects that are
// about to collide. The census looks at their future, and so takes them for one thing.
//
// Objects that stand still and disturb each other have always done so. So the cluster must
// hold spaceships. The untangler takes those out, and gives the rest to the census again.
type untangler struct {
	*rewinder
	guessesLeft int
}

func (u *untangler) untangle(cluster cells.Set) ([]object, error) {
	if cluster.Count() > maxTangledCells {
		return nil, errCannot
	}
	ships, err := u.shipsApart(cluster)
	if err != nil {
		return nil, err
	}
	if len(ships) > 0 {
		objects, err := u.withRest(ships, cluster)
		if !errors.Is(err, errCannot) {
			return objects, err
		}
	}

	// In its last generation, a glider may touch what it hits. Any five cells in the
	// shape of a glider could be that one, so each such place is a guess.
	gliders, err := u.glidersWithin(cluster)
	if err != nil {
		return nil, err
	}
	for _, glider := range gliders {
		if u.guessesLeft == 0 {
			break
		}
		u.guessesLeft--
		objects, err := u.withRest([]object{glider}, cluster)
		if !errors.Is(err, errCannot) {
			return objects, err
		}
	}
	return nil, errCannot
}

// withRest returns some ships and the objects in the rest of their cluster, if together
// they can go back a generation.
func (u *untangler) withRest(ships []object, cluster cells.Set) ([]object, error) {
	rest := cluster
	for _, ship := range ships {
		rest = rest.Minus(ship.cells)
	}
	objects, err := u.objectsOf(u.onPlane(rest), u.untangle)
	if err != nil {
		return nil, err
	}
	objects = append(objects, ships...)
	alone := *u.rewinder
	alone.frame = u.onPlane(cluster)
	_, err = alone.rewind(objects, 1)
	return objects, err
}

// shipsApart returns the spaceships of a cluster that touch nothing else.
func (u *untangler) shipsApart(cluster cells.Set) (ships []object, err error) {
	for _, piece := range touchingPieces(cluster) {
		ship, found, err := u.shipAround(piece)
		if err != nil {
			return nil, err
		}
		if found && isWithin(ship.cells, cluster) {
			ships = append(ships, ship)
			cluster = cluster.Minus(ship.cells)
		}
	}
	return ships, nil
}

// glidersWithin returns every part of a cluster that would be a glider by itself.
func (u *untangler) glidersWithin(cluster cells.Set) (gliders []object, err error) {
	shapes := gliderShapes()
	for cell := range cluster.All() {
		for _, shape := range shapes {
			part := shape.Translate(cell)
			if !isWithin(part, cluster) {
				continue
			}
			// Under another rule the same cells may be nothing of the kind.
			glider, found, err := u.shipAround(part)
			if err != nil {
				return nil, err
			}
			if found && glider.cells.Equal(part) {
				gliders = append(gliders, glider)
			}
		}
	}
	return gliders, nil
}

// gliderShapes returns the two shapes of Conway's glider in every orientation, each
// with its first cell at (0, 0).
func gliderShapes() (shapes []cells.Set) {
	for _, phase := range [][]cells.Point{
		{{X: 1, Y: 0}, {X: 2, Y: 1}, {X: 0, Y: 2}, {X: 1, Y: 2}, {X: 2, Y: 2}},
		{{X: 0, Y: 0}, {X: 2, Y: 0}, {X: 1, Y: 1}, {X: 2, Y: 1}, {X: 1, Y: 2}},
	} {
		var b cells.Builder
		for _, cell := range phase {
			b.Add(cell, cells.Alive)
		}
		glider := b.Set()
		for o := range cells.Orientations {
			shape := glider.Orient(o)
			for first := range shape.All() {
				shapes = append(shapes, shape.Translate(cells.Point{}.Sub(first)))
				break
			}
		}
	}
	return shapes
}

func isWithin(part, whole cells.Set) bool { return part.Minus(whole).Empty() }

// shipAround returns the spaceship that a piece is the main part of. A lightweight spaceship
// has a spark apart from its body, but the body alone soon becomes the whole ship.
// So it lets the piece settle, and runs the result back to the present.
func (u *untangler) shipAround(piece cells.Set) (object, bool, error) {
	const limit = 64 // generations
	now := u.onPlane(piece)
	cycle, err := analysis.Settle(u.ctx, now.Pattern(), limit, u.options)
	if err != nil || cycle.Move == (cells.Point{}) {
		return object{}, false, err
	}
	// A whole number of periods ahead, the object is in the phase that it has now.
	periods := (cycle.First.Generation - now.Generation + cycle.Period - 1) / cycle.Period
	later, err := engine.Step(u.ctx, now, periods*cycle.Period, u.options)
	if err != nil {
		return object{}, false, err
	}
	whole := later.Cells.Translate(cells.Point{X: -periods * cycle.Move.X, Y: -periods * cycle.Move.Y})
	return object{cells: whole, period: cycle.Period, move: cycle.Move}, isWithin(piece, whole), nil
}

// touchingPieces splits a set into groups of cells that touch at a side or a corner.
func touchingPieces(set cells.Set) (pieces []cells.Set) {
	isTaken := map[cells.Point]bool{}
	for first := range set.All() {
		if isTaken[first] {
			continue
		}
		var piece cells.Builder
		isTaken[first] = true
		for waiting := []cells.Point{first}; len(waiting) > 0; waiting = waiting[1:] {
			cell := waiting[0]
			piece.Add(cell, set.At(cell))
			for neighbour := range set.Clip(cells.Box(cell.X-1, cell.Y-1, 3, 3)).All() {
				if !isTaken[neighbour] {
					isTaken[neighbour] = true
					waiting = append(waiting, neighbour)
				}
			}
		}
		pieces = append(pieces, piece.Set())
	}
	return pieces
}
