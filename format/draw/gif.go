package draw

import (
	"bufio"
	"bytes"
	"image"
	"image/gif"
	"io"
)

// A gifWriter writes a GIF one frame at a time.
//
// Package gif can only write a whole file, from the pixels of all its frames. So
// each frame is encoded as a file of its own, and cut out of that. The result is
// byte for byte what package gif would write.
type gifWriter struct {
	w       *bufio.Writer
	config  image.Config
	delay   int
	loops   bool
	started bool

	// Compressing is most of the work, and an oscillator repeats its frames. So
	// the files of recent frames are kept, by their place and their pixels.
	files     map[image.Rectangle]map[string][]byte
	keptBytes int
}

// The parts of a GIF file that are needed to take one apart.
const (
	gifScreenSize  = 13 // the signature and the screen descriptor, which the palette follows
	gifFlagsOffset = 10 // of the byte whose low three bits give the palette's size
	gifLoopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer     = "\x3b"
)

// maxKeptFrameBytes limits the memory for frames that may come again.
const maxKeptFrameBytes = 16 << 20

// newGIFWriter returns a writer for frames with the size and the palette of a page.
func newGIFWriter(w io.Writer, page Page, delay int, loops bool) *gifWriter {
	return &gifWriter{
		w:      bufio.NewWriter(w),
		config: image.Config{ColorModel: page.palette.Palette, Width: page.size.X, Height: page.size.Y},
		delay:  delay,
		loops:  loops,
		files:  map[image.Rectangle]map[string][]byte{},
	}
}

// add writes the next frame. The caller may then reuse its pixels.
func (g *gifWriter) add(img *image.Paletted) error {
	file, err := g.encode(img)
	if err != nil {
		return err
	}
	colours := 2 << (file[gifFlagsOffset] & 0b111)
	headerSize := gifScreenSize + 3*colours
	if !g.started {
		g.started = true
		// The buffer keeps any error for the write below.
		_, _ = g.w.Write(file[:headerSize])
		if g.loops {
			_, _ = g.w.WriteString(gifLoopForever)
		}
	}
	_, err = g.w.Write(file[headerSize : len(file)-len(gifTrailer)])
	return err
}

// end finishes the file.
func (g *gifWriter) end() error {
	if _, err := g.w.WriteString(gifTrailer); err != nil {
		return err
	}
	return g.w.Flush()
}

// encode returns a whole GIF file that has img as its only frame.
func (g *gifWriter) encode(img *image.Paletted) ([]byte, error) {
	if file, ok := g.files[img.Rect][string(img.Pix)]; ok {
		return file, nil
	}
	var file bytes.Buffer
	err := gif.EncodeAll(&file, &gif.GIF{Image: []*image.Paletted{img}, Delay: []int{g.delay}, Config: g.config})
	if err != nil {
		return nil, err
	}
	g.keep(img, file.Bytes())
	return file.Bytes(), nil
}

// keep stores a frame's file. When there is no more room, it forgets all the others.
func (g *gifWriter) keep(img *image.Paletted, file []byte) {
	size := len(img.Pix) + cap(file)
	if size > maxKeptFrameBytes {
		return
	}
	if g.keptBytes+size > maxKeptFrameBytes {
		clear(g.files)
		g.keptBytes = 0
	}
	if g.files[img.Rect] == nil {
		g.files[img.Rect] = map[string][]byte{}
	}
	g.files[img.Rect][string(img.Pix)] = file
	g.keptBytes += size
}
