//go:build !amd64 || purego

package kernel

const canStepFlat = false

func stepFlat(*Patch, *Mask, *uint8, bool, *flatScratch) int { panic("kernel: no assembly") }
