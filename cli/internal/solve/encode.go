package solve

import (
	"context"
	"math/bits"

	"life/cli/internal/sat"
	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/background"
	"life/internal/footprint"
)

// A layer says of each cell of one generation whether it is alive. A cell that it lacks is dead.
type layer map[cells.Point]sat.Literal

func (l layer) at(p cells.Point) sat.Literal {
	if alive, ok := l[p]; ok {
		return alive
	}
	return sat.False
}

// knownLayer returns the layer in which exactly the cells of set are alive.
func knownLayer(set cells.Set) layer {
	known := layer{}
	for p := range set.All() {
		known[p] = sat.True
	}
	return known
}

// of returns the literals of an area's cells, in its order.
func (l layer) of(a area) []sat.Literal {
	literals := make([]sat.Literal, len(a))
	for i, p := range a {
		literals[i] = l.at(p)
	}
	return literals
}

// A row is three cells side by side.
type row = [3]sat.Literal

// A problem is a formula about generations of cells under one rule.
type problem struct {
	*sat.Formula
	rule       rule.Rule
	encodings  map[rule.Table]encoding
	sortedRows map[row]row

	memory footprint.Cap
	bytes  int64 // about what the clauses so far take in the solver
}

func newProblem(r rule.Rule, solver sat.Solver, options engine.Options) *problem {
	return &problem{
		memory:     footprint.Cap(options.MaxMemory),
		Formula:    sat.NewFormula(solver),
		rule:       r,
		encodings:  map[rule.Table]encoding{},
		sortedRows: map[row]row{},
	}
}

// reserve counts the memory of clauses that are about to be added, and returns an error
// if that passes the cap. What the solver learns later cannot be foreseen.
func (p *problem) reserve(bytes int64) error {
	p.bytes += bytes
	return p.memory.Check(p.bytes)
}

// limitPopulation allows no more than so many of the cells to be alive.
func (p *problem) limitPopulation(most int64, alive []sat.Literal) error {
	count := int64(len(alive))
	if most >= count {
		return nil
	}
	// The cells go through a sorting network, whose depth is the square of their logarithm.
	const bytesPerCellAndLevel = 192
	logarithm := int64(bits.Len(uint(count)))
	if err := p.reserve(count * logarithm * logarithm * bytesPerCellAndLevel); err != nil {
		return err
	}
	p.RequireAtMost(most, alive)
	return nil
}

// unknownLayer returns a layer with a new variable for each cell of an area.
func (p *problem) unknownLayer(a area) layer {
	unknown := make(layer, len(a))
	for _, cell := range a {
		unknown[cell] = p.Variable()
	}
	return unknown
}

// requireStep requires that, within an area, after is what the rule makes of before.
// The generation is the number of the earlier layer.
func (p *problem) requireStep(ctx context.Context, before, after layer, within area, generation int64) error {
	table := background.Table(p.rule, generation)
	encoding, isKnown := p.encodings[table]
	if !isKnown {
		encoding = encodingOf(table)
		p.encodings[table] = encoding
	}
	if err := p.reserve(int64(len(within)) * encoding.bytesPerCell()); err != nil {
		return err
	}
	var clause []sat.Literal
	for _, cell := range within {
		if err := ctx.Err(); err != nil {
			return err
		}
		square := p.squareAround(before, cell)
		if encoding.sortsRows {
			p.sortRow((*row)(square[:3]))
			p.sortRow((*row)(square[6:]))
		}
		next := after.at(cell)
		for _, i := range encoding.implications {
			// Either the cell has the state that is implied, or some input is otherwise.
			clause = append(clause[:0], sat.Is(next, i.next))
			for input := range inputs {
				if i.known>>input&1 == 1 {
					clause = append(clause, sat.Is(square[input], i.values>>input&1 == 0))
				}
			}
			p.Require(clause...)
		}
	}
	return nil
}

// sortRow replaces a row by literals which say that at least one, at least two, and
// all three of its cells are alive.
func (p *problem) sortRow(r *row) {
	sorted, isKnown := p.sortedRows[*r]
	if !isKnown {
		sorted = row(p.Sorted(r[:]))
		p.sortedRows[*r] = sorted
	}
	*r = sorted
}

// squareAround returns the literals of the 3×3 square around a cell. Their order is
// that of the bits of an arrangement, from the south-east to the north-west.
func (p *problem) squareAround(l layer, cell cells.Point) (square [inputs]sat.Literal) {
	for bit := range int64(inputs) {
		square[bit] = sat.False
		if x, y, ok := p.rule.Grid().Locate(cell.X+1-bit%3, cell.Y+1-bit/3); ok {
			square[bit] = l.at(cells.Point{X: x, Y: y})
		}
	}
	return square
}
