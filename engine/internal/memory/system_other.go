//go:build !linux || race

package memory

import "errors"

// Arrays stay in Go's heap here. Only Linux can enlarge a mapping without a copy,
// and the race detector does not watch memory outside the heap.
const canMap = false

func remap([]byte, int) ([]byte, error) { return nil, errors.ErrUnsupported }

func populate([]byte) {}

func unmap([]byte) {}
