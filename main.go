// Life is a filter for the Game of Life: patterns go in, and generations come out.
package main

import (
	"os"

	"life/cli"
)

func main() {
	cli.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
