package rule

import (
	"slices"
	"strings"

	"life/internal/scan"
)

// Golly has notations that we know only so as to refuse them by name.

func isThreeDimensional(text string) bool { return scan.HasPrefix([]byte(text), "3D") }

// isTriangular knows a rule by its suffix. The counts go on from 9 to X, Y and Z.
func isTriangular(text string) bool {
	counts, suffix, found := strings.Cut(strings.ToLower(text), "l")
	return found && slices.Contains([]string{"", "e", "v", "i", "o"}, suffix) &&
		strings.ContainsAny(counts, "0123456789") && strings.Trim(counts, "0123456789xyzbscg/_") == ""
}
