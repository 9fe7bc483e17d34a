// Package traits finds the things by which patterns are told apart and classified: the
// shape of a frame, and the name, the mod and the range of isotropic rules of a cycle.
package traits

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"math/bits"
	"slices"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/pipe/transform"
)

// A Shape is a short text that stands for a frame's cells, whatever their place and orientation.
type Shape string

// partialMark opens a shape that does not allow for turns of 60°.
const partialMark = "~"

// ShapeOf returns a hash of the cells that [transform.Editor.Canonical] gives for f.
//
// Canonical refuses to turn a huge pattern of a hexagonal rule by 60°. The shape of such a
// pattern allows only for the rule's other symmetries, and starts with "~" to say so.
//
// The only error is that turning f would pass maxMemory. A shape never depends on that cap.
func ShapeOf(f engine.Frame, maxMemory int64) (Shape, error) {
	editor := transform.Editor{MaxMemory: maxMemory}
	canonical, err := editor.Canonical(f)
	if _, lacksRoom := errors.AsType[*engine.MemoryError](err); lacksRoom {
		return "", err
	}
	// A very wide pattern is too far out once its corner is at (0, 0). It is still
	// in its canonical orientation, and it is not going to be stepped there.
	if err == nil || errors.Is(err, cells.ErrTooFar) {
		return Shape(digestOf(canonical.Cells).String()), nil
	}
	var digests []digest
	for _, o := range analysis.Symmetries(f.Rule) {
		digests = append(digests, digestOf(f.Cells.Orient(o).PlacedAt(cells.Point{})))
	}
	least := slices.MinFunc(digests, func(a, b digest) int { return bytes.Compare(a[:], b[:]) })
	return Shape(partialMark + least.String()), nil
}

// A digest is the hash of a square of cells, and is zero for an empty square.
//
// The hash of a large square is made from those of its quadrants. So a tree needs one
// hash for each distinct square, however many cells it stands for. People may keep
// shapes in files, so the way they are computed should not change.
type digest [16]byte

func (d digest) String() string { return hex.EncodeToString(d[:]) }

func hashOf(data []byte) digest {
	sum := sha256.Sum256(data)
	return digest(sum[:len(digest{})])
}

// digestOf returns the hash of a set whose coordinates are not negative.
func digestOf(set cells.Set) digest {
	// Rows can take thirty times their memory as a tree, so large ones are hashed in parts.
	const largestPart = 1 << 16 // bytes
	switch {
	case set.Empty():
		return digest{}
	case set.IsTree() || set.FlatSize() <= largestPart:
		return digestOfTree(set.Tree(cells.Point{}))
	}
	end := set.Bounds().Max
	level := bits.Len64(uint64(max(end.X, end.Y) - 1))
	half := int64(1) << (level - 1)
	var quadrants [4]digest
	for q := range quadrants {
		corner := cells.Point{X: int64(q%2) * half, Y: int64(q/2) * half}
		part := set.Clip(cells.Box(corner.X, corner.Y, half, half))
		quadrants[q] = digestOf(part.Translate(cells.Point{}.Sub(corner)))
	}
	return digestOfBranch(level, quadrants)
}

// digestOfTree returns the hash of a tree whose cells all lie south-east of its centre.
func digestOfTree(tree *cells.Tree) digest {
	digests := make([]digest, tree.Len())
	var visit func(n cells.Node, level int) digest
	visit = func(n cells.Node, level int) digest {
		if n == 0 || digests[n] != (digest{}) {
			return digests[n]
		}
		if level == cells.LeafLevel {
			digests[n] = digestOfLeaf(tree.Leaf(n))
			return digests[n]
		}
		var quadrants [4]digest
		for q, child := range tree.Children(n) {
			quadrants[q] = visit(child, level-1)
		}
		digests[n] = digestOfBranch(level, quadrants)
		return digests[n]
	}
	const southEast = 3
	root, level := tree.Root()
	return visit(tree.Children(root)[southEast], level-1)
}

func digestOfBranch(level int, quadrants [4]digest) digest {
	// Empty space to the right and below must make no difference. So a square with
	// cells only in its first quadrant has that quadrant's hash.
	if quadrants == [4]digest{quadrants[0]} {
		return quadrants[0]
	}
	data := make([]byte, 0, 1+4*len(digest{}))
	data = append(data, byte(level))
	for _, quadrant := range quadrants {
		data = append(data, quadrant[:]...)
	}
	return hashOf(data)
}

func digestOfLeaf(leaf cells.Leaf) digest {
	// The empty planes at the end are left out, so that two states need only one word.
	planes := leaf[:]
	for len(planes) > 0 && planes[len(planes)-1] == 0 {
		planes = planes[:len(planes)-1]
	}
	data := make([]byte, 0, 1+8*cells.MaxPlanes)
	data = append(data, cells.LeafLevel)
	for _, word := range planes {
		data = binary.LittleEndian.AppendUint64(data, word)
	}
	return hashOf(data)
}
