package traits

import (
	"context"
	"strings"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/background"
	"life/internal/forms"
	"life/pipe/transform"
)

// Mod returns the fewest generations between two phases of a cycle that have the same
// [Shape]. It returns 0 if that cannot be told, because the shapes are only partial.
func Mod(ctx context.Context, c analysis.Cycle, options engine.Options) (int64, error) {
	if c.Period == 1 {
		return 1, nil
	}
	mod, err := nearestLikePhases(ctx, c, options)
	grid := c.First.Rule.Grid()
	if err != nil || grid.Topology != rule.Torus {
		return mod, err
	}
	// A blinker across a joined edge lies in two pieces, and its phases then differ in
	// shape. A torus is the same everywhere, so look again with the edges elsewhere.
	for _, by := range []cells.Point{{X: grid.Cols / 2}, {Y: grid.Rows / 2}, {X: grid.Cols / 2, Y: grid.Rows / 2}} {
		moved, err := new(transform.Editor).Move(frameOf(c.First), by)
		if err != nil {
			return 0, err
		}
		elsewhere := c
		elsewhere.First = moved.Pattern()
		distance, err := nearestLikePhases(ctx, elsewhere, options)
		if err != nil {
			return 0, err
		}
		mod = min(mod, distance)
	}
	return mod, nil
}

func frameOf(p analysis.Pattern) engine.Frame {
	return engine.Frame{Cells: p.Cells, Rule: p.Rule, Generation: p.Generation}
}

// A look is what two phases must share to be alike. Where the background alternates,
// equal cells on unequal backgrounds are not alike.
type look struct {
	shape           Shape
	backgroundAlive bool
}

// nearestLikePhases is [Mod] for a cycle as it lies.
func nearestLikePhases(ctx context.Context, c analysis.Cycle, options engine.Options) (int64, error) {
	// On the plane the mod divides the period, and is the same from every phase. On a
	// grid, a glider has another shape for as long as it is crossing a joined edge. So
	// there every phase is compared with those of the period that follows it.
	onPlane := c.First.Rule.Grid().IsPlane()
	length := 2 * c.Period
	if onPlane {
		length = c.Period/2 + 1
	}
	lastSeen := map[look]int64{}
	nearest := c.Period
	for phase, err := range forms.Generations(ctx, c.First, length, options.ForParts()) {
		if err != nil {
			return 0, err
		}
		age := phase.Generation - c.First.Generation
		if onPlane && age > 0 && c.Period%age != 0 {
			continue
		}
		shape, err := ShapeOf(frameOf(phase), options.MaxMemory)
		if err != nil || strings.HasPrefix(string(shape), partialMark) {
			return 0, err
		}
		now := look{shape, background.IsAlive(phase.Rule, phase.Generation)}
		if before, seen := lastSeen[now]; seen {
			nearest = min(nearest, age-before)
		}
		lastSeen[now] = age
	}
	return nearest, nil
}
