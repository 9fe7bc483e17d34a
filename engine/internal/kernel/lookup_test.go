package kernel

import (
	"math/rand/v2"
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
