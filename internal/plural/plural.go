// Package plural writes counts in English.
package plural

import "fmt"

// Count writes a number with a regular noun, as in "1 generation" or "2 generations".
func Count[N int | int64 | uint64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Size writes the size of a box, as in "1 row and 3 columns".
func Size(rows, cols int64) string { return Count(rows, "row") + " and " + Count(cols, "column") }
