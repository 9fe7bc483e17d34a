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
		return "@RULE Random\n@TREE\n" + randomTree(random, int(symmetry[0]-'0'), states)
	}
	neighbours := map[string]int{"Moore": 8, "vonNeumann": 4, "hexagonal": 6, "oneDimensional": 2}[shape]
	text := fmt.Sprintf("@RULE Random\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n", states, shape, symmetry)
	// The first three variables are small, and may be bound. The others come in two kinds.
	names := strings.Split("m z b c d e f g h i j k", " ")
	wide := [2][]int{random.Perm(states), random.Perm(states)[:states-states/3]}
	for i, name := range names {
		members := wide[i%2]
		if i < 3 {
			members = random.Perm(states)[:2]
		}
		text += fmt.Sprintf("var %s={%s}\n", name, strings.ReplaceAll(strings.Trim(fmt.Sprint(members), "[]"), " ", ","))
	}
	text += strings.Repeat("0,", neighbours+1) + "0\n"
	for range 6 {
		var terms []string
		for _, i := range random.Perm(9)[:neighbours+1] {
			switch random.IntN(2 * neighbours) {
			case 0:
				terms = append(terms, fmt.Sprint(random.IntN(states)))
			case 1, 2:
				terms = append(terms, names[random.IntN(3)])
			default:
				terms = append(terms, names[3+i])
			}
		}
		result := fmt.Sprint(random.IntN(states))
		if name := names[random.IntN(3)]; slices.Contains(terms, name) {
			result = name
		}
		text += strings.Join(append(terms, result), ",") + "\n"
	}
	return text
}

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
				choices = 1 // the path of empty space
			}
			fmt.Fprint(&text, " ", first+random.IntN(choices))
		}
		text.WriteString("\n")
	}
	return text.String()
}
