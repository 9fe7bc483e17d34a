// Package shell writes text for a POSIX shell to read.
package shell

import "strings"

// Quote makes one word of any text.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
