package lookup

import (
	"math/rand/v2"
	"slices"
	"testing"

	"life/engine/cells"
	"life/engine/internal/kernel"
	"life/engine/internal/oracle"
	"life/engine/rule"
	"life/engine/rule/ruletable"
)

func TestFlatTablesMatchDiagrams(t *testing.T) {
	if !canStepFlat {
		t.Skip("this processor has no flat tables")
	}
	random := rand.New(rand.NewPCG(1, 2))
	within := MaskOf(cells.Box(1, 1, PatchSide-2, PatchSide-2))
	for _, c := range []struct {
		kind   string
		states int
	}{{"tree 4", 3}, {"tree 4", 16}, {"tree 8", 3}, {"tree 8", 4}, {"vonNeumann none", 9}, {"hexagonal none", 4}} {
		table, err := ruletable.Parse(oracle.RandomTable(1, c.kind, c.states))
		if err != nil {
			t.Fatal(err)
		}
		r := rule.FromTable(table)
		// This kernel has not planned a flat table, so it never makes one.
		byDiagram := (&Kernel{rule: r, diagram: table.Diagram()}).NewPatchStepper()
		byFlatTable := newKernel(r).NewPatchStepper()
		byFlatTable.countTowardFlat(1 << 40)
		if byFlatTable.flat.next.Load() == nil {
			t.Fatalf("%v has no flat table", c)
		}

		for filled := 0; filled < patchCells; filled += 1 + filled/2 {
			var want Patch
			for range filled {
				want.Put(random.IntN(patchCells), uint8(random.IntN(c.states)))
			}
			got := want
			for range 4 {
				byDiagram.Step(&want, &within)
				byFlatTable.Step(&got, &within)
				if got != want || byDiagram.LookUps != byFlatTable.LookUps {
					t.Fatalf("%v differs with %d cells", c, filled)
				}
			}
		}
	}
}

func TestLeavesComeBackWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, states := range []int{3, 4, 9, 17, 130, 256} {
		var original square
		var occupied uint64
		for i := range leafSide * leafSide {
			state := uint8(random.IntN(states) * random.IntN(2))
			original[i/leafSide*PatchSide+i%leafSide] = state
			if state != 0 {
				occupied |= 1 << i
			}
		}
		planes := cells.PlanesFor(states)
		packed := make([]kernel.Leaf, kernel.SmallLeaves(planes))
		packedInGo := slices.Clone(packed)
		packLeaf(packed, &original, planes)
		packLeafGo(packedInGo, &original, planes)
		if !slices.Equal(packed, packedInGo) {
			t.Errorf("the two ways of packing a leaf of %d states differ", states)
		}

		for _, unpack := range []func(*square, []kernel.Leaf, int) uint64{unpackLeaf, unpackLeafGo} {
			var got square
			if unpack(&got, packed, planes) != occupied || got != original {
				t.Errorf("a leaf of %d states did not come back whole", states)
			}
		}
	}
}
