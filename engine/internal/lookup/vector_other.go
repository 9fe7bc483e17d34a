//go:build !amd64 || purego

package lookup

// Flat tables need vectors, so on other processors none is ever made.
const canStepFlat = false

var stepFlat func(p *Patch, within *Mask, table *uint8, corners bool, s *flatScratch) int

var (
	unpackLeaf = unpackLeafGo
	packLeaf   = packLeafGo
)
