package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"life/engine/cells"
	"life/engine/internal/oracle"
	"life/engine/rule"
	"life/engine/rule/ruletable"
)

func TestFlatTablesMatchDiagrams(t *testing.T) {
	if !canStepFlat {
		t.Skip("this processor has no flat tables")
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		kind   string
		states int
	}{{"tree 4", 3}, {"tree 4", 16}, {"tree 8", 3}, {"tree 8", 4}, {"vonNeumann none", 9}, {"hexagonal none", 4}} {
		table, err := ruletable.Parse(oracle.RandomTable(1, c.kind, c.states))
		if err != nil {
			t.Fatal(err)
		}
		walked, flat := (&Lookup{rule: rule.FromTable(table), diagram: table.Diagram()}).NewPatchStepper(), newLookup(rule.FromTable(table)).NewPatchStepper()
		flat.payForFlat(1 << 40)
		for filled := 0; filled < patchCells; filled += 1 + filled/2 {
			var a Patch
			for range filled {
				a.Put(random.IntN(patchCells), uint8(random.IntN(c.states)))
			}
			b, within := a, MaskOf(cells.Box(1, 1, PatchSide-2, PatchSide-2))
			for range 4 {
				walked.Step(&a, &within)
				flat.Step(&b, &within)
				if a != b || walked.LookUps != flat.LookUps || flat.flat.next.Load() == nil {
					t.Fatalf("%v differs with %d cells", c, filled)
				}
			}
		}
	}
}

func TestSmallLeavesComeBackWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, b := range append(assemblyBackEnds(), &portable) {
		for _, states := range []int{3, 4, 9, 17, 130, 256} {
			var from, to square
			var occupied uint64
			for i := range smallSide * smallSide {
				state := uint8(random.IntN(states) * random.IntN(2))
				from[i/smallSide*PatchSide+i%smallSide], occupied = state, occupied|uint64(min(state, 1))<<i
			}
			planes := cells.PlanesFor(states)
			got, want := make([]Leaf, SmallLeaves(planes)), make([]Leaf, SmallLeaves(planes))
			b.packLeaf(got, &from, planes)
			packLeafGo(want, &from, planes)
			if !slices.Equal(got, want) || b.unpackLeaf(&to, got, planes) != occupied || to != from {
				t.Errorf("%s spoils a leaf of %d states", b.name, states)
			}
		}
	}
}
