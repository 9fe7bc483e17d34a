package cli

import (
	"slices"
	"testing"
)

func TestACleanupAddedAfterTheEndRunsAsAfterAFailure(t *testing.T) {
	var c cleanups
	var toldOfFailure []bool
	record := func(failed bool) error {
		toldOfFailure = append(toldOfFailure, failed)
		return nil
	}
	c.add(record)
	if err := c.run(false); err != nil {
		t.Fatal(err)
	}
	c.add(record)
	if want := []bool{false, true}; !slices.Equal(toldOfFailure, want) {
		t.Errorf("got %v, want %v", toldOfFailure, want)
	}
}
