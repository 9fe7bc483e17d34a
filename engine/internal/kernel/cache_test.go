package kernel

import (
	"fmt"
	"testing"

	"life/engine/rule"
	"life/engine/rule/ruletable"
)

func TestCacheLetsOldTablesGo(t *testing.T) {
	var cache Cache[TileKernel]
	for save := range 16 {
		// Each save makes a dead cell come alive in another of the 16 neighbourhoods.
		table, err := ruletable.Parse(fmt.Sprintf("@RULE Edited\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0%04b1", save))
		if err != nil {
			t.Fatal(err)
		}
		cache.Get(rule.FromTable(table), For)
	}
	if got := len(cache.kernels); got != 5 {
		t.Errorf("%d kernels are kept, want the last one and four others", got)
	}
}
