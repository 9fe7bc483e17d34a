package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// A stream of frames makes much garbage and keeps little, so the collector would
// run every few frames. While that is so, it is told to wait for 16 MB in
// place of 4. This starts after the first collection: a short job pays nothing.
func init() {
	if os.Getenv("GOGC") == "" {
		tuneAfterCollection(usualGCPercent)
	}
}

const usualGCPercent, smallHeap = 100, 3 << 20

// often is a short time between collections, for each percent that the heap may grow.
const often = 150 * time.Microsecond

func tuneAfterCollection(percent int) {
	start := time.Now()
	runtime.AddCleanup(new(*int), func(percent int) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		wanted := usualGCPercent
		if live[0].Value.Uint64() < smallHeap && time.Since(start) < often*time.Duration(percent) {
			wanted *= 4
		}
		if wanted != percent {
			debug.SetGCPercent(wanted)
		}
		tuneAfterCollection(wanted)
	}, percent)
}
