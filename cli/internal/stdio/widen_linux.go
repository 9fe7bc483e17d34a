package stdio

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// Widening returns a writer to out. If out is a pipe, the writer enlarges it at the first
// large frame. Two commands take turns unless the pipe between them holds several frames,
// which makes them about a third slower. Small frames keep a small pipe, so that one
// command is never far ahead of the next.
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
	const (
		largeFrame = 16 << 10
		widePipe   = 512 << 10
	)
	if len(p) >= largeFrame && !w.widened {
		w.widened = true
		WithDescriptor(w.file, func(fd int) {
			_, _ = unix.FcntlInt(uintptr(fd), unix.F_SETPIPE_SZ, widePipe) // A refusal costs only speed.
		})
	}
	return w.file.Write(p)
}
