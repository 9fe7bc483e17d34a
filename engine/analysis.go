package engine

import (
	"context"
	"math/big"

	"life/engine/analysis"
	"life/engine/internal/memory"
)

// Open makes the options an [analysis.Engine].
func (o Options) Open(p analysis.Pattern) (analysis.Universe, error) {
	u, err := Load(frameOf(p), o)
	return analysed{u}, err
}

// ForParts returns options that suit any piece of a pattern, taken off its grid.
func (o Options) ForParts() analysis.Engine {
	o.Algorithm = Auto
	o.Progress = nil
	return partsEngine{o}
}

// A partsEngine also tells a census the memory cap, within which its own work must stay.
type partsEngine struct{ Options }

func (e partsEngine) MemoryLimit() memory.Limit { return e.limit() }

// Until returns options for a universe that will go to a generation in many steps.
func (o Options) Until(generation int64) analysis.Engine {
	o.until = generation
	return o
}

// analysed makes a universe an [analysis.Universe].
type analysed struct{ *Universe }

func (a analysed) Next(ctx context.Context, n int64) (analysis.Pattern, error) {
	f, err := a.Universe.Next(ctx, n)
	return f.Pattern(), err
}

// NextPopulation advances one generation, and reads its cells only if it has no summary.
func (a analysed) NextPopulation(ctx context.Context) (*big.Int, error) {
	if err := a.Advance(ctx, 1); err != nil {
		return nil, err
	}
	if summary, ok := a.Summary(); ok {
		return big.NewInt(summary.Population), nil
	}
	f, err := a.Frame()
	return f.Cells.Population(), err
}
