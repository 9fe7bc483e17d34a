//go:build unix

package main

// A stream is the input of the verbs.
type stream struct {
	name   string
	script string // writes it; $life is the program
}

var streams = []stream{
	{"A 512² soup as `rle`, 500 frames", "$life new soup --size 512 512 --rng 1 | $life run -n 499 --to rle"},
	{"Gosper's gun as `rle`, 3,000 frames", "$life run -n 2999 --to rle gosper-gun"},
	{"A 256² torus as `grid`, 1,500 frames", "$life run -n 1499 --rng 1 --dimensions 256 256 --periodic"},
	{"A glider as `grid`, 30,000 frames", "$life run -n 29999 glider"},
}

// write makes the stream, and returns the name of its file.
func (b *bench) write(s stream) (string, error) {
	file := b.file("stream")
	return file, runAll(shell("life=%s; %s > %s", b.life, s.script, file))
}

// verbsBesideConvert shows what transform and select add to reading and writing a
// stream. Each cell is how many times as long as convert a verb takes.
func (b *bench) verbsBesideConvert() table {
	t := table{
		name:    "verbs",
		columns: []string{"Stream", "`convert`", "`--rotate 90`", "`--flip horizontal --move 3,5`", "`--crop`", "`select`", "Goal"},
	}
	for _, s := range streams {
		t.rows = append(t.rows, row{s.name, func() ([]string, error) { return b.raceVerbs(s) }})
	}
	return t
}

func (b *bench) raceVerbs(s stream) ([]string, error) {
	const goal = 1.5
	file, err := b.write(s)
	if err != nil {
		return nil, err
	}
	results, err := race(b.rounds,
		command{b.life, "convert", file},
		command{b.life, "transform", "--rotate", "90", file},
		command{b.life, "transform", "--flip", "horizontal", "--move", "3,5", file},
		command{b.life, "transform", "--crop", "1,1,1e4,1e4", file},
		command{b.life, "select", "population > 0", file})
	if err != nil {
		return nil, err
	}
	convert := results[0]
	cells := []string{timeCell(convert.time)}
	worst := 0.0
	for _, verb := range results[1:] {
		cells = append(cells, ratioCell(verb.over(convert)))
		worst = max(worst, verb.over(convert))
	}
	return append(cells, verdictCell("at most "+ratioCell(goal), worst <= goal)), nil
}
