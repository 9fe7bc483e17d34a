package gates

import (
	"math/rand/v2"
	"testing"

	"life/engine/rule"
)

func TestNetworksGiveTheirTables(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 60 {
		// The chances run from never to always, and some tables ignore most cells.
		chance := float64(round%6) / 5
		cellsThatMatter := uint(511)
		if round >= 30 {
			cellsThatMatter = random.UintN(512)
		}
		drawn := rule.TableOf(func(uint) bool { return random.Float64() < chance })
		table := rule.TableOf(func(a uint) bool { return drawn.Next(a & cellsThatMatter) })

		n := For(table)
		values := n.NewValues()
		for cell := range Inputs {
			inEachArrangement := rule.TableOf(func(a uint) bool { return a<<cell&256 != 0 })
			copy(values[cell][:], inEachArrangement[:])
		}
		if got := rule.Table(n.Evaluate(values)[:]); got != table {
			t.Errorf("the network for %x gives %x", table, got)
		}
	}
}
