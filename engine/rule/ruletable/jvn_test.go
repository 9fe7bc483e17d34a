package ruletable_test

import (
	"fmt"
	"hash/crc32"
	"testing"

	"life/engine/rule/ruletable"
)

// Random soups rarely meet the odd corners of these rules. So each checksum covers bgolly's
// answer for every cell whose four neighbours are in any states, in the order of the loops below.
func TestVonNeumannsRulesInEveryNeighbourhood(t *testing.T) {
	if testing.Short() {
		t.Skip("this looks up 88 million neighbourhoods")
	}
	for name, want := range map[string]string{"JvN29": "a2cd7b17", "Nobili32": "e1e043e5", "Hutton32": "01048d73"} {
		table := ruletable.BuiltIn(name)
		diagram := table.Diagram()
		states := uint8(table.States())
		checksum := crc32.NewIEEE()
		var answers []byte
		for centre := range states {
			answers = answers[:0]
			for north := range states {
				for east := range states {
					for south := range states {
						for west := range states {
							next := diagram.Next4(&[3]uint8{1: north}, &[3]uint8{west, centre, east}, &[3]uint8{1: south})
							answers = append(answers, next)
						}
					}
				}
			}
			checksum.Write(answers)
		}
		if got := fmt.Sprintf("%08x", checksum.Sum32()); got != want {
			t.Errorf("%s has the checksum %s, want %s", name, got, want)
		}
	}
}
