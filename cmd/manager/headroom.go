package main

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// headroom is how much garbage may gather before it is collected, until half of the live heap is more.
const headroom = 20 << 20

// gcPercent falls from Go's 100 as the heap grows. A large fleet's is mostly cache, which would otherwise take twice its size,
// and a small fleet's would be collected all the time at 50.
func gcPercent(liveBytes uint64) int {
	return int(min(max(100*headroom/max(liveBytes, 1), 50), 100))
}

// keepHeadroom follows the live heap for good, unless the user has set GOGC.
func keepHeadroom() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live, set := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, 100
	for range time.Tick(time.Second) {
		metrics.Read(live)
		if wanted := gcPercent(live[0].Value.Uint64()); wanted != set {
			set = wanted
			debug.SetGCPercent(set)
		}
	}
}
