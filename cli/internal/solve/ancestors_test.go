package solve

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"life/cli/internal/sat"
	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
)

var plain = Options{NewSolver: sat.BuiltIn, MaxPopulation: math.MaxInt64}

func ruleOf(t *testing.T, text string) rule.Rule {
	t.Helper()
	r, err := rule.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func stepped(t *testing.T, f engine.Frame, n int64) engine.Frame {
	t.Helper()
	later, err := engine.Step(t.Context(), f, n, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return later
}

// setOf reads a number as the cells of a box, a bit for each.
func setOf(number uint64, box cells.Rect) cells.Set {
	var b cells.Builder
	for i := range box.Cols() * box.Rows() {
		if number>>i&1 == 1 {
			b.Add(box.Min.Add(cells.Point{X: i % box.Cols(), Y: i / box.Cols()}), cells.Alive)
		}
	}
	return b.Set()
}

// take returns the first answers, up to a number.
func take(t *testing.T, answers Answers, most int) (all []engine.Frame) {
	t.Helper()
	for f, err := range answers {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, f)
		if len(all) == most {
			break
		}
	}
	return all
}

func randomRule(random *rand.Rand) string {
	counts := func(most int) (text string) {
		for n := range most + 1 {
			if random.IntN(3) == 0 {
				text += fmt.Sprint(n)
			}
		}
		return text
	}
	switch random.IntN(6) {
	case 0:
		return "B" + counts(6) + "/S" + counts(6) + "H"
	case 1:
		return "B" + counts(4) + "/S" + counts(4) + "V"
	case 2:
		return []string{"B3/S2-i34q", "B2-a/S12", "B02ce3/S1e2-k"}[random.IntN(3)]
	case 3:
		table := make([]byte, 64)
		for i := range table {
			table[i] = byte(random.Uint32() & random.Uint32())
		}
		return "MAP" + base64.RawStdEncoding.EncodeToString(table)
	}
	return "B" + counts(8) + "/S" + counts(8)
}

var grids = []string{"", "", ":P5,4", ":T5,4", ":T4+1,4", ":T4,5+2", ":K4*,5", ":K5,4*+1", ":C4,5", ":S4", ":T0,4", ":P4,0", ":T1,2"}

func TestAncestorsLeadToTheFrame(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 5 * len(grids) {
		r := ruleOf(t, randomRule(random)+grids[i%len(grids)])
		n := 1 + random.Int64N(2)
		box := cells.Box(0, 0, 3, 3).Intersect(engine.Area(r.Grid()))
		soup := engine.Frame{Cells: setOf(random.Uint64(), box), Rule: r, Generation: random.Int64N(4)}
		target := stepped(t, soup, n)

		// The margin reaches the soup, so there must be an answer.
		q := Ancestors{Of: target, Generations: n, Options: plain}
		for !q.box().Empty() && !soup.Cells.Bounds().In(q.box().Grow(q.Margin)) {
			q.Margin++
		}
		answers := take(t, q.Find(t.Context()), 1)
		if len(answers) == 0 {
			t.Fatalf("case %d, %s: there is no answer", i, r)
		}
		later := stepped(t, answers[0], n)
		if !later.Cells.Equal(target.Cells) || later.Generation != target.Generation || !later.Rule.Equal(r) {
			t.Errorf("case %d, %s: the answer leads elsewhere", i, r)
		}
		if isGardenOfEden, err := q.IsGardenOfEden(t.Context()); isGardenOfEden || err != nil {
			t.Errorf("case %d, %s: a frame with a parent is called a Garden of Eden (%v)", i, r, err)
		}
	}
}

// On a small grid every pattern can be stepped, which tells exactly what leads to what.
func TestAncestorsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"B3/S23:P3,3", "B3/S23:T3,3", "B02/S13:K3*,3", "B2-a/S12:S3", "B2/S34H:C3,3"} {
		r := ruleOf(t, text)
		grid := engine.Area(r.Grid())
		const patterns = 512
		var children [patterns]engine.Frame
		var grandchildren [patterns]engine.Frame
		for i := range uint64(patterns) {
			children[i] = stepped(t, engine.Frame{Cells: setOf(i, grid), Rule: r}, 1)
			grandchildren[i] = stepped(t, children[i], 1)
		}
		for i := uint64(0); i < patterns; i += 19 {
			q := Ancestors{Of: engine.Frame{Cells: setOf(i, grid), Rule: r}, Generations: 2, Margin: 3, Options: plain}
			q.MaxPopulation = 2 + int64(i%8)
			hasParent := false
			want := 0
			for j := range uint64(patterns) {
				hasParent = hasParent || children[j].Cells.Equal(q.Of.Cells)
				if grandchildren[j].Cells.Equal(q.Of.Cells) && setOf(j, grid).Count() <= q.MaxPopulation {
					want++
				}
			}
			if got := len(take(t, q.Find(t.Context()), -1)); got != want {
				t.Errorf("%s, pattern %d: got %d grandparents, want %d", r, i, got, want)
			}
			if got, err := q.IsGardenOfEden(t.Context()); got == hasParent || err != nil {
				t.Errorf("%s, pattern %d: Garden of Eden is %v (%v)", r, i, got, err)
			}
		}
	}
}

// The first generation of these grandparents may lie outside the margin. They still count.
func TestOnlyTheAnswerIsHeldToTheMargin(t *testing.T) {
	t.Parallel()
	box := cells.Box(0, 0, 3, 3)
	target := engine.Frame{Cells: setOf(0b010_101_010, box)}
	want := 0
	for i := range uint64(512) {
		if stepped(t, engine.Frame{Cells: setOf(i, box)}, 2).Cells.Equal(target.Cells) {
			want++
		}
	}
	q := Ancestors{Of: target, Generations: 2, Options: plain}
	if got := len(take(t, q.Find(t.Context()), -1)); got != want || want < 2 {
		t.Errorf("got %d grandparents, want %d", got, want)
	}
}

// Under this rule every finite pattern grows, so only an endless parent can lead to one cell.
// A search within any margin fails, and yet that proves no Garden of Eden.
func TestAnEndlessParentIsAParent(t *testing.T) {
	t.Parallel()
	f := engine.Frame{Cells: setOf(1, cells.Box(0, 0, 1, 1)), Rule: ruleOf(t, "B1357/S1357")}
	q := Ancestors{Of: f, Generations: 1, Margin: 1, Options: plain}
	if len(take(t, q.Find(t.Context()), 1)) > 0 {
		t.Error("found a parent")
	}
	if isGardenOfEden, err := q.IsGardenOfEden(t.Context()); isGardenOfEden || err != nil {
		t.Errorf("got %v, %v", isGardenOfEden, err)
	}
}

func TestAncestorsRefuses(t *testing.T) {
	t.Parallel()
	pentomino := setOf(0b010_011_110, cells.Box(0, 0, 3, 3))
	for name, c := range map[string]struct {
		q    Ancestors
		want error
	}{
		"many generations": {Ancestors{Of: engine.Frame{Cells: pentomino}, Generations: 1e18}, ErrTooLarge},
		"a wide margin":    {Ancestors{Of: engine.Frame{Cells: pentomino}, Generations: 1, Margin: 1e18}, ErrTooLarge},
		"three states":     {Ancestors{Of: engine.Frame{Cells: pentomino, Rule: ruleOf(t, "B3/S23/C3")}, Generations: 1}, ErrRule},
	} {
		c.q.Options = plain
		var got error
		for _, got = range c.q.Find(t.Context()) {
			break
		}
		if !errors.Is(got, c.want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
