package oracle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// TableKinds lists each neighbourhood of a @TABLE with each of its symmetries, and the two kinds of @TREE.
var TableKinds = []string{
	"Moore none", "Moore rotate4", "Moore rotate8", "Moore reflect_horizontal", "Moore rotate4reflect", "Moore rotate8reflect", "Moore permute",
	"vonNeumann none", "vonNeumann rotate4", "vonNeumann reflect_horizontal", "vonNeumann rotate4reflect", "vonNeumann permute",
	"hexagonal none", "hexagonal rotate2", "hexagonal rotate3", "hexagonal rotate6", "hexagonal rotate6reflect", "hexagonal permute",
	"oneDimensional none", "oneDimensional reflect", "oneDimensional permute",
	"tree 4", "tree 8",
}

// RandomTable returns a .rule file of one of [TableKinds] for the rule called
// Random, under which empty space stays empty.
func RandomTable(seed uint64, kind string, states int) string {
	random := rand.New(rand.NewPCG(seed, uint64(states)))
	shape, symmetry, _ := strings.Cut(kind, " ")
	if shape == "tree" {
		neighbours := int(symmetry[0] - '0')
		return "@RULE Random\n@TREE\n" + randomTree(random, neighbours, states)
	}
	neighbours := map[string]int{"Moore": 8, "vonNeumann": 4, "hexagonal": 6, "oneDimensional": 2}[shape]
	text := fmt.Sprintf("@RULE Random\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n", states, shape, symmetry)
	text += randomVariables(random, states)
	text += strings.Repeat("0,", neighbours+1) + "0\n" // Empty space stays empty.
	for range 6 {
		text += randomTransition(random, neighbours, states)
	}
	return text
}

// A small variable has two states, and may occur several times in a transition, which
// binds it. A large variable has most states or all of them, and occurs at most once.
var (
	smallVariables = []string{"m", "z", "b"}
	largeVariables = []string{"c", "d", "e", "f", "g", "h", "i", "j", "k"}
)

// randomVariables returns the lines that define the variables, such as "var m={2,0}".
func randomVariables(random *rand.Rand, states int) string {
	var text strings.Builder
	define := func(name string, members []int) {
		list := strings.Trim(fmt.Sprint(members), "[]")
		fmt.Fprintf(&text, "var %s={%s}\n", name, strings.ReplaceAll(list, " ", ","))
	}
	allStates := random.Perm(states)
	mostStates := random.Perm(states)[:states-states/3]
	for _, name := range smallVariables {
		define(name, random.Perm(states)[:2])
	}
	for i, name := range largeVariables {
		if i%2 == 0 {
			define(name, mostStates)
		} else {
			define(name, allStates)
		}
	}
	return text.String()
}

// randomTransition returns one line of a table: a cell, its neighbours and its next state.
func randomTransition(random *rand.Rand, neighbours, states int) string {
	smallVariable := func() string { return smallVariables[random.IntN(len(smallVariables))] }
	var terms []string
	for _, i := range random.Perm(len(largeVariables))[:neighbours+1] {
		switch random.IntN(2 * neighbours) {
		case 0:
			terms = append(terms, fmt.Sprint(random.IntN(states)))
		case 1, 2:
			terms = append(terms, smallVariable())
		default:
			terms = append(terms, largeVariables[i])
		}
	}
	result := fmt.Sprint(random.IntN(states))
	if name := smallVariable(); slices.Contains(terms, name) {
		result = name
	}
	return strings.Join(append(terms, result), ",") + "\n"
}

// randomTree returns the body of a @TREE section. A node of depth 1 lists next states,
// and a deeper node lists nodes of the depth below it.
func randomTree(random *rand.Rand, neighbours, states int) string {
	const width = 3 // nodes at each depth but the root's
	var text strings.Builder
	fmt.Fprintf(&text, "num_states=%d\nnum_neighbors=%d\nnum_nodes=%d\n", states, neighbours, neighbours*width+1)
	for node := range neighbours*width + 1 {
		depth := node/width + 1
		fmt.Fprint(&text, depth)
		for state := range states {
			first, choices := 0, states
			if depth > 1 {
				first, choices = (depth-2)*width, width
			}
			if state == 0 && node%width == 0 {
				choices = 1 // Empty space follows the first node of each depth, to state 0.
			}
			fmt.Fprint(&text, " ", first+random.IntN(choices))
		}
		text.WriteString("\n")
	}
	return text.String()
}
