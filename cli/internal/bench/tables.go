//go:build unix

package main

// underTables are the workloads whose rules are tables of many states.
var underTables = []workload{
	{name: "Langtons-Loops, 5,000", pattern: "Loops/Langtons-Loops.rle", generations: 5000, algorithm: ruleLoader, summary: true, goal: 1.5},
	{name: "Evoloop, 4,096", pattern: "Loops/Evoloop.rle", generations: 4096, algorithm: ruleLoader, summary: true, goal: 1.5},
	{name: "SDSR-Loop, 8,192", pattern: "Loops/SDSR-Loop.rle", generations: 8192, algorithm: ruleLoader, summary: true, goal: 3},
	{name: "HPP-demo, 512", pattern: "Other-Rules/HPP-demo.rle", generations: 512, algorithm: ruleLoader, summary: true, goal: 3},
	{name: "WireWorld primes, 2^20", pattern: "WireWorld/primes.mc", generations: 1 << 20, algorithm: ruleLoader, summary: true, goal: 1.5},
	{name: "Devore-rep, 2^20", pattern: "Self-Rep/Devore/Devore-rep.rle", generations: 1 << 20, algorithm: ruleLoader, summary: true, goal: 1.5},
}

// replicators run under von Neumann's rule. The release lacks it, so they race only bgolly.
var replicators = []workload{
	{name: "JvN29 sphinx replicator, 2^23", pattern: "Self-Rep/JvN/sphinx.mc.gz", generations: 1 << 23, algorithm: jvn, summary: true, goal: 1.5},
	{name: "Nobili32 N-compressed replicator, 2^20", pattern: "Self-Rep/JvN/N-compressed-replicator.rle", generations: 1 << 20, algorithm: jvn, summary: true},
	{name: "Hutton32 replicator, 2^14", pattern: "Self-Rep/JvN/Hutton-replicator.rle", generations: 1 << 14, algorithm: jvn, summary: true},
}
