package interrupt

import "time"

// awaitDelivery can only allow some time. Windows reports Ctrl-C on a new thread,
// and has no way to ask whether one is on its way.
func awaitDelivery() { time.Sleep(25 * time.Millisecond) }
