package cli

import (
	"fmt"

	"life/format"
)

// A patternCount counts the patterns that go into one picture. The generations of a
// run are one pattern, of which a still picture is meant to show only the last.
type patternCount struct {
	count      int
	generation int64 // of the latest frame
}

func (c *patternCount) add(generation int64) {
	if c.count == 0 || generation <= c.generation {
		c.count++
	}
	c.generation = generation
}

// loss returns the warning for a picture that shows only its last frame, or nil if
// no pattern is lost by that.
func (c patternCount) loss() *format.Error {
	if c.count < 2 {
		return nil
	}
	return &format.Error{
		Problem: fmt.Sprintf("the picture shows only the last of %d patterns", c.count),
		Hint:    "--sheet COLS draws them all in one picture, and {n} in the name of the output gives each a file",
	}
}
