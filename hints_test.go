package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A fix follows one hint. Its command reads the file "in", and "read" in it stands
// for life with --strict, so that a fix must leave no warning behind.
type fix struct {
	hint    string // some words of the hint
	command string
}

// A badFile is a glider that cannot be read as it is, or only with a warning.
type badFile struct {
	name  string
	text  string
	fixes []fix // one for each hint, in the order that they are printed
}

const (
	gliderPairs = "1 0\n2 1\n0 2\n1 2\n2 2\n"
	gliderRows  = "oxo\noox\nxxx\n"
)

var (
	addHeading = fix{`first line "x,y"`, "(echo x,y; cat in) | read"}
	fromList   = fix{"--from life106", "read --from life106 in"}
	fromMatrix = fix{"--from matrix", "read --from matrix in"}
	wrapInJSON = fix{`{"cells":`, `echo "{\"cells\": $(cat in)}" | read`}
)

func nameAlive(symbols string) []fix {
	return []fix{{"--alive", "read --alive '" + symbols + "' in"}}
}

var badFiles = []badFile{
	{"unknown symbols", "~@~\n~~@\n@@@\n", nameAlive("@")},
	{"letters with gaps", "D A D\nD D A\nA A A\n", nameAlive("A")},
	{"0 and 2", "0,2,0\n0,0,2\n2,2,2\n", nameAlive("2")},
	{"one symbol", " @\n  @\n@@@\n", nameAlive("@")},
	{"two live symbols", ".O.\n..*\nOOO\n", nameAlive("O*")},
	{"# for dead cells", "#@#\n##@\n@@@\n", nameAlive("@")},
	{"a border", "#####\n# * #\n#  *#\n#***#\n#####\n", nameAlive("*")},
	{"a border around x and o", "#####\n#oxo#\n#oox#\n#xxx#\n#####\n", nameAlive("x")},
	{"a border with gaps", "# my glider\n# # # # #\n# . O . #\n# . . O #\n# O O O #\n# # # # #\n", nameAlive("O")},
	{"symbols in JSON", `[["d","a","d"],["d","d","a"],["a","a","a"]]`, nameAlive("a")},
	{"a stray symbol", ".O.\n..?\nOOO\n", []fix{{`"O" is a live cell`, "tr '?' O < in | read"}}},
	{"a stray tab", "oxo\no\tox\nxxx\n", []fix{{"or between none", `tr -d '\t' < in | read`}}},
	{"a wide field", "0,1,0\n0,0,11\n1,1,1\n", []fix{{"each cell as one symbol", "sed s/11/1/ in | read"}}},
	{"o for live cells", " o\n  o\nooo\n", []fix{{`live cells as "x"`, "tr o x < in | read"}}},
	{"only O", " O\n  O\nOOO\n", []fix{{"--from cells", "read --from cells in"}}},
	{"gaps", ". O .\n. . O\nO O O\n", []fix{fromMatrix}},
	{"double spacing", ".O.\n\n..O\n\nOOO\n", []fix{fromMatrix}},
	{"a wrong size", "7 3\n010\n001\n111\n", []fix{{"correct the size", "sed s/7/3/ in | read"}}},
	{"a rule in a comment", "# Rule: B36/S23\n" + gliderRows, []fix{{"--rule", "read --rule B36/S23 in"}}},

	{"bare pairs", gliderPairs, []fix{addHeading, fromList}},
	{"pairs in floats", "1.0 0.0\n2.0 1.0\n0.0 2.0\n1.0 2.0\n2.0 2.0\n", []fix{addHeading, fromList}},
	{"Python's pairs", "[(1, 0), (2, 1), (0, 2),\n (1, 2), (2, 2)]\n", []fix{addHeading, fromList}},
	{"rows and columns", "(2, 1)\n(1, 2)\n(0, 0)\n(0, 1)\n(0, 2)\n", []fix{
		{`"row,col" with row 0 at the top`, "(echo row,col; cat in) | read | life transform --flip vertical"},
		{"--from seed1", "read --from seed1 in"},
	}},
	{"a size above pairs", "x,y\n9 9\n" + gliderPairs, []fix{{"remove it", "sed 2d in | read"}}},
	{"a third column", "x,y,alive\n0,0,0\n1,0,1\n2,1,1\n0,2,1\n1,2,1\n2,2,1\n", []fix{
		{"keep only the live cells", "grep -v ',0$' in | cut -d, -f1,2 | read"},
	}},
	{"pairs in an array", "[[1,0],[2,1],[0,2],[1,2],[2,2]]", []fix{wrapInJSON}},
	{"a matrix as cells", `{"cells":[[0,1,0],[0,0,1],[1,1,1]]}`, []fix{fromMatrix}},
	{"an array of frames", `[{"cells":[[1,0],[2,1],[0,2],[1,2],[2,2]]}]`, []fix{
		{"jq -c '.[]'", `sed 's/^.//; s/.$//' in | read`}, // This is what jq would print.
	}},
	{"blocks with no header", ".*\n#P 0 1\n..*\n***\n", []fix{{"#Life 1.05", "(echo '#Life 1.05'; cat in) | read"}}},
	{"shapes with no version", "(o) cell: 2 1\n(o) cell: 1 2\n(o) rectangle: 0 0 0 2\n", []fix{
		{"#version=2.0", "(echo '#version=2.0'; cat in) | read"},
	}},
	{"a misspelt shape", "#version=2.0\n(o) cel: 2 1\n(o) cell: 1 2\n(o) rectangle: 0 0 0 2\n", []fix{
		{`did you mean "cell"?`, "sed s/cel:/cell:/ in | read"},
	}},

	// No flag would read these, so none may be offered.
	{"commands", "a 0 1\na 1 2\na 2 0\na 2 1\na 2 2\np\n", nil},
	{"pairs as strings", `{"cells":["1,0","2,1","0,2","1,2","2,2"]}`, nil},
	{"pairs with colons", "1:0\n2:1\n0:2\n1:2\n2:2\n", nil},
	{"triples", "1 0 1\n2 1 1\n0 2 1\n1 2 1\n2 2 1\n", nil},
	{"a matrix of states", "[[0,2,0],[0,0,2],[2,2,1]]", nil},
	{"objects with a state", `[{"x":0,"y":0,"alive":false}]`, nil},
	{"numbered rows", "1 .O.\n2 ..O\n3 OOO\n", nil},
	{"cells in brackets", "[ ][X][ ]\n[ ][ ][X]\n[X][X][X]\n", nil},
	{"! for dead cells", "!@!\n!!@\n@@!\n", nil},
	{"fractions", "1.5 0\n2 1\n", nil},
	{"an assignment", "grid = [[0,1,0],\n[0,0,1],\n[1,1,1]]\n", nil},
	{"a title", "My glider\n" + gliderRows, nil},
	{"a drawing after RLE", "o!\n" + gliderRows, nil},
	{"blocks in x and o", "ox\n#P 0 1\noox\nxxx\n", nil},
	{"a program", "\x7fELF\x02\x01\x01\x00\x00\x00", nil},
}

