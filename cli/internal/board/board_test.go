package board

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/pipe/library"
)

type fixture struct {
	*testing.T
	*Board
}

func holding(t *testing.T, name string) fixture {
	builtin, _ := library.Find(name)
	return fixture{t, New(builtin.Frame(), engine.Options{})}
}

// expect checks the board after an action.
func (f fixture) expect(err error, want string) {
	f.Helper()
	s := f.Scene()
	got := fmt.Sprintf("gen %d, %s cells, %s", s.Generation, s.Cells.Population(), s.Rule)
	if s.Period > 0 {
		got += fmt.Sprint(", period ", s.Period)
	}
	if err != nil || got != want {
		f.Fatalf("got %s (%v), want %s", got, err, want)
	}
}

func (f fixture) run() error {
	f.Start()
	for f.Running() {
		if err := f.Tick(f.Context()); err != nil {
			return err
		}
	}
	return nil
}

func TestRunningAndGoingBack(t *testing.T) {
	f := holding(t, "pulsar")
	f.Cycles = 4
	f.expect(f.run(), "gen 4, 56 cells, B3/S23, period 3")
	f.Back()
	f.Back()
	f.expect(nil, "gen 2, 72 cells, B3/S23")
	f.Undo()
	f.expect(nil, "gen 0, 48 cells, B3/S23")
	if f.Back() || f.Undo() {
		t.Error("went back before the start")
	}
}

func TestAStrokeIsOneEdit(t *testing.T) {
	f := holding(t, "block")
	from := cells.Point{X: 5, Y: 5}
	f.expect(f.Draw(from, from, cells.Alive, false), "gen 0, 5 cells, B3/S23")
	f.expect(f.Draw(from, cells.Point{X: 9, Y: 7}, cells.Alive, true), "gen 0, 9 cells, B3/S23")
	f.expect(f.Draw(from, from, cells.Dead, false), "gen 0, 8 cells, B3/S23")
	f.expect(f.Clear(), "gen 0, 0 cells, B3/S23")
	f.Undo()
	f.Undo()
	f.Undo()
	f.expect(nil, "gen 0, 4 cells, B3/S23")
}

func TestRulesAndGrids(t *testing.T) {
	f := holding(t, "glider")
	f.expect(f.ToggleCount(Birth, 6), "gen 0, 5 cells, B36/S23")
	f.expect(f.ToggleCount(Survival, 2), "gen 0, 5 cells, B36/S3")
	f.expect(f.SetGrid(rule.Grid{Topology: rule.Torus, Cols: 9, Rows: 7}), "gen 0, 5 cells, B36/S3:T9,7")
	if got := f.Frame().Cells.Bounds(); got != cells.Box(3, 2, 3, 3) {
		t.Errorf("the glider is at %v, not in the middle", got)
	}
	f.expect(f.SetRule("brianbrain"), "gen 0, 5 cells, /2/3:T9,7")
	f.expect(f.Step(t.Context()), "gen 1, 10 cells, /2/3:T9,7")
	f.expect(f.SetRule("life"), "gen 1, 5 cells, B3/S23:T9,7")
	gun, _ := library.Find("gosper-gun")
	if f.SetRule("bosco") == nil || f.Load(gun.Frame()) == nil {
		t.Error("took a rule or a pattern that the grid is too small for")
	}
	f.expect(nil, "gen 1, 5 cells, B3/S23:T9,7")
}

func TestACountIsTakenOutOfTheMiddleOfARange(t *testing.T) {
	f := holding(t, "block")
	f.expect(f.SetRule("B3/S02345"), "gen 0, 4 cells, B3/S02345")
	f.expect(f.ToggleCount(Survival, 3), "gen 0, 4 cells, B3/S0245")
}

func TestConwayOutlineRestartsAtAnEdit(t *testing.T) {
	f := holding(t, "blinker")
	if f.ShowsConway() {
		t.Error("the outline is on under Conway's own rule")
	}
	f.expect(f.SetRule("seeds"), "gen 0, 3 cells, B2/S")
	f.expect(f.Step(t.Context()), "gen 1, 4 cells, B2/S")
	if got := f.Scene().Conway.Bounds(); got != cells.Box(1, -1, 1, 3) {
		t.Errorf("Conway's blinker is at %v", got)
	}
	f.expect(f.Draw(cells.Point{X: 9}, cells.Point{X: 9}, cells.Alive, false), "gen 1, 5 cells, B2/S")
	if s := f.Scene(); !s.Conway.Equal(s.Cells) {
		t.Error("the comparison did not restart")
	}
}

func TestSavingAfterAStepKeepsTheFilesRemarks(t *testing.T) {
	glider, _ := library.Find("glider")
	b := New(glider.Frame(), engine.Options{})
	name := filepath.Join(t.TempDir(), "a.rle")
	b.File = File{Name: name, Author: "me", Comments: []string{"a note"}}
	if err := b.Step(t.Context()); err != nil {
		t.Fatal(err)
	}
	if _, err := b.Save(t.Context(), name); err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile(name); !strings.Contains(string(text), "#O me\n#C a note\n") {
		t.Errorf("saved %q", text)
	}
}
