package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// A stream of frames makes much garbage and keeps little, so the collector would
// run every few frames. Once that is so, it is told to wait for 16 MB in place of 4.
// This starts after the first collection: a short job pays nothing.
func init() {
	if os.Getenv("GOGC") == "" {
		tuneAfterCollection(false)
	}
}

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
			live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
			metrics.Read(live)
			debug.SetGCPercent(max(usualGCPercent, int(usualGCPercent*mostGarbage/max(live[0].Value.Uint64(), usualGarbage))))
		}
		tuneAfterCollection(frequent)
	}, frequent)
}
