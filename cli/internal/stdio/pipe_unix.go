//go:build unix

package stdio

import (
	"errors"
	"os"
	"os/signal"

	"golang.org/x/sys/unix"
)

// IgnoreBrokenPipes makes a write to a closed pipe fail, instead of ending the process.
func IgnoreBrokenPipes() { signal.Ignore(unix.SIGPIPE) }

// IsBrokenPipe reports whether err says that a pipe's reader has left.
func IsBrokenPipe(err error) bool { return errors.Is(err, unix.EPIPE) }

// ReaderLeft reports whether nothing reads from a pipe any more. A stage that
// is not writing would never learn that otherwise.
func ReaderLeft(pipe *os.File) (left bool) {
	WithDescriptor(pipe, func(fd int) {
		fds := []unix.PollFd{{Fd: int32(fd), Events: unix.POLLOUT}}
		if ready, err := unix.Poll(fds, 0); err != nil || ready == 0 {
			return
		}
		left = fds[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0
	})
	return left
}
