//go:build unix

package main

import (
	"fmt"
	"slices"
	"strings"
)

// A workload is one row of a table: a start, and how far to step it.
type workload struct {
	name        string
	soup        int    // the side of a 50% soup
	rule        string // of the soup
	pattern     string // or a built-in pattern, or a file in Golly's collection
	giant       bool   // the file is in the corpus's giants instead
	generations int64
	algorithm   string // bgolly's best
	summary     bool   // the result is a line of csv, not a pattern
	goal        float64
	pipeline    string // for the shell, in which $life is the program, $seed the pattern's file and $run a run of it
}

const (
	quickLife = "QuickLife"
	hashLife  = "HashLife"
	ranged    = "Larger than Life"
)

var workloads = []workload{
	{name: "2048² torus, 1,000 generations", soup: 2048, rule: "B3/S23:T2048,2048", generations: 1000, algorithm: quickLife, goal: 200},
	{name: "512² torus, B34/S34, 2,000", soup: 512, rule: "B34/S34:T512,512", generations: 2000, algorithm: quickLife, goal: 150},
	{name: "1024² soup on the plane, 10,000", soup: 1024, rule: "B3/S23", generations: 10_000, algorithm: quickLife, goal: 3},
	{name: "lidka-predecessor, 30,000", pattern: "Life/Methuselahs/lidka-predecessor.rle", generations: 30_000, algorithm: quickLife, goal: 2},
	{name: "1024² soup on the plane, 2^20", soup: 1024, rule: "B3/S23", generations: 1 << 20, algorithm: hashLife, summary: true, goal: 15},
	{name: "metapixel-galaxy, 2^20", pattern: "HashLife/metapixel-galaxy.mc.gz", generations: 1 << 20, algorithm: hashLife, summary: true, goal: 4},
	{name: "metapixel-p216-gun, 2^20", pattern: "HashLife/metapixel-p216-gun.mc.gz", generations: 1 << 20, algorithm: hashLife, summary: true, goal: 3.5},
	{name: "Turing-Machine-3-state, 2^30", pattern: "Life/Signal-Circuitry/Turing-Machine-3-state.rle", generations: 1 << 30, algorithm: hashLife, summary: true, goal: 4},
	{name: "Breeder, 10^9", pattern: "Life/Breeders/breeder.lif", generations: 1e9, algorithm: hashLife, summary: true, goal: 1},
	{name: "Range 5 square, 1024² torus, 200", soup: 1024, rule: "R5,C0,M1,S34..58,B34..45,NM:T1024,1024", generations: 200, algorithm: ranged, goal: 10},
	{name: "Range 10 diamond, 512² torus, 100", soup: 512, rule: "R10,C0,M1,S111..221,B111..221,NN:T512,512", generations: 100, algorithm: ranged, goal: 50},
	{name: "Hensel B3/S2-i34q, 1024² soup, 1,000", soup: 1024, rule: "B3/S2-i34q", generations: 1000, algorithm: quickLife, goal: 2},
	{name: "Hensel B2-a/S12, 1024² soup, 10,000", soup: 1024, rule: "B2-a/S12", generations: 10_000, algorithm: quickLife, goal: 2},
	{name: "Generations 345/2/4, 1024² soup, 100", soup: 1024, rule: "345/2/4", generations: 100, algorithm: "Generations", goal: 2},
	{name: "Read and write a 4096² soup as RLE", soup: 4096, rule: "B3/S23", algorithm: quickLife, goal: 8},
	{name: "Start, step a glider, exit", pattern: "glider", generations: 1, algorithm: quickLife, goal: 1.2},
}

// runs are the workloads of which every generation is wanted.
var runs = []workload{
	{name: "Gosper's gun, 10,000", pattern: "gosper-gun", generations: 10_000, goal: 1.5},
	{name: "512² soup, 3,000", soup: 512, rule: "B3/S23", generations: 3000, goal: 1.5},
	{name: "lidka-predecessor, 30,000", pattern: "Life/Methuselahs/lidka-predecessor.rle", generations: 30_000, goal: 1.5},
	{name: "Acorn, 5,206", pattern: "acorn", generations: 5206, goal: 1},
	{name: "Glider, 200,000", pattern: "glider", generations: 200_000, goal: 1},
	{name: "Hensel B3/S2-i34q, 512² soup, 3,000", soup: 512, rule: "B3/S2-i34q", generations: 3000, goal: 1.5},
}

func pipelines() (all []workload) {
	add := func(w workload, name, pipeline string) {
		w.name, w.pipeline = w.name+", "+name, pipeline
		all = append(all, w)
	}
	for _, w := range runs[:3] {
		add(w, "`rle` into `convert --to csv`", "$run --to rle | $life convert --to csv")
	}
	w := workload{name: "512² soup, 500", soup: 512, rule: "B3/S23", generations: 500}
	add(w, "`grid`", "$run --to grid")
	add(w, "`json`", "$run --to json")
	add(w, "`rle` into `render --plot`", "$run --to rle | $life render --plot")
	w.name, w.generations = "512² soup, 50", 50
	add(w, "`rle` into `render`", "$run --to rle | $life render")
	for _, w := range runs[:2] {
		// A watch has no end of its own, so head ends it, after the heading and generation 0 too.
		add(w, "`watch --to csv` in place of `run`", fmt.Sprintf("$life watch $seed --forever --fps 0 --to csv | head -n %d", w.generations+2))
	}
	return all
}

// denseGrids run for so long that only the kernel counts.
var denseGrids = []workload{
	{name: "2048² torus, 20,000 generations", soup: 2048, rule: "B3/S23:T2048,2048", generations: 20_000},
	{name: "3000² torus, B34/S34, 3,000", soup: 3000, rule: "B34/S34:T3000,3000", generations: 3000},
}

var giants = []workload{
	{name: "gemini, 2^14", pattern: "gemini.mc.gz", giant: true, generations: 1 << 14},
	{name: "caterloopillar-c17, 2^12", pattern: "caterloopillar-c17.mc.gz", giant: true, generations: 1 << 12},
	{name: "waterbear, 2^10", pattern: "waterbear.mc.gz", giant: true, generations: 1 << 10},
	{name: "pi, 2^30", pattern: "pi.mc.gz", giant: true, generations: 1 << 30},
}

// onThePlane returns the workloads that have a choice between tiles and HashLife.
func onThePlane() []workload {
	return slices.DeleteFunc(slices.Concat(giants, workloads), func(w workload) bool {
		return strings.Contains(w.rule, ":") || w.generations == 0
	})
}
