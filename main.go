// Life is a filter for the Game of Life: patterns go in, and generations come out.
package main

import (
	"os"
	"runtime/debug"

	"life/cli"
)

// gcPercent makes the garbage collector run half as often as it usually would.
// A stream of frames makes much garbage and keeps little, so at the usual 100
// there would be a collection every few frames.
const gcPercent = 200

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	cli.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
