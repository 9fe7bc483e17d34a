package pipe

import (
	"io"
	"strings"
	"testing"

	"life/engine"
	"life/engine/cells"
	"life/format"
)

func rPentominoRun(t *testing.T, r Run) Stream {
	var b cells.Builder
	for _, p := range []cells.Point{{X: 1, Y: 0}, {X: 2, Y: 0}, {X: 0, Y: 1}, {X: 1, Y: 1}, {X: 1, Y: 2}} {
		b.Add(p, cells.Alive)
	}
	return r.Stream(t.Context(), Of(Frame{Frame: engine.Frame{Cells: b.Set()}}))
}

func TestOmittingCellsChangesNoCSV(t *testing.T) {
	csv := func(r Run) string {
		var out strings.Builder
		if err := (Encoder{To: format.CSV}).Write(t.Context(), &out, rPentominoRun(t, r)); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	if got, want := csv(Run{Generations: 200, OmitCells: true}), csv(Run{Generations: 200}); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestAFrameWithoutCellsIsNotTakenForAnEmptyOne(t *testing.T) {
	run := Run{Generations: 3, OmitCells: true}
	for f, err := range rPentominoRun(t, run) {
		if err != nil {
			t.Fatal(err)
		}
		wantCells := f.Generation == 0 || f.Generation == run.Generations
		_, stepErr := engine.Step(t.Context(), f.Frame, 1, engine.Options{})
		writeErr := format.NewWriter(io.Discard).Write(t.Context(), f.Frame, format.RLE)
		if (stepErr == nil) != wantCells || (writeErr == nil) != wantCells {
			t.Errorf("generation %d: stepping gave %v, and writing gave %v", f.Generation, stepErr, writeErr)
		}
	}
}
