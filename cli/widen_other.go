//go:build !linux

package cli

import "io"

func widening(out io.Writer) io.Writer { return out }
