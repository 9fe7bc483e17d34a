// Package lookup is the kernel of rule tables with more than two states. As logic
// gates such a table would take thousands, so cells are unpacked to a byte each, and
// their next states are looked up in the table's decision diagram one by one.
//
// That is slow, so it is done as seldom as possible. In a [Patch], only the cells
// near a change are looked up. Package changes steps a pattern as patches, and
// HashLife's leaves, which are small under this kernel, are stepped in a patch too.
package lookup

import (
	"life/engine/cells"
	"life/engine/internal/kernel"
	"life/engine/rule"
	"life/engine/rule/ruletable"
)

// A Kernel is a [kernel.Kernel] that can step patches too.
type Kernel struct {
	rule    rule.Rule
	diagram *ruletable.Diagram
	flat    flatTable
}

// Suits reports whether r needs this package, rather than [kernel.For].
func Suits(r rule.Rule) bool { return r.Family() == rule.RuleTable && r.States() > 2 }

var recent kernel.Cache[*Kernel]

// For returns the kernel of a rule table.
func For(r rule.Rule) *Kernel { return recent.Get(r, newKernel) }

func newKernel(r rule.Rule) *Kernel {
	k := &Kernel{rule: r, diagram: r.RuleTable().Diagram()}
	k.planFlat()
	return k
}

// Rule implements [kernel.Kernel].
func (k *Kernel) Rule() rule.Rule { return k.rule }

// Planes implements [kernel.Kernel].
func (k *Kernel) Planes() int { return cells.PlanesFor(k.rule.States()) }

// Phase implements [kernel.Kernel].
func (k *Kernel) Phase(int64) int { return 0 }

// LeafLevel implements [kernel.Kernel].
func (k *Kernel) LeafLevel() int { return cells.LeafLevel }

// LayoutFor implements [kernel.Kernel].
func (k *Kernel) LayoutFor(cols int) kernel.Layout {
	words := (cols + 63) / 64
	return kernel.Layout{Words: words, Margin: 1, Pitch: words + 2, Reach: 1}
}

// NewStepper implements [kernel.Kernel].
func (k *Kernel) NewStepper() kernel.Stepper { return k.NewPatchStepper() }

// NewPatchStepper returns a stepper that has [Stepper.Step] too.
func (k *Kernel) NewPatchStepper() *Stepper { return &Stepper{Kernel: k} }

// A Stepper runs a [Kernel] for one goroutine.
type Stepper struct {
	*Kernel

	// found lists the cells that one step looks up. Each entry is a cell's index,
	// shifted left by 8 bits, plus its next state.
	found     [patchCells]uint32
	leafPatch Patch // where [Stepper.Leaves] works
	scratch   flatScratch
	rows      [3][]uint8 // the buffers of [Stepper.Rows]

	// LookUps counts the cells that have been looked up.
	LookUps int
}
