// Package plural writes counts in English.
package plural

import "fmt"

// Count writes a number with a regular noun, as in "1 generation" or "2 generations".
func Count(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
