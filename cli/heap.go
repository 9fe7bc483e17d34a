package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"time"
)

// A stream of frames makes much garbage and keeps little, so the collector would
// run every few frames. Once that is so, it is told to wait for 16 MB in place of 4.
var tuneCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		tuneAfterCollection(false)
	}
})

const (
	usualGCPercent            = 100
	usualGarbage, mostGarbage = 4 << 20, 16 << 20
	often                     = 15 * time.Millisecond // between collections
)

func tuneAfterCollection(frequent bool) {
	start := time.Now()
	runtime.AddCleanup(new(*int), func(frequent bool) {
		frequent = frequent || time.Since(start) < often
		if frequent {
			var heap runtime.MemStats
			runtime.ReadMemStats(&heap)
			debug.SetGCPercent(max(usualGCPercent, int(usualGCPercent*mostGarbage/max(heap.HeapAlloc, usualGarbage))))
		}
		tuneAfterCollection(frequent)
	}, frequent)
}
