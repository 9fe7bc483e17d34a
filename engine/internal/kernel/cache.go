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

// recentKernels is how many kernels a cache keeps.
const recentKernels = 64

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
	kept := min(len(c.kernels), recentKernels-1)
	c.kernels = slices.Insert(c.kernels[:kept], 0, found)
	return found
}
