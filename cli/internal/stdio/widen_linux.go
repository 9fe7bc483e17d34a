package stdio

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// Widening returns a writer to out that enlarges out, if it is a pipe, once frames
// prove large. Two stages take turns unless the pipe between them holds several
// frames. Small frames keep a small pipe, so that a stage is never far ahead.
func Widening(out io.Writer) io.Writer {
	if !IsPipe(out) {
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
		// A refusal costs only speed.
		WithDescriptor(w.file, func(fd int) { _, _ = unix.FcntlInt(uintptr(fd), unix.F_SETPIPE_SZ, widePipe) })
	}
	return w.file.Write(p)
}
