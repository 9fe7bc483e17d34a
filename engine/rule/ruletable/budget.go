package ruletable

import "fmt"

// A budget bounds the memory and the time that compiling takes. A short table can have
// a diagram of any size, so the size of the file is no guide to either.
type budget struct {
	bytes     int // an estimate of the memory in use
	steps     int // a measure of the work done so far
	byteLimit int
}

// bytesPerNumber is the cost of a uint32 in a slice that grows by doubling.
const bytesPerNumber = 8

func (b *budget) spent() bool { return b.bytes > b.byteLimit || b.steps > maxSteps }

// excess returns the error for a budget that is spent.
func (b *budget) excess() error {
	if b.bytes > b.byteLimit && b.byteLimit < maxBytes {
		return ErrMemory
	}
	return fmt.Errorf("compiling the table would pass the limit of %d MiB, or of %d million steps", maxBytes>>20, maxSteps/1_000_000)
}
