//go:build unix

package main

import "testing"

func TestAnInterruptedSearchWritesItsResult(t *testing.T) {
	c := open(t, "life search --rng 5 --forever")
	c.expect("life: soup ", " a second")
	c.press(ctrlC)
	c.expect("numbered 5 to ", "xs4_33", "goes on from there")
	c.expectExit("130")
}
