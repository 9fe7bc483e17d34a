package rule

import (
	"slices"
	"strings"
	"unicode"

	"life/internal/scan"
)

// Other programs have notations that we cannot run. We recognise them, so that the
// error can say what the rule is and need not call it a mistake.

// refuseByName returns the error for a rule such as B3/S23Investigator or r5b34t45s33t57. It
// returns nil for other text.
func refuseByName(text string) *Error {
	lower := strings.ToLower(text)
	if base, found := strings.CutSuffix(lower, "investigator"); found && base != "" {
		if _, fault := parseBody(base); fault == nil {
			return &Error{
				Kind:    Unsupported,
				Problem: "Investigator rules, which add states that act on their neighbours, are not supported",
				Hint:    "a pattern that uses only states 0 and 1 runs under the rule without that ending",
			}
		}
	}
	if isCatagolueRange(lower) {
		return &Error{
			Kind:    Unsupported,
			Problem: "Catagolue's notation for Larger than Life rules is not supported",
			Hint:    "write the rule as Golly does, such as R5,C0,M1,S34..58,B34..45,NM",
		}
	}
	return nil
}

// isCatagolueRange recognises r5b34t45s33t57, and g4r5b34t45s33t57 with decaying states, by their letters.
func isCatagolueRange(lower string) bool {
	letters := strings.Join(strings.FieldsFunc(lower, unicode.IsDigit), " ")
	return strings.TrimPrefix(letters, "g ") == "r b t s t"
}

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
