// Package spelling finds the name that a mistyped word was meant to be.
package spelling

import "strings"

// Closest returns the name that was probably meant by typed, or "" if none is close.
func Closest(typed string, names []string) (meant string) {
	const lettersPerSlip = 4
	word := strings.ToLower(strings.TrimLeft(typed, "-"))
	allowedSlips := (len(word) + 1) / lettersPerSlip
	fewestSlips := allowedSlips + 1
	for _, name := range names {
		candidate := strings.TrimLeft(name, "-")
		slips := editDistance(word, candidate)
		if overlaps(word, candidate) {
			slips = min(slips, allowedSlips)
		}
		if slips < fewestSlips {
			meant = name
			fewestSlips = slips
		}
	}
	return meant
}

// overlaps reports whether a word is a name cut short ("gen" for "generations"),
// drawn out ("ghosts" for "ghost"), or only its last part ("size" for "cell-size").
func overlaps(word, name string) bool {
	if len(word) < 2 || len(name) < 3 {
		return false
	}
	return strings.HasPrefix(name, word) || strings.HasPrefix(word, name) || strings.HasSuffix(name, "-"+word)
}

// editDistance counts the letters to add, drop, change or swap with a neighbour.
func editDistance(a, b string) int {
	// d[i][j] is the distance between a[:i] and b[:j].
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			endsSwapped := i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case endsSwapped:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-2][j-2])
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}
