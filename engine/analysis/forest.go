package analysis

// A forest is a union-find structure, which keeps the numbers from 0 in disjoint
// groups. Each element holds its parent, and the root of a group is its lowest number.
type forest []int

func newForest(n int) forest {
	f := make(forest, n)
	for i := range f {
		f[i] = i
	}
	return f
}

func (f forest) root(i int) int {
	for f[i] != i {
		parent := f[i]
		f[i] = f[parent] // This shortens the path for later calls.
		i = parent
	}
	return i
}

func (f forest) join(i, j int) {
	i, j = f.root(i), f.root(j)
	f[max(i, j)] = min(i, j)
}

// count returns the number of groups.
func (f forest) count() (groups int) {
	for i, parent := range f {
		if parent == i {
			groups++
		}
	}
	return groups
}

// links returns, for each number, the next higher one in its group, or 0 if there is none.
func (f forest) links() []int {
	next := make([]int, len(f))
	for i := len(f) - 1; i > 0; i-- {
		if first := f.root(i); first != i {
			next[i] = next[first]
			next[first] = i
		}
	}
	return next
}

// shared returns the numbers of each group that has more than one.
func (f forest) shared() (groups [][]int) {
	next := f.links()
	for first, parent := range f {
		if parent != first || next[first] == 0 {
			continue
		}
		group := []int{first}
		for i := next[first]; i != 0; i = next[i] {
			group = append(group, i)
		}
		groups = append(groups, group)
	}
	return groups
}
