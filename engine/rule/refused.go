package rule

import (
	"slices"
	"strings"

	"life/internal/scan"
)

// Other programs have notations that we cannot run. We recognise them, so that the
// error can say what the rule is and need not call it a mistake.

func isThreeDimensional(text string) bool { return scan.HasPrefix([]byte(text), "3D") }

// isTriangular recognises rules such as B456/S12XL and 12/2/3LE by the L of their suffix.
// A triangle has 12 neighbours, so the counts go on from 9 to X, Y and Z.
func isTriangular(text string) bool {
	counts, variant, found := strings.Cut(strings.ToLower(text), "l")
	if !found || !slices.Contains([]string{"", "e", "v", "i", "o"}, variant) {
		return false
	}
	hasDigit := strings.ContainsAny(counts, "0123456789")
	return hasDigit && strings.Trim(counts, "0123456789xyzbscg/_") == ""
}

// refusedShapes names the neighbourhoods that Golly has and we lack, by the letter after N.
var refusedShapes = map[byte]string{'l': "triangular", 'w': "weighted", 'g': "Gaussian weighted"}

// refuseShape fails if the next letter is that of a neighbourhood that we lack.
func (p *parser) refuseShape() {
	if name, ok := refusedShapes[p.Peek()]; ok {
		p.unsupported(name + " neighbourhoods")
	}
}

// unsupported fails with an error that says that some kind of rule is not supported.
func (p *parser) unsupported(plural string) {
	p.FailWith(&Error{Kind: Unsupported, Offset: p.At, Problem: plural + " are not supported"})
}
