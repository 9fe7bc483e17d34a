// Package memory keeps the engine within a cap, and gives it large arrays that
// are cheap to grow, and pages for machine code.
package memory

import (
	"fmt"

	"life/internal/memorycap"
)

// A Limit caps what one universe may hold.
type Limit struct {
	Bytes  int64 // 0 means half of the machine's memory
	Shares int   // how many universes divide Bytes between them, if several
}

// Max returns the cap in bytes.
func (l Limit) Max() int64 {
	return memorycap.Of(l.Bytes) / int64(max(l.Shares, 1))
}

// Allows reports whether size bytes are within the cap.
func (l Limit) Allows(size int64) bool {
	// Finding the default cap reads several files, which a small job can skip.
	const alwaysAvailable = 4 << 20
	if l.Bytes == 0 && size <= alwaysAvailable {
		return true
	}
	return size <= l.Max()
}

// Spare returns the bytes beyond the cap that a pattern may take while it is
// being turned into a tree.
func (l Limit) Spare() int64 { return max(l.Max()/4, 16<<20) }

// Exceeded returns the error for work that does not fit.
func (l Limit) Exceeded() error { return &ExceededError{l.Max()} }

// An ExceededError says that the work cannot be done within the cap.
type ExceededError struct{ Limit int64 }

func (e *ExceededError) Error() string {
	return fmt.Sprintf("the pattern needs more than %.5g MiB of memory", float64(e.Limit)/(1<<20))
}
