package ruletable

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// randomTable returns a table with many variables, some of them bound.
func randomTable(random *rand.Rand, n neighbourhood, s symmetry, states, transitions int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "@RULE Random\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n", states, n.name, s.name)
	const variables = 40
	for v := range variables {
		members := random.Perm(states)[:2+random.IntN(states-1)]
		fmt.Fprintf(&text, "var v%d=%s\n", v, strings.Trim(fmt.Sprint(members), "[]"))
	}
	for range transitions {
		for range 1 + len(n.ring) {
			fmt.Fprintf(&text, "v%d,", random.IntN(variables))
		}
		fmt.Fprintln(&text, random.IntN(states))
	}
	return text.String()
}

// eachRandomTable visits a small table of each neighbourhood and symmetry.
func eachRandomTable(t *testing.T, visit func(text string, table *Table)) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range neighbourhoods {
		for _, s := range n.symmetries {
			text := randomTable(random, n, s, 3, 12)
			table, err := Parse(text)
			if err != nil {
				t.Fatal(err)
			}
			visit(text, table)
		}
	}
}

// checkAgrees compares two forms of a table on random neighbourhoods.
func checkAgrees(t *testing.T, a, b *Diagram, text string) {
	t.Helper()
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		var rows [3][3]uint8
		for i := range 9 {
			rows[i/3][i%3] = uint8(random.IntN(a.states))
		}
		if a.Next(&rows[0], &rows[1], &rows[2]) != b.Next(&rows[0], &rows[1], &rows[2]) {
			t.Fatalf("they differ on %v under\n%s", rows, text)
		}
	}
}

func TestMatcherAgreesWithDiagram(t *testing.T) {
	eachRandomTable(t, func(text string, table *Table) {
		f, _ := Options{}.splitFile(text)
		list, _ := parseTransitions(f.transitions, Options{})
		m, err := newMatcher(list, maxBytes)
		if err != nil {
			t.Fatal(err)
		}
		checkAgrees(t, &table.diagram, &Diagram{fallback: m}, text)
	})
}

func TestCoveredTransitionsChangeNothing(t *testing.T) {
	removed := 0
	eachRandomTable(t, func(text string, table *Table) {
		lines := strings.Split(text, "\n")
		_, err := Options{Warn: func(w *Error) {
			lines[w.Line-1] = ""
			removed++
		}}.Parse(text)
		shorter, err2 := Parse(strings.Join(lines, "\n"))
		if err != nil || err2 != nil || !shorter.Equal(table) {
			t.Errorf("a transition that matters was called covered (%v, %v) in\n%s", err, err2, text)
		}
	})
	if removed == 0 {
		t.Error("no transition was covered, so nothing was tested")
	}
}

func TestTreeServesAsItsOwnFallback(t *testing.T) {
	const text = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n" +
		"1 0 1\n1 1 1\n2 0 1\n2 0 0\n3 2 3\n3 3 3\n4 4 5\n4 5 4\n5 6 7\n"
	compiled, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	walked, err := ParseWithin(text, 1)
	if err != nil || walked.diagram.Nodes != nil {
		t.Fatalf("with no memory, the tree gives nodes or the error %v", err)
	}
	checkAgrees(t, &compiled.diagram, &walked.diagram, text)
}

func TestTableTooLargeForADiagram(t *testing.T) {
	const limit = 1 << 20
	text := randomTable(rand.New(rand.NewPCG(5, 6)), vonNeumann, symmetry{name: "rotate4"}, 96, 40)
	large, err := ParseWithin(text, limit)
	if err != nil || large.diagram.Nodes != nil {
		t.Fatalf("the table gives nodes or the error %v", err)
	}
	quarterTurn := [9]int{2, 5, 8, 1, 4, 7, 0, 3, 6}
	mirror := [9]int{2, 1, 0, 5, 4, 3, 8, 7, 6}
	if !large.Keeps(quarterTurn) || large.Keeps(mirror) {
		t.Error("its symmetries are not the declared ones")
	}
	renamed, _ := ParseWithin(strings.Replace(text, "Random", "Other", 1), limit)
	changed, _ := ParseWithin(text+"1,1,1,1,1,2\n", limit)
	if !large.Equal(renamed) || large.Equal(changed) {
		t.Error("it is not compared by its transitions")
	}
	if _, err := ParseWithin(text, limit/64); !errors.Is(err, ErrMemory) {
		t.Errorf("with too little memory: %v", err)
	}
}

func TestMoreMemoryRaisesTheLimit(t *testing.T) {
	b := budget{bytes: 2 * maxBytes, steps: 2 * maxSteps, byteLimit: Options{MaxMemory: 4 * maxBytes}.byteLimit()}
	if b.spent() {
		t.Error("twice the usual work spends four times the usual budget")
	}
}
