//go:build !linux

package stdio

import "io"

// Widening returns out, since only Linux can resize a pipe.
func Widening(out io.Writer) io.Writer { return out }
