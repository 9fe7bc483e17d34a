//go:build !linux || race

package memory

import "errors"

// The race detector sees only Go's heap.
const canMap = false

func remap([]byte, int) ([]byte, error) { return nil, errors.ErrUnsupported }

func populate([]byte) {}

func unmap([]byte) {}
