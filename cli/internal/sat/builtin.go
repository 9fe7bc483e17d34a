package sat

import (
	"context"
	"time"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"
)

// BuiltIn returns the gini solver. The same clauses always give it the same solution.
func BuiltIn() Solver { return builtIn{gini.New()} }

type builtIn struct{ *gini.Gini }

// Solve has to poll, since gini cannot be stopped while someone waits for it.
// The pauses start short, so that a run of easy problems is not held up.
func (b builtIn) Solve(ctx context.Context) (Model, error) {
	const (
		firstPause   = 50 * time.Microsecond
		longestPause = 10 * time.Millisecond
		satisfiable  = 1
	)
	search := b.GoSolve()
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		select {
		case <-ctx.Done():
			search.Stop()
			return nil, ctx.Err()
		case <-time.After(pause):
		}
		result, done := search.Test()
		if done && result == satisfiable {
			return b.model(), nil
		}
		if done {
			return nil, nil
		}
	}
}

func (b builtIn) model() Model {
	model := make(Model, b.MaxVar()+1)
	for v := z.Var(1); v <= b.MaxVar(); v++ {
		model[v] = b.Value(v.Pos())
	}
	return model
}
