package cli

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// widening returns a writer to out that enlarges out, if it is a pipe, once frames
// prove large. Two stages take turns unless the pipe between them holds several
// frames. Small frames keep a small pipe, so that a stage is never far ahead.
func widening(out io.Writer) io.Writer {
	if !isPipe(out) {
		return out
	}
	return &wideningPipe{file: out.(*os.File)}
}

type wideningPipe struct {
	file    *os.File
	widened bool
}

func (w *wideningPipe) Write(p []byte) (int, error) {
	const largeFrame, widePipe = 16 << 10, 512 << 10
	if len(p) >= largeFrame && !w.widened {
		w.widened = true
		if raw, err := w.file.SyscallConn(); err == nil {
			// A refusal costs only speed.
			_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, widePipe) })
		}
	}
	return w.file.Write(p)
}
