//go:build !purego

package lookup

import (
	"golang.org/x/sys/cpu"

	"life/engine/internal/kernel"
)

var canStepFlat = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

// stepFlat is [Stepper.Step] with a flat table. It returns the number of look-ups.
//
//go:noescape
func stepFlat(p *Patch, within *Mask, table *uint8, corners bool, s *flatScratch) int

func unpackLeaf(to *square, leaf []kernel.Leaf, planes int) (occupied uint64) {
	if cpu.X86.HasAVX2 {
		return unpackLeafAVX2(to, leaf, planes)
	}
	return unpackLeafGo(to, leaf, planes)
}

func packLeaf(leaf []kernel.Leaf, from *square, planes int) {
	if cpu.X86.HasAVX2 {
		packLeafAVX2(leaf, from, planes)
	} else {
		packLeafGo(leaf, from, planes)
	}
}

// Each of these does what its namesake in Go does.

func unpackLeafAVX2(to *square, leaf []kernel.Leaf, planes int) uint64
func packLeafAVX2(leaf []kernel.Leaf, from *square, planes int)

// Byte i of eighths is i/8, so that shuffling by them repeats each byte eight times.
//
//nolint:unused // Only the assembly reads it.
var eighths = [4]uint64{0, eachByte, 2 * eachByte, 3 * eachByte}
