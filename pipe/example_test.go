package pipe_test

import (
	"context"
	"log"
	"os"
	"strings"

	"life/format"
	"life/pipe"
)

// A source, a stage and a sink, as in "life run -n 2 --to csv".
func Example() {
	ctx := context.Background()
	frames := pipe.Source{Stdin: strings.NewReader("3o!")}.Files(pipe.Stdin)
	frames = pipe.Run{Generations: 2}.Stream(ctx, frames)
	if err := (pipe.Encoder{To: format.CSV}).Write(ctx, os.Stdout, frames); err != nil {
		log.Fatal(err)
	}
	// Output:
	// generation,population,x,y,cols,rows
	// 0,3,0,0,3,1
	// 1,3,1,-1,1,3
	// 2,3,0,0,3,1
}
