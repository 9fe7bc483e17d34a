//go:build unix

package main

// A growth is a job and one ten times its size. Each is a script, in which $life is the program.
type growth struct {
	name         string
	small, large string
}

const torusUnder34 = "$life step --rng 1 --periodic --rule B34/S34 --to csv "

var growths = []growth{
	{
		name:  "The frames of a 256² torus, `run` into `convert`",
		small: "$life run -n 2000 --rng 1 --dimensions 256 256 --periodic | $life convert --to csv",
		large: "$life run -n 20000 --rng 1 --dimensions 256 256 --periodic | $life convert --to csv",
	},
	{
		name:  "The cells of a 2000² torus",
		small: torusUnder34 + "-n 1000 --dimensions 2000 2000",
		large: torusUnder34 + "-n 1000 --dimensions 6325 6325",
	},
	{
		name:  "The generations of a 2000² torus",
		small: torusUnder34 + "-n 1000 --dimensions 2000 2000",
		large: torusUnder34 + "-n 10000 --dimensions 2000 2000",
	},
}

// scaling shows that time follows the size of a job, and that a stream's length costs no memory.
func (b *bench) scaling() table {
	t := table{name: "scaling", columns: []string{"What is made ten times larger", "Time grows by", "Memory before", "Memory after"}}
	for _, g := range growths {
		t.rows = append(t.rows, row{g.name, func() ([]string, error) {
			results, err := race(b.rounds, script(b.life, "", g.small), script(b.life, "", g.large))
			if err != nil {
				return nil, err
			}
			small, large := results[0], results[1]
			return []string{ratioCell(large.over(small)), memoryCell(small), memoryCell(large)}, nil
		}})
	}
	return t
}
