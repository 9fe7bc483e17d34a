//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"
)

const releaseCommit = "34c93d7"

func (b *bench) buildRelease() (string, error) {
	source := b.file("source")
	if err := runAll(shell("mkdir %[1]s && git archive %[2]s | tar -x -C %[1]s", source, releaseCommit)); err != nil {
		return "", err
	}
	program := b.file("release")
	return program, install(source, program)
}

// A job is work that the release can do too.
type job struct {
	name string
	// input makes the file to start from. It is nil if the script needs none.
	input func() (string, error)
	// script is for the shell. In it $life is the program, and $input that file.
	script string
	// corrected is set if the release's result was wrong, so that the bytes cannot agree.
	corrected bool
	// goal is how many times as fast as the release the job should be. If it is 0,
	// the job may take a fifth longer, plus 3 ms.
	goal float64
	// memoryGoal is the part of the release's memory that the job may take, or 0 for any.
	memoryGoal float64
}

// script returns the command that runs a job's script.
func script(life, input, text string) command {
	return shell("life=%s; input=%s; %s", life, input, text)
}

// besideRelease shows whether the speed of the release has been kept.
func (b *bench) besideRelease() table {
	t := table{
		name:    "release",
		columns: []string{"Job", "The release", "This tree", "Times as fast", "The release's memory", "This tree's", "Goal"},
	}
	for _, j := range slices.Concat(b.steppingJobs(), b.pipelineJobs(), b.verbJobs(), searchJobs) {
		t.rows = append(t.rows, row{j.name, func() ([]string, error) { return b.raceRelease(j) }})
	}
	return t
}

func (b *bench) raceRelease(j job) ([]string, error) {
	release, err := b.release()
	if err != nil {
		return nil, err
	}
	var input string
	if j.input != nil {
		input, err = j.input()
		if err != nil {
			return nil, err
		}
	}
	commands := []command{script(release, input, j.script), script(b.life, input, j.script)}
	if !j.corrected {
		if err := agree(commands...); err != nil {
			return nil, err
		}
	}
	results, err := race(b.rounds, commands...)
	if err != nil {
		return nil, err
	}

	released, current := results[0], results[1]
	ratio := released.over(current)
	goal := goalCell(ratio, j.goal)
	if j.goal == 0 {
		allowed := released.time + released.time/5 + 3*time.Millisecond
		goal = verdictCell("within "+timeCell(allowed), current.time <= allowed)
	}
	if j.memoryGoal > 0 {
		allowed := result{megabytes: int64(j.memoryGoal * float64(released.megabytes))}
		goal += "; " + verdictCell("within "+memoryCell(allowed), current.megabytes <= allowed.megabytes)
	}
	return []string{timeCell(released.time), timeCell(current.time), ratioCell(ratio), memoryCell(released), memoryCell(current), goal}, nil
}

// jobOn returns a job that starts from a workload's pattern. In its script $n is
// the workload's number of generations.
func (b *bench) jobOn(w workload, verb, text string) job {
	return job{
		name:   w.name + ", " + verb,
		input:  func() (string, error) { return b.input(w) },
		script: fmt.Sprintf("n=%d; %s", w.generations, text),
	}
}

func (b *bench) steppingJobs() []job {
	var jobs []job
	for _, w := range slices.Concat(workloads, underTables, denseGrids, giants) {
		to := "rle"
		if w.summary {
			to = "csv"
		}
		jobs = append(jobs, b.jobOn(w, "`step`", "$life step -n $n $input --to "+to))
	}
	passingStreams := b.jobOn(demonoid, "`step`", "$life step -n $n $input --to mc")
	passingStreams.goal = 5
	passingStreams.memoryGoal = 0.25
	jobs = append(jobs, passingStreams)

	for _, w := range runs {
		jobs = append(jobs,
			b.jobOn(w, "`run --to csv`", "$life run -n $n $input --to csv"),
			b.jobOn(w, "`run --memory 16 --last`", "$life run -n $n $input --to csv --memory 16 --last"))
	}
	return jobs
}

func (b *bench) pipelineJobs() []job {
	const (
		run = "$life run -n $n $input "
		// A watch has no end of its own, so head ends it. The heading and generation 0 are two more lines.
		watch = "$life watch $input --forever --fps 0 --to csv | head -n $((n + 2))"
	)
	soup := workload{name: "512² soup, 500", soup: 512, rule: "B3/S23", generations: 500}
	shortSoup := workload{name: "512² soup, 50", soup: 512, rule: "B3/S23", generations: 50}
	torus := workload{name: "256² torus, 2,000", soup: 256, rule: "B3/S23:T256,256", generations: 2000}
	jobs := []job{
		b.jobOn(soup, "`run --to grid`", run+"--to grid"),
		b.jobOn(soup, "`run --to json`", run+"--to json"),
		b.jobOn(soup, "`rle` into `render --plot`", run+"--to rle | $life render --plot"),
		b.jobOn(shortSoup, "`rle` into `render`", run+"--to rle | $life render"),
		b.jobOn(torus, "`grid` into `convert`", run+"--to grid | $life convert --to csv"),
		b.jobOn(gunRun, "`watch --to csv`", watch),
		b.jobOn(soupRun, "`watch --to csv`", watch),
	}
	for _, w := range []workload{gunRun, soupRun, lidkaRun} {
		jobs = append(jobs, b.jobOn(w, "`rle` into `convert`", run+"--to rle | $life convert --to csv"))
	}
	return jobs
}

func (b *bench) verbJobs() []job {
	var jobs []job
	for _, s := range streams {
		input := func() (string, error) { return b.write(s) }
		jobs = append(jobs,
			job{name: s.name + ", `convert`", input: input, script: "$life convert $input"},
			job{name: s.name + ", `transform`", input: input, script: "$life transform --rotate 90 $input"})
	}
	gun := stream{script: "$life step -n 1e12 --to mc gosper-gun"}
	return append(jobs,
		job{
			name:   "The gun at generation 10^12, `transform` into `merge`",
			input:  func() (string, error) { return b.write(gun) },
			script: "$life transform --rotate 90 --move 12345,-77 --crop -1e11,0,1e12,1e11 $input | $life merge - $input@7,3",
		},
		job{
			name:   "The corpus's collection, `convert` of the folder",
			input:  b.unpackCollection,
			script: "$life convert $input --to rle",
		})
}

// unpackCollection returns a folder of some thousands of other people's files.
func (b *bench) unpackCollection() (string, error) {
	if b.corpus == "" {
		return "", errNoCorpus
	}
	archive := filepath.Join(b.corpus, "lifewiki.tar.gz")
	return b.file("lifewiki"), runAll(command{"tar", "-xzf", archive, "-C", b.folder})
}

// In these jobs, some of the release's lifespans and rare objects were wrong.
var searchJobs = []job{
	{
		name:      "40,000 soups, `search`",
		script:    "$life search --root a --count 40000",
		corrected: true,
		goal:      1.5,
	},
	{
		name:      "5,000 soups under B36/S23, `search`",
		script:    "$life search --root a --count 5000 --rule B36/S23",
		corrected: true,
		goal:      2,
	},
	{
		name:      "5,000 soups under B3/S2-i34q, `search`",
		script:    "$life search --root a --count 5000 --rule B3/S2-i34q",
		corrected: true,
		goal:      2,
	},
}
