package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// A stream of frames makes much garbage and keeps little, so the collector would
// run every few frames. While the heap is small, it is told to wait for 16 MB in
// place of 4. This starts after the first collection: a short job pays nothing.
func init() {
	if os.Getenv("GOGC") == "" {
		tuneAfterCollection(usualGCPercent)
	}
}

const usualGCPercent, smallHeap = 100, 3 << 20

func tuneAfterCollection(percent int) {
	runtime.AddCleanup(new(*int), func(percent int) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		wanted := usualGCPercent
		if live[0].Value.Uint64() < smallHeap {
			wanted *= 4
		}
		if wanted != percent {
			debug.SetGCPercent(wanted)
		}
		tuneAfterCollection(wanted)
	}, percent)
}
