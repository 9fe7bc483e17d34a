//go:build unix

package interrupt

import (
	"os"
	"os/signal"
	"syscall"
)

// awaitDelivery returns when the signals already sent have reached their channels.
//
// It sends the process a marker, and waits for that to arrive. Both the system
// and Go deliver waiting signals in the order of their numbers, so the marker
// comes after the signals that we catch. SIGWINCH serves, since its number is
// higher than theirs and it causes at most a redraw.
func awaitDelivery() {
	marker := make(chan os.Signal, 1)
	signal.Notify(marker, syscall.SIGWINCH)
	defer signal.Stop(marker)
	if err := syscall.Kill(os.Getpid(), syscall.SIGWINCH); err == nil {
		<-marker
	}
}
