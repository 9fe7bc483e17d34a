package lines

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"life/format/internal/fault"
	"life/format/internal/limit"
)

// An unpacker turns a file's bytes into UTF-8 text, through gzip and UTF-16
// where the first bytes call for them.
type unpacker struct {
	file     counter
	buffered *bufio.Reader
	text     io.Reader
	packed   bool

	// Since the current frame began:
	unpacked  int64 // bytes that gzip has given
	allowance int64 // bytes that it may give, however short the file is
}

// A counter counts the bytes that are read through it.
type counter struct {
	io.Reader
	bytes int64 // since the current frame began
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.bytes += int64(n)
	return n, err
}

// BeginFrame starts the limits anew, since they apply to each frame by itself.
func (r *Reader) BeginFrame() {
	r.source.file.bytes = 0
	r.source.unpacked = 0
	r.source.allowance = limit.FreeUnpacking
}

// Allow lets the current frame unpack to so many more bytes.
func (r *Reader) Allow(bytes int64) { r.source.allowance += bytes }

// AllowUpTo is like [Reader.Allow], but keeps the whole allowance within most.
func (r *Reader) AllowUpTo(bytes, most int64) {
	r.source.allowance = min(r.source.allowance+bytes, most)
}

// FrameBytes estimates how many bytes of the file the current frame has taken. Text
// that was buffered before the frame began counts as if it had been tightly packed.
func (r *Reader) FrameBytes() int64 {
	return r.source.file.bytes + int64(len(r.buffer))/limit.UnpackingPerByte
}

// fileBuffers gather the decoder's small reads. A folder of small files shares one.
var fileBuffers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 64<<10) }}

func (u *unpacker) close() {
	if u.buffered != nil {
		u.buffered.Reset(nil)
		fileBuffers.Put(u.buffered)
	}
}

func (u *unpacker) open() error {
	buffered := fileBuffers.Get().(*bufio.Reader)
	buffered.Reset(&u.file)
	u.buffered = buffered
	head, err := buffered.Peek(1)
	if err != nil {
		return err // A terminal reports its end only once, so this must not be read again.
	}
	var r io.Reader = buffered
	const gzipFirstByte = 0x1f // no text starts with this control character
	u.packed = head[0] == gzipFirstByte
	if u.packed {
		r, err = gzip.NewReader(buffered)
		if err != nil {
			return err
		}
	}
	// Text with no byte order mark passes unchanged, since comments may be Latin-1.
	u.text = transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	return nil
}

func (u *unpacker) Read(p []byte) (n int, err error) {
	if u.text == nil {
		err = u.open()
	}
	if err == nil {
		n, err = u.text.Read(p)
	}
	if !u.packed {
		return n, err
	}
	u.unpacked += int64(n)
	if u.unpacked > u.allowance+limit.UnpackingPerByte*u.file.bytes {
		return 0, &fault.Error{
			Problem: fmt.Sprintf("one frame unpacks past the limit of %d MiB plus %d times its packed size", u.allowance>>20, limit.UnpackingPerByte),
			Hint:    "if the file is genuine, unpack it with gunzip first",
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("the gzip data is damaged or cut off: %w", err)
	}
	return n, err
}
