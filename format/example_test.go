package format_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"life/format"
)

func ExampleRead() {
	const text = "#N Blinker\nx = 3, y = 1\n3o!\n#Life 1.06\n0 0\n0 oops\n"
	for p, err := range format.Read(strings.NewReader(text), format.ReadOptions{File: "two.txt"}) {
		if err != nil {
			fmt.Println(err)
			break
		}
		fmt.Println(p.Format, p.Name, p.Cells.Population())
	}
	// Output:
	// rle Blinker 3
	// two.txt:6:3: expected a y coordinate, not 'o'
}

func ExampleWriter() {
	w := format.NewWriter(os.Stdout)
	for p, err := range format.Read(strings.NewReader("bo$2bo$3o!"), format.ReadOptions{}) {
		if err == nil {
			err = w.Write(context.Background(), p.Frame, format.Cells)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// .O.
	// ..O
	// OOO
}
