//go:build unix

package main

import "testing"

func TestASolverShowsThatItIsAliveAndEndsAtCtrlC(t *testing.T) {
	c := open(t, "life solve --size 14 14 --period 19")
	c.expect("life: searching, ")
	c.press(ctrlC)
	c.expectExit("130")
}
