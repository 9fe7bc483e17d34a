package engine_test

import (
	"context"
	"fmt"
	"log"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
)

func glider() engine.Frame {
	var b cells.Builder
	for _, p := range []cells.Point{{X: 1, Y: 0}, {X: 2, Y: 1}, {X: 0, Y: 2}, {X: 1, Y: 2}, {X: 2, Y: 2}} {
		b.Add(p, cells.Alive)
	}
	return engine.Frame{Cells: b.Set()} // under Conway's rule, on the plane
}

func ExampleStep() {
	f, err := engine.Step(context.Background(), glider(), 4e12, engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.Cells.Population(), "cells at", f.Cells.Bounds().Min)
	// Output: 5 cells at {1000000000000 1000000000000}
}

// A universe keeps its work from one step to the next.
func ExampleUniverse() {
	u, err := engine.Load(glider(), engine.Options{MaxMemory: 64 << 20})
	if err != nil {
		log.Fatal(err)
	}
	defer u.Close()
	for range 3 {
		if f, err := u.Next(context.Background(), 4); err == nil {
			fmt.Println(f.Generation, f.Cells.Bounds().Min)
		}
	}
	// Output:
	// 4 {1 1}
	// 8 {2 2}
	// 12 {3 3}
}

func ExampleFrame_Pattern() {
	cycle, err := analysis.Settle(context.Background(), glider().Pattern(), 100, engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(cycle.Fate(), cycle.Period, cycle.Speed())
	// Output: spaceship 4 c/4 diagonal
}
