//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"strconv"
)

// A workload is a pattern, and how far to step it.
type workload struct {
	name string

	// The pattern is a soup, or else it is named.
	soup    int    // the side of a square soup, in which half the cells are alive
	rule    string // the rule of that soup
	pattern string // a built-in pattern, or a file in Golly's collection
	giant   bool   // the file is among the corpus's giants instead

	generations int64
	summary     bool    // the result is too large to write, so only a line of csv is
	algorithm   string  // bgolly's best
	goal        float64 // how many times as fast as bgolly life should be, or 0 for no goal
}

// The names of bgolly's algorithms.
const (
	quickLife      = "QuickLife"
	hashLife       = "HashLife"
	generations    = "Generations"
	largerThanLife = "Larger than Life"
	ruleLoader     = "RuleLoader"
	jvn            = "JvN"
)

// count returns the number of generations as an argument.
func (w workload) count() string { return strconv.FormatInt(w.generations, 10) }

// step returns the command that steps the workload.
func (w workload) step(life, input string, flags ...string) command {
	return append(command{life, "step", "-n", w.count(), input}, flags...)
}

// input returns the file that a workload starts from, and makes it if need be.
func (b *bench) input(w workload) (string, error) {
	switch {
	case w.giant && b.corpus == "":
		return "", errNoCorpus
	case w.giant:
		return filepath.Join(b.corpus, "giants", w.pattern), nil
	case w.soup > 0:
		file := b.file(fmt.Sprintf("soup%d.rle", w.soup))
		side := strconv.Itoa(w.soup)
		return file, runAll(command{b.life, "new", "soup", "--size", side, side, "--rng", "1", "--rule", w.rule, "-o", file})
	case filepath.Ext(w.pattern) == "":
		file := b.file(w.pattern + ".rle")
		return file, runAll(command{b.life, "new", w.pattern, "-o", file})
	}
	return filepath.Join(b.patterns, w.pattern), nil
}

var workloads = []workload{
	{name: "2048² torus, 1,000 generations", soup: 2048, rule: "B3/S23:T2048,2048", generations: 1000, algorithm: quickLife, goal: 200},
	{name: "512² torus, B34/S34, 2,000", soup: 512, rule: "B34/S34:T512,512", generations: 2000, algorithm: quickLife, goal: 150},
	{name: "1024² soup on the plane, 10,000", soup: 1024, rule: "B3/S23", generations: 10_000, algorithm: quickLife, goal: 3},
	{name: "lidka-predecessor, 30,000", pattern: "Life/Methuselahs/lidka-predecessor.rle", generations: 30_000, algorithm: quickLife, goal: 2},
	{name: "1024² soup on the plane, 2^20", soup: 1024, rule: "B3/S23", generations: 1 << 20, algorithm: hashLife, summary: true, goal: 15},
	{name: "metapixel-galaxy, 2^20", pattern: "HashLife/metapixel-galaxy.mc.gz", generations: 1 << 20, algorithm: hashLife, summary: true, goal: 4},
	{
		name: "metapixel-p216-gun, 2^20", pattern: "HashLife/metapixel-p216-gun.mc.gz",
		generations: 1 << 20, algorithm: hashLife, summary: true, goal: 3.5,
	},
	{
		name: "Turing-Machine-3-state, 2^30", pattern: "Life/Signal-Circuitry/Turing-Machine-3-state.rle",
		generations: 1 << 30, algorithm: hashLife, summary: true, goal: 4,
	},
	{name: "Breeder, 10^9", pattern: "Life/Breeders/breeder.lif", generations: 1e9, algorithm: hashLife, summary: true, goal: 1},
	{
		name: "Range 5 square, 1024² torus, 200", soup: 1024, rule: "R5,C0,M1,S34..58,B34..45,NM:T1024,1024",
		generations: 200, algorithm: largerThanLife, goal: 10,
	},
	{
		name: "Range 10 diamond, 512² torus, 100", soup: 512, rule: "R10,C0,M1,S111..221,B111..221,NN:T512,512",
		generations: 100, algorithm: largerThanLife, goal: 50,
	},
	{name: "Hensel B3/S2-i34q, 1024² soup, 1,000", soup: 1024, rule: "B3/S2-i34q", generations: 1000, algorithm: quickLife, goal: 2},
	{name: "Hensel B2-a/S12, 1024² soup, 10,000", soup: 1024, rule: "B2-a/S12", generations: 10_000, algorithm: quickLife, goal: 2},
	{name: "Generations 345/2/4, 1024² soup, 100", soup: 1024, rule: "345/2/4", generations: 100, algorithm: generations, goal: 2},
	{name: "Read and write a 4096² soup as RLE", soup: 4096, rule: "B3/S23", algorithm: quickLife, goal: 8},
	{name: "Start, step a glider, exit", pattern: "glider", generations: 1, algorithm: quickLife},
}

var (
	gunRun   = workload{name: "Gosper's gun, 10,000", pattern: "gosper-gun", generations: 10_000, goal: 1.5}
	soupRun  = workload{name: "512² soup, 3,000", soup: 512, rule: "B3/S23", generations: 3000, goal: 1.5}
	lidkaRun = workload{name: "lidka-predecessor, 30,000", pattern: "Life/Methuselahs/lidka-predecessor.rle", generations: 30_000, goal: 1.5}
)

// runs are the workloads of which every generation is wanted.
var runs = []workload{
	gunRun,
	soupRun,
	lidkaRun,
	{name: "Acorn, 5,206", pattern: "acorn", generations: 5206, goal: 1},
	{name: "Glider, 200,000", pattern: "glider", generations: 200_000, goal: 1},
	{name: "Hensel B3/S2-i34q, 512² soup, 3,000", soup: 512, rule: "B3/S2-i34q", generations: 3000, goal: 1.5},
}

// denseGrids run for so long that only the kernel counts.
var denseGrids = []workload{
	{name: "2048² torus, 20,000 generations", soup: 2048, rule: "B3/S23:T2048,2048", generations: 20_000, summary: true},
	{name: "3000² torus, B34/S34, 3,000", soup: 3000, rule: "B34/S34:T3000,3000", generations: 3000, summary: true},
}

var giants = []workload{
	{name: "gemini, 2^14", pattern: "gemini.mc.gz", giant: true, generations: 1 << 14, summary: true},
	{name: "caterloopillar-c17, 2^12", pattern: "caterloopillar-c17.mc.gz", giant: true, generations: 1 << 12, summary: true},
	{name: "waterbear, 2^10", pattern: "waterbear.mc.gz", giant: true, generations: 1 << 10, summary: true},
	{name: "pi, 2^30", pattern: "pi.mc.gz", giant: true, generations: 1 << 30, summary: true},
	{name: "gemini, 2^17", pattern: "gemini.mc.gz", giant: true, generations: 1 << 17, summary: true},
	// The gun's first Demonoid comes to life in the last quarter of this run.
	{name: "0hd-demonoid-gun, 2,752,512", pattern: "0hd-demonoid-gun.mc.gz", giant: true, generations: 2_752_512, summary: true},
}

// demonoid is the giant on which StreamLife gains most, so it has goals of its own.
var demonoid = workload{name: "0hd-demonoid-p438852, 2^19", pattern: "0hd-demonoid-p438852.mc.gz", giant: true, generations: 1 << 19}