// TestEveryHintWorks requires a fix for each hint that a bad file gets, and follows it.
func TestEveryHintWorks(t *testing.T) {
	needBash(t)
	for _, file := range badFiles {
		t.Run(file.name, func(t *testing.T) {
			folder := t.TempDir()
			if err := os.WriteFile(filepath.Join(folder, "in"), []byte(file.text), 0o600); err != nil {
				t.Fatal(err)
			}
			hints := hintsFor(t, folder)
			if len(hints) != len(file.fixes) {
				t.Fatalf("got the hints %q, want %d", hints, len(file.fixes))
			}
			for i, fix := range file.fixes {
				if !strings.Contains(hints[i], fix.hint) {
					t.Errorf("got the hint %q, want %q", hints[i], fix.hint)
				}
				got, err := follow(folder, fix)
				if err != nil || !strings.HasSuffix(got, "\nbo$2bo$3o!\n") {
					t.Errorf("%s: %v\n%s", fix.command, err, got)
				}
			}
		})
	}
}

// hintsFor reads the file "in", which must fail, and returns the hints that are printed.
func hintsFor(t *testing.T, folder string) (hints []string) {
	t.Helper()
	said, err := shell(folder, "life convert --strict --to rle in").CombinedOutput()
	if statusOf(err) != 1 {
		t.Fatalf("got %v, want status 1\n%s", err, said)
	}
	for line := range strings.Lines(string(said)) {
		if hint, ok := strings.CutPrefix(line, "hint: "); ok {
			hints = append(hints, hint)
		}
	}
	return hints
}

// follow runs a fix, and returns the pattern in RLE.
func follow(folder string, f fix) (string, error) {
	const prelude = `set -o pipefail; read() { life convert --strict --to rle "$@"; }; `
	said, err := shell(folder, prelude+f.command).CombinedOutput()
	return string(said), err
}
