package format

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// An unpacker turns a file's bytes into UTF-8 text, through gzip and UTF-16
// where the first bytes call for them.
type unpacker struct {
	file     counter
	buffered *bufio.Reader
	text     io.Reader
	packed   bool

	// Since the current frame began:
	unpacked  int64
	allowance int64
}

type counter struct {
	io.Reader
	bytes int64 // since the current frame began
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.bytes += int64(n)
	return n, err
}

// beginFrame starts the limits anew.
func (u *unpacker) beginFrame() { u.file.bytes, u.unpacked, u.allowance = 0, 0, freeUnpacking }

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
		return err // a terminal reports its end only once
	}
	var r io.Reader = buffered
	u.packed = head[0] == 0x1f // which no text starts with
	if u.packed {
		r, err = gzip.NewReader(buffered)
		if err != nil {
			return err
		}
	}
	// Text with no mark passes unchanged, since comments may be Latin-1.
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
	if u.unpacked > u.allowance+unpackingPerByte*u.file.bytes {
		return 0, &Error{
			Problem: fmt.Sprintf("one frame unpacks past the limit of %d MiB plus %d times its packed size", u.allowance>>20, unpackingPerByte),
			Hint:    "if the file is genuine, unpack it with gunzip first",
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("the gzip data is damaged or cut off: %w", err)
	}
	return n, err
}
