package format

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// An unpacker turns a file's bytes into UTF-8 text, through gzip and UTF-16
// where the first bytes call for them.
type unpacker struct {
	file   counter
	text   io.Reader
	packed bool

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

// startsWith peeks a byte at a time, so as not to wait for more than it needs.
func startsWith(r *bufio.Reader, magic string) bool {
	for i := range len(magic) {
		if head, err := r.Peek(i + 1); err != nil || head[i] != magic[i] {
			return false
		}
	}
	return true
}

func (u *unpacker) open() error {
	const peekSize = 512 // larger reads go straight through
	r := bufio.NewReaderSize(&u.file, peekSize)
	if _, err := r.Peek(1); err != nil {
		return err // a terminal reports its end only once
	}
	u.packed = startsWith(r, "\x1f\x8b")
	if u.packed {
		unzipped, err := gzip.NewReader(bufio.NewReader(r))
		if err != nil {
			return err
		}
		r = bufio.NewReaderSize(unzipped, peekSize)
	}
	u.text = r
	if startsWith(r, "\xff\xfe") || startsWith(r, "\xfe\xff") {
		u.text = transform.NewReader(r, unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM).NewDecoder())
	}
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
