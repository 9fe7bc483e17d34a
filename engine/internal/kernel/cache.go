package kernel

import (
	"slices"
	"sync"

	"life/engine/rule"
)

// A Cache keeps the kernels of the rules that were used most recently, so that a
// stream of patterns does not compile its rule again for each one. The zero Cache
// is ready for use, by any number of goroutines.
type Cache[K Kernel] struct {
	mu      sync.Mutex
	kernels []K // the most recently used comes first
}

// Limits on what a cache keeps, besides the kernel that was asked for last.
const (
	recentKernels = 64
	// A kernel keeps its rule's table alive. Each save of a table that is being
	// edited makes another, and the old ones will never be asked for again.
	recentTableBytes = 4 << 20
)

// Get returns the kernel of r. It calls compile if the cache does not have one.
func (c *Cache[K]) Get(r rule.Rule, compile func(rule.Rule) K) K {
	c.mu.Lock()
	defer c.mu.Unlock()

	var found K
	if i := slices.IndexFunc(c.kernels, func(k K) bool { return k.Rule().Equal(r) }); i >= 0 {
		found = c.kernels[i]
		c.kernels = slices.Delete(c.kernels, i, i+1)
	} else {
		found = compile(r)
	}
	c.dropOldest()
	c.kernels = slices.Insert(c.kernels, 0, found)
	return found
}

// dropOldest makes room for one more kernel.
func (c *Cache[K]) dropOldest() {
	tableBytes := 0
	for i, k := range c.kernels {
		if table := k.Rule().RuleTable(); table != nil {
			const ownBytes = 1 << 20 // The kernel of a small table may make a flat one of this size.
			tableBytes += max(table.Size(), ownBytes)
		}
		if i == recentKernels-1 || tableBytes > recentTableBytes {
			c.kernels = slices.Delete(c.kernels, i, len(c.kernels))
			return
		}
	}
}
