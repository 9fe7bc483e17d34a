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

// spent reports whether the memory or the work has passed its limit. Whoever allows more
// memory than usual allows more work in proportion.
func (b *budget) spent() bool {
	return b.bytes > b.byteLimit || b.steps > maxSteps*max(b.byteLimit/maxBytes, 1)
}

// excess returns the error for a budget that is spent.
func (b *budget) excess() error {
	if b.byteLimit < 1<<20 {
		return ErrMemory
	}
	return fmt.Errorf("%w: the limit is %d MiB", ErrMemory, b.byteLimit>>20)
}
