//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var canStepFlat = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

// stepFlat is [PatchStepper.Step] with a flat table. It returns the number of look-ups.
//
//go:noescape
func stepFlat(p *Patch, within *Mask, table *uint8, corners bool, s *flatScratch) int
