package analysis

import (
	"fmt"
	"slices"

	"life/engine/cells"
	"life/engine/rule"
)

// A symmetry is a way to turn or mirror a pattern. A rule such as B2/S34H treats the
// square cells as slanted hexagons, which can be turned by sixths of a circle. A
// symmetry makes some such turns, and then applies an orientation of the square.
type symmetry struct {
	sixths      int64 // the number of turns by 60°
	slant       int64 // 1 if NW and SE are neighbours of a hexagon, or -1 if NE and SW are
	orientation cells.Orientation
}

// turn applies the symmetry's sixths to a displacement.
func (s symmetry) turn(p cells.Point) cells.Point {
	for range s.sixths {
		p = cells.Point{X: p.X - s.slant*p.Y, Y: s.slant * p.X}
	}
	return p
}

// apply returns the image of set, at no particular place. A turn by sixths moves each
// cell by itself, so it is slow for a large set.
func (s symmetry) apply(set cells.Set) cells.Set {
	if s.sixths > 0 {
		var b cells.Builder
		for p, state := range set.All() {
			b.Add(s.turn(p.Sub(set.Bounds().Min)), state)
		}
		set = b.Set()
	}
	return set.Orient(s.orientation)
}

// offset returns where the symmetry takes a displacement.
func (s symmetry) offset(dx, dy int64) cells.Point {
	return s.orientation.Apply(s.turn(cells.Point{X: dx, Y: dy})).Sub(s.orientation.Apply(cells.Point{}))
}

// keeps reports whether a pattern and its image behave alike under r.
func (s symmetry) keeps(r rule.Rule) bool {
	if t := r.RuleTable(); t != nil {
		return t.Keeps(s.places())
	}
	c, counts := r.Counting()
	if counts && s.keepsNeighbours(c.Neighbourhood) {
		return true
	}
	return r.Range() == 1 && s.keepsTable(r.Table())
}

// keepsNeighbours reports whether the image of every neighbour is one too.
func (s symmetry) keepsNeighbours(n rule.Neighbourhood) bool {
	if n.Shape != rule.Custom {
		n.Range = min(n.Range, 2) // a longer range only scales the shape
	}
	for dy := -n.Range; dy <= n.Range; dy++ {
		for dx := -n.Range; dx <= n.Range; dx++ {
			if to := s.offset(int64(dx), int64(dy)); n.Has(dx, dy) && !n.Has(int(to.X), int(to.Y)) {
				return false
			}
		}
	}
	return true
}

// places returns where each place of a 3×3 square goes, or -1 if it leaves the square.
func (s symmetry) places() (places [9]int) {
	for i := range int64(9) {
		places[i] = -1
		if to := s.offset(i%3-1, i/3-1); to.In(cells.Box(-1, -1, 3, 3)) {
			places[i] = int((to.Y+1)*3 + to.X + 1)
		}
	}
	return places
}

// keepsTable reports whether the table treats every arrangement as it does its image.
func (s symmetry) keepsTable(t rule.Table) bool {
	var moved [9]uint // the bit that each place goes to, or 0 if it leaves the square
	var reached uint  // the bits that some place goes to
	for i, place := range s.places() {
		if place >= 0 {
			moved[i] = 1 << place
			reached |= moved[i]
		}
	}
	// No image has a cell at a place that is not reached, so such a place must not matter.
	ofReached := rule.TableOf(func(arrangement uint) bool { return t.Next(arrangement & reached) })
	if t != ofReached {
		return false
	}
	ofImage := rule.TableOf(func(arrangement uint) bool {
		var image uint
		for i, bit := range moved {
			image |= (arrangement >> i & 1) * bit
		}
		return t.Next(image)
	})
	return t == ofImage
}

// symmetriesOf returns the ways to turn a pattern that leave its behaviour on the
// plane as it was, starting with the identity.
func symmetriesOf(r rule.Rule) []symmetry {
	var square []symmetry
	for _, o := range Symmetries(r) {
		square = append(square, symmetry{orientation: o})
	}
	if len(square) == int(cells.Orientations) {
		return square
	}
	for _, slant := range []int64{1, -1} {
		if hexagonal := hexagonalSymmetries(r, slant); len(hexagonal) > len(square) {
			return hexagonal
		}
	}
	return square
}

// hexagonalSymmetries returns those of a hexagon's twelve symmetries that keep r. Four
// orientations of the square keep the slant, and each may follow 0, 1 or 2 turns by 60°.
func hexagonalSymmetries(r rule.Rule, slant int64) (found []symmetry) {
	for o := range cells.Orientations {
		diagonal := symmetry{orientation: o}.offset(1, slant)
		if keepsSlant := diagonal.X*diagonal.Y == slant; !keepsSlant {
			continue
		}
		for sixths := range int64(3) {
			if s := (symmetry{sixths, slant, o}); s.keeps(r) {
				found = append(found, s)
			}
		}
	}
	return found
}

// Symmetries returns the orientations of the square in which a pattern behaves
// as it did, under the given rule on the plane.
func Symmetries(r rule.Rule) []cells.Orientation {
	var found []cells.Orientation
	for o := range cells.Orientations {
		if (symmetry{orientation: o}).keeps(r) {
			found = append(found, o)
		}
	}
	return found
}

// maxTurnedCells limits what is turned cell by cell.
const maxTurnedCells = 1 << 22

// Images returns set in each orientation that a rule allows, with its top-left
// corner at (0, 0). A hexagonal rule has twelve.
func Images(set cells.Set, r rule.Rule) ([]cells.Set, error) {
	symmetries := symmetriesOf(r)
	if slices.ContainsFunc(symmetries, func(s symmetry) bool { return s.sixths > 0 }) {
		box := set.Bounds()
		turnedSide := box.Cols() + box.Rows()
		if populationExceeds(set, maxTurnedCells) || turnedSide > cells.MaxCoordinate {
			return nil, fmt.Errorf("the pattern is past the limit of %d cells, or 2^60 across, for a turn of 60°", maxTurnedCells)
		}
	}
	images := make([]cells.Set, len(symmetries))
	for i, s := range symmetries {
		images[i] = s.apply(set).PlacedAt(cells.Point{})
	}
	return images, nil
}

func populationExceeds(set cells.Set, limit int64) bool {
	n := set.Population()
	return !n.IsInt64() || n.Int64() > limit
}
